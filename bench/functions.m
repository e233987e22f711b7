## Every function of the function page, on the first of some usual lists of arguments that it takes.
## At a large size its rate counts the bytes of its arguments and result; at a small one, compare it
## with "one launch".  BENCH_FUNCTIONS, a regular expression, picks names.
1;

## N is the number of elements in the largest argument.
function lists = candidates (n)
  side = sqrt (n);
  make = @(varargin) @() cellfun (@(f) {f()}, varargin);
  v = @() 0.1 + 0.8 * rand (n, 1, "gpuArray");
  a = @() 0.1 + 0.8 * rand (side, "gpuArray");
  above_one = @() 1 + a ();
  definite = @() feval (@(x) x + x' + 2 * side * full (eye (side, "gpuArray")), a ());
  whole = @() uint8 (1 + 7 * a ());
  labels = @() ceil (1000 * v ());
  knots = @() gpuArray.linspace (0, 1, 64)';
  short = @() rand (64, 1, "gpuArray");
  cube = @() rand (side / 4, side, 4, "gpuArray");
  given = @(x) @() x;
  lists = {make(a), make(above_one), make(definite), make(v), make(whole), make(a, a), make(whole, whole), ...
           make(knots, short, v), make(knots, v), make(labels, v), make(a, given (2)), make(a, a, a), ...
           make(short, given (1), v), make(v, v, given (2)), make(a, given (2), given (2)), make(a, given ([2, 1])), ...
           make(a, given ("single")), make(v, given ("single")), make(given (2), a, a), make(given (@plus), a, a), ...
           make(given (@sin), a), make(@() a () > 0.5, a, a), make(given ([1000, 1000]), labels), ...
           make(@() rand (side, side, 3, "gpuArray")), make(cube, cube, cube, cube), make(given (1), v), ...
           make(a, given ([]), given (2)), make(@() spline (knots (), short ()), v), ...
           make(@() rand (3, n / 4, "gpuArray"), @() rand (3, n / 4, "gpuArray")), make(a, given ([1, 1] * side / 2))};
endfunction

## Octave's own runs makeinfo.
function print_usage (varargin)
  error ("Octave:invalid-fun-call", "Invalid call");
endfunction

function y = run_once (name, inputs)
  y = feval (name, inputs{:});
  __cuda__ ("wait");
endfunction

function [seconds, bytes] = measure (name, inputs)
  evalc ("y = run_once (name, inputs);");
  bytes = sizeof (y) + sum (cellfun (@sizeof, inputs));
  seconds = Inf;
  for run = 1:3
    start = tic ();
    y = run_once (name, inputs);
    seconds = min (seconds, toc (start));
  endfor
endfunction

function time_function (name, small)
  for k = 1:numel (small)
    try
      evalc ("run_once (name, small{k});");
    catch
      continue;
    end_try_catch
    [seconds, bytes] = measure (name, small{k});
    record ([name, ", small"], seconds);
    ## Some results grow with the square of the argument, and some work with its cube.
    for n = 256 * 4 .^ (1:8)
      if (bytes > bench_bytes () / 32 || seconds > 0.01)
        break;
      endif
      [seconds, bytes] = measure (name, candidates (n){k} ());
    endfor
    record ([name, ", large"], seconds, bytes);
    return;
  endfor
  printf ("%s takes none of the lists of arguments\n", name);
endfunction

warning ("off", "all");
warning ("error", "cuda:host-fallback");
small = cellfun (@(make) {make()}, candidates (256));
__cuda__ ("wait");
record ("one launch", measure ("uminus", small{1}));
for [route, name] = __cuda__ ("routes")
  if (any (strcmp (route, {"elementwise", "native", "script", "composed"})) && name(1) != "_"
      && ! isempty (regexp (name, [getenv("BENCH_FUNCTIONS"), merge(isempty (getenv ("BENCH_FUNCTIONS")), ".", "")], "once")))
    try
      time_function (name, small);
    catch failure
      printf ("failed\t%s\tpackage\n%s\n", name, failure.message);
    end_try_catch
  endif
endfor
