## gpu_compile gives what the plain call gives, and replays whenever it can.

%!function info = agrees_over (f, calls, outputs = 1)
%!  ## CALLS has a list of arguments in each cell.
%!  fast = gpu_compile (f);
%!  [got, want] = deal (cell (1, outputs));
%!  for call = calls(:)'
%!    stream = gpurng ();
%!    [want{:}] = f (call{1}{:});
%!    after = gpurng ();
%!    gpurng (stream);
%!    [got{:}] = fast (call{1}{:});
%!    assert (gpurng (), after);
%!    assert (described (got), described (want), -1e-12);
%!  endfor
%!  info = gpu_compile ("info", fast);
%!endfunction
%!function d = described (x)
%!  if (iscell (x))
%!    d = cellfun (@described, x, "UniformOutput", false);
%!  elseif (isstruct (x))
%!    d = {size(x), fieldnames(x), described(struct2cell (x))};
%!  else
%!    d = {class(x), underlyingType(x), typeinfo(x), gather(x)};
%!  endif
%!endfunction
%!function calls = series (make, count = 5)
%!  calls = arrayfun (make, 1:count, "UniformOutput", false);
%!endfunction
%!function x = data (varargin)
%!  x = gpuArray (rand (varargin{:}));
%!endfunction
%!function replays (f, make, recordings, varargin)
%!  info = agrees_over (f, series (make, recordings + 3), varargin{:});
%!  assert ({info.Recordings, info.Replays}, {recordings, 3});
%!endfunction
%!function reason = refusal (f, varargin)
%!  fast = gpu_compile (f);
%!  lastwarn ("");
%!  evalc ("fast (varargin{:});");
%!  [reason, identifier] = lastwarn ();
%!  assert (identifier, "cuda:not-compiled");
%!  lastwarn ("none");
%!  evalc ("fast (varargin{:});");
%!  assert (! strncmp (lastwarn (), "gpu_compile", 11));
%!  assert (gpu_compile ("info", fast).PlainCalls, 2);
%!  reason = regexprep (reason, '.*because ', "");
%!endfunction

%!test # Maps, reductions, scans, library calls and fixed kernels
%! w = data (6);
%! replays (@(x) cumsum (sort (real (fft (w * x)) - mean (x), 2)), @(~) {data(6)}, 1);
%! replays (@(x) max (x .^ 2), @(~) {data(40, 3)}, 1, 2);
%! replays (@(x) sum (x), @(~) {data(1e5, 1)}, 1);
%! replays (@(x) [x, x, x, x, x, 2 * x], @(~) {data(3, 1)}, 1);

%!test # Solvers, functions in Octave's code and sparse products are called back
%! s = gpuArray (sprand (6, 6, 0.5));
%! replays (@(a, b) 2 * (a \ (b + 1)) + s * b + s' * b, @(~) {data(6) + 3 * eye(6), data(6, 1)}, 1);
%! a = s * s' + 9 * speye (6);
%! replays (@(b) nthargout (1:2, @pcg, a, b, 1e-14, 20){1}, @(~) {data(6, 1)}, 1);
%! replays (@(x) median (x) + unique (x)(2) + interp1 (0:1, [2, 5], x), @(~) {data(9, 1)}, 1);
%! replays (@(a) chol (a' * a + eye (4)) + det (a) + eig (a + a'), @(~) {data(4)}, 1);

%!function [s, c] = nested (s, c)
%!  s.u = s.u * s.gain + c{2}(2).v;
%!  s.name = [s.name, "!"];
%!  c = {c{1} + 1, struct("v", {s.u, 4}), {}};
%!endfunction
%!test # Structs, cells, diagonal, complex and empty arrays
%! replays (@nested, @(~) {struct("u", data(3), "gain", 2, "name", "a"), ...
%!                         {data(2), struct("v", {1, data(3)})}}, 1, 2);
%! replays (@(d, e, z) deal (2 * d, e + 1, complex (real (z)), z),
%!          @(~) {diag(data(3, 1)), data(0, 3), complex(data(2), 0)}, 1, 4);

%!test # An array may come twice, or be captured too
%! w = data (3);
%! agrees_over (@(a, b) a - 2 * b + w, {{w, w}, {data(3), data(3)}, {w, data(3)}});

%!function [u, t] = driven (u, t, settings)
%!  u += sin (t * settings.dt) * settings.wave(t) + u(:, t) .^ t;
%!  u(:, mod (t, 3) + 1) = single (t);
%!  t++;
%!endfunction
%!test # Host values that change
%! settings = struct ("dt", 0.1, "wave", rand (1, 9));
%! replays (@driven, @(t) {data(4, 9), t, settings}, 2, 2);
%! replays (@(u, t) driven (u, t, settings), @(t) {data(4, 9), t}, 2, 2);
%! x = data (3, 20);
%! replays (@(k) x(:, k + (0:3)) + max (k, 2), @(k) {k}, 2);
%! replays (@(picks, w) x(:, picks) .* w, @(~) {randperm(20, 4), rand(3, 1)}, 2);
%! replays (@(t) x + t * ones (3, 1), @(t) {t}, 2);
%! replays (@(h, t) subsasgn (h, substruct ("()", {t}), sum (x(:))), @(t) {zeros(1, 9), t}, 2);
%! replays (@(t) (x == t) + x * exp (1i * t) + gpuArray (t), @(t) {t}, 2);

%!function u = branching (u, t)
%!  if (mod (t, 3) == 0)
%!    u = -u;
%!  endif
%!  u += t;
%!endfunction
%!test # A branch on a host value has a recording for each outcome
%! info = agrees_over (@branching, series (@(t) {data(2), t}, 30));
%! assert ([info.Recordings, info.Replays], [3, 27]);
%! assert (regexp (info.Reason, "a host value that it depends on"), 1);

%!function y = noisy_choice (x)
%!  y = x + rand (size (x), "like", x);
%!  x(1) = 7;
%!  if (sum (x(2:end)) > 1)
%!    y += randn (size (x), "like", x) + x;
%!  endif
%!endfunction
%!test # So has one on the device. A miss leaves the arguments and the random stream as they were
%! info = agrees_over (@noisy_choice, series (@(k) {gpuArray([0, 2 * mod(k, 2)])}, 8));
%! assert ([info.Recordings, info.Replays], [2, 6]);
%! assert (regexp (info.Reason, "what it read from the device"), 1);

%!test # Counts of masks, and subscripts on the device
%! info = agrees_over (@(x) x(x > 1), series (@(k) {gpuArray([k, 0, 2 * mod(k, 2)] + 2 * (1:3 == 1))}, 6));
%! assert (info.Recordings, 2);
%! replays (@(x, k) x(k) + x(k(end:-1:1) + 1), @(~) {data(9, 1), gpuArray(randi (8, 4, 1))}, 1);
%! replays (@(x, k) x(k) + x(nthargout (2, @max, x)), @(k) {data(9, 1), gpuArray(k)}, 1);
%! fast = gpu_compile (@(x, k) x(k));
%! fast (data (3, 1), gpuArray ([1, 2]));
%! fail ("fast (data (3, 1), gpuArray ([1, 4]))", "out of bound");
%! fast = gpu_compile (@(x, k) x(k));
%! for k = 1:3
%!   fast (data (3, 1), k);
%! endfor
%! fail ("fast (data (3, 1), 4)", "out of bound");
%! fail ("fast (data (3, 1), 1.5)", "subscripts must be");

%!test # An argument that has been checked needs no wait
%! fast = gpu_compile (@(x, k) x(k));
%! [x, k] = deal (data (9, 1), gpuArray ([2, 7, 3]));
%! y = fast (x, k);
%! y = fast (x, k);
%! assert (work_of (@() fast (x, k)).download, 0);

%!function [h, n] = noted (h, x, t)
%!  h(:, t) = x;
%!  n = sum (x);
%!endfunction
%!function s = noted_field (s, t)
%!  s.h(:, t) = t;
%!endfunction
%!test # What the caller still holds never changes
%! fast = gpu_compile (@noted);
%! h = gpuArray (zeros (2, 6));
%! for t = 1:6
%!   kept{t} = h;
%!   [h, ~] = fast (h, gpuArray ([t; t]), t);
%! endfor
%! assert (cellfun (@(h) gather (nnz (h)), kept), 0:2:10);

%!test # What it replaces is not copied
%! cleanup = enter_scratch_folder ();
%! write_lines ("in_turn.m", "function [h, s, copies, twin] = in_turn (fast, field, shares)",
%!   "h = gpuArray (zeros (2, 6)); s.h = h + 0; twin = s; x = gpuArray ([1; 2]);",
%!   "for t = 1:6",
%!   "  if (t == 4) before = __cuda__ ('counters').copy; end",
%!   "  [h, n] = fast (h, x, t);",
%!   "  if (shares) twin = s; twin.other = 1; end",
%!   "  s = field (s, t);",
%!   "end",
%!   "copies = __cuda__ ('counters').copy - before;");
%! for shares = 0:1
%!   [h, s, copies, twin] = in_turn (gpu_compile (@noted), gpu_compile (@noted_field), shares);
%!   assert ({gather(h), gather(s.h), copies}, {repmat([1; 2], 1, 6), [1:6; 1:6], 3 * shares});
%!   assert (gather (nnz (twin.h)), 10 * shares);
%! endfor

%!function y = wasteful (x)
%!  unused = sort (x);
%!  e = exp (x);
%!  y = sum (e);
%!endfunction
%!test # Dead work goes, and a local variable is not stored
%! fast = gpu_compile (@wasteful);
%! x = data (1e4, 1);
%! y = fast (x);
%! assert (gpu_compile ("info", fast).Kernels, 1);
%! assert (gather (fast (x)), sum (exp (gather (x))), -1e-12);

%!function u = smoothed (u, steps)
%!  for k = 1:steps
%!    u = (circshift (u, 1) + u) / sum (u);
%!  endfor
%!endfunction
%!test # A whole loop, whose compiled kernels are launched together
%! route = __cuda__ ("route", "compiled");
%! unwind_protect
%!   replays (@(u) smoothed (u, 300), @(~) {data(50, 1)}, 1);
%!   fast = gpu_compile (@smoothed);
%!   u = fast (data (50, 1), 100);
%!   assert (work_of (@() fast (data (50, 1), 2000)).compile, 0);
%!   u = fast (data (50, 1), 100);
%!   fail ("gather (fast (sqrt (data (50, 1) - 1), 100))", "sqrt of a real");
%!   assert (all (gather (fast (data (50, 1), 100)) > 0));
%! unwind_protect_cleanup
%!   __cuda__ ("route", route);
%! end_unwind_protect

%!test # A domain error belongs to the one result of the one replay
%! fast = gpu_compile (@(x) deal (sqrt (x), x + 1));
%! [~, ~] = fast (gpuArray ([1, 4]));
%! [good, ~] = fast (gpuArray ([4, 9]));
%! [bad, sound] = fast (gpuArray ([-1, 4]));
%! fail ("gather (bad)", "sqrt of a real");
%! assert ({gather(good), gather(sound)}, {[2, 3], [0, 5]});

%!test # arrayfun and users' kernels
%! replays (@(x, t) 2 * arrayfun (@(e) e * t + x(2), x + 1), @(t) {data(4, 1), t}, 2);
%! replays (@(x) arrayfun (@(e) e + rand (), x) + randi (5, 2, "gpuArray"), @(~) {data(2)}, 1);
%! k = gpu_kernel ("__global__ void add (double *y, double c) { y[threadIdx.x] += c; }");
%! replays (@(x, t) x + k (k (2 * x, t), 1), @(t) {data(4, 1), t}, 2);
%! assert (refusal (@(x) x * k.ThreadBlockSize(1), data (2)), "it reads a property of a kernel");

%!test # One compiled function within another
%! inner = gpu_compile (@branching);
%! replays (@(u) inner (u, 3) + 1, @(~) {data(2)}, 1);

%!function y = counting (x)
%!  persistent calls = 0;
%!  y = x + ++calls;
%!endfunction
%!function y = with_global (x)
%!  global compiled_test_gain;
%!  y = x;
%!endfunction
%!function y = showing (x, is_loud)
%!  y = x;
%!  if (is_loud)
%!    y
%!  endif
%!endfunction
%!test # Impure functions run plainly, and the warning says why
%! x = data (2);
%! assert (refusal (@(x) fprintf ("%d", 1), x), "it calls fprintf");
%! assert (refusal (@showing, x, true), "it prints a value");
%! assert (refusal (@(x) x + randi (3), x), "it calls rand on the host");
%! assert (refusal (@(x) x + randg (2), x), "it calls randg");
%! assert (refusal (@(x) x + double (tic), x), "it calls tic");
%! assert (refusal (@(x) counting (x), x), "counting has a persistent variable");
%! assert (refusal (@with_global, x), "with_global has a global variable");
%! assert (refusal (@(x, m) x, x, {containers.Map()}), "it has an object of class containers.Map");
%! assert (refusal (@(x) gpurng (), x), "it calls gpurng");
%! assert (refusal (@(x) gather (x), data (40)), "its call of gather brings an array to the host");
%! assert (refusal (@(x) x + inv (zeros (2)), x), "it gives a warning");
%! warning ("off", "cuda:host-fallback", "local");
%! assert (refusal (@(x) hess (x), x), "its call of hess runs on the host");
%! replays (@showing, @(~) {data(2), false}, 1);
%! clear -global compiled_test_gain;

%!test # So does one that keeps missing, and its recordings are bounded
%! fast = gpu_compile (@(n) zeros (n, 1, "gpuArray"));
%! for n = 1:20
%!   assert (size (fast (n)), [n, 1]);
%! endfor
%! assert (gpu_compile ("info", fast).Kept, 16);
%! assert (! isempty (strfind (evalc ("fast (21);"), "keep missing")));
%! assert (gpu_compile ("info", fast).Kept, 0);

%!test # An edited file drops the recordings, and the profiler knows the lines
%! cleanup = enter_scratch_folder ();
%! lines = {"function y = edited (x)", "x = sort (x);", "y = x + 1;", "endfunction"};
%! write_lines ("edited.m", lines{:});
%! fast = gpu_compile (@(x) edited (x));
%! y = fast (gpuArray ([2, 1]));
%! gpu_profile on
%! y = fast (gpuArray ([4, 3]));
%! gpu_profile off
%! work = gpu_profile ("info").Summary;
%! assert ({gather(y), unique([work(strcmp ({work.Kind}, "kernel")).Line])}, {[4, 5], [2, 3]});
%! write_lines ("edited.m", strrep (lines, "+ 1", "+ 2"){:});
%! clear edited;
%! assert (gather (fast (gpuArray ([4, 3]))), [5, 6]);
%! assert (gpu_compile ("info", fast).Reason, "a function that it calls was changed or cleared");

%!test # So does a reset, and a cleared handle gives its memory back
%! fast = gpu_compile (@(x) smoothed (x + (1:4)', 20));
%! fast (data (4, 1));
%! reset (gpuDevice ());
%! fast (data (4, 1));
%! assert (gpu_compile ("info", fast).Reason, "the device was reset");
%! fast (data (4, 1));
%! clear ans;
%! before = __cuda__ ("counters").live_bytes;
%! clear fast;
%! assert (__cuda__ ("counters").live_bytes < before);

%!test # Octave's own profile is left as it was
%! profile clear;
%! gpu_compile (@(x) x + 1) (data (2));
%! assert ({profile("status").ProfilerStatus, numel(profile ("info").FunctionTable)}, {"off", 0});

%!test # Whatever is done to a changing host value gives Octave's bits
%! uses = {@(t) [t, 1; 2, t], @(t) zeros (t), @(t) (1:t) * 2, @(t) {5, 6, 7, 8}{t}, @(t) -t', ...
%!         @(t) sprintf ("%d", t), @(t) int8 (t) / 2, @(t) single (t) ^ 0.3, @(t) (t > 1) && t, ...
%!         @(t) repmat (t, 2), @(t) sort (t * [1, -1]), @(t) subsasgn (1:3, substruct ("()", {2}), t), ...
%!         @(t) isa (t, "float") + isscalar (t), @(t) char (t + 64), @(t) sqrt (2 - t), @(t) t * eye (2), ...
%!         @(t) inv (t * [1, 2; 3, 5]), @(t) num2str (t), @(t) cellfun (@(e) e + t, {1, t})};
%! for use = uses
%!   fast = gpu_compile (use{1});
%!   for t = [1, 2, 3, 4, 2]
%!     assert ({typeinfo(fast (t)), fast(t)}, {typeinfo(use{1} (t)), use{1}(t)});
%!   endfor
%! endfor

%!test # The differential test's random programs, with changing inputs
%! [failures, replays] = compiled_differential (1:25);
%! assert (strjoin (failures, "\n"), "");
%! assert (replays > 20);

%!function [a, b] = on_request (x)
%!  a = 0;
%!  b = x + isargout (1);
%!endfunction
%!test # An ignored result makes another recording
%! fast = gpu_compile (@on_request);
%! for k = 1:2
%!   [~, alone] = fast (gpuArray (1));
%!   [a, both] = fast (gpuArray (1));
%!   assert (gather ([alone, both]), [1, 2]);
%! endfor

%!test # Functions that share a name, or lie in a package
%! cleanup = enter_scratch_folder ();
%! write_lines ("plain.m", "function y = plain (x) y = inner (x); end");
%! write_lines ("private/inner.m", "function y = inner (x) y = x; end");
%! write_lines ("other/counted.m", "function y = counted (x) y = inner (x); end");
%! write_lines ("other/private/inner.m", "function y = inner (x) persistent n = 0; y = x + ++n; end");
%! write_lines ("+tools/twice.m", "function y = twice (x) y = 2 * x; end");
%! addpath ("other");
%! unwind_protect
%!   assert (refusal (@(x) plain (x) + counted (x), data (2)), "inner has a persistent variable");
%!   replays (@(x) tools.twice (x), @(~) {data(2)}, 1);
%! unwind_protect_cleanup
%!   rmpath ("other");
%! end_unwind_protect

%!function y = tidy (x, gain)
%!  if (! exist ("gain", "var"))
%!    gain = 2;
%!  endif
%!  warning ("off", "Octave:singular-matrix", "local");
%!  y = gain * x;
%!  clear x;
%!endfunction
%!test # Some functions are pure in some forms
%! replays (@tidy, @(~) {data(2)}, 1);
%! assert (refusal (@(x) x + exist ("sin"), data (2)), "it calls exist");
%! assert (refusal (@(x) numel (warning ()), 1), "it calls warning");

%!test # What an argument has captured is an argument too
%! make = @(w, t) @(x) w .* x + t;
%! replays (@(f, x) f (f (x)), @(t) {make(data (2), t), data(2)}, 2);
%! agrees_over (@(f, x) f (x), {{@(x) x + 1, data(2)}, {@(x) x - 1, data(2)}});
%! replays (@(x, t) x * sub2ind ([9, 9], t, 2) + besselj (0, t), @(t) {data(2), t}, 2);

%!function y = noisy (x)
%!  disp (1);
%!  y = x;
%!endfunction
%!assert (refusal (@(b) nthargout (1:2, @pcg, @noisy, b), data (2, 1)), "it calls disp")

%!test # In other ways the handle is the plain one
%! plain = @(x, y) x + y;
%! fast = gpu_compile (plain);
%! assert ({nargin(fast), func2str(fast), disp(fast)}, {2, func2str(plain), disp(plain)});
%! assert (gather (arrayfun (fast, gpuArray (1:2), 1)), [2, 3]);
%! cleanup = enter_scratch_folder ();
%! save ("-binary", "saved", "fast");
%! assert (load ("saved").fast (1, 2), 3);

%!function [x, steps] = halve_until (x, bound)
%!  for steps = 1:40
%!    x = sqrt (x) - 0.25 * (max (x) < bound);
%!    if (max (x) < bound)
%!      break;
%!    endif
%!  endfor
%!endfunction

%!test # A loop's later branches take one wait together, and what ran past a miss raises nothing
%! fast = gpu_compile (@halve_until);
%! for peak = [1e300, 2e300, 1e300, 1e9, 1e300]
%!   x = gpuArray ([1, peak]);
%!   [work, got] = work_of (@() nthargout (1:2, fast, x, 1.01));
%!   assert ({gather(got{1}), got{2}}, nthargout (1:2, @halve_until, [1, peak], 1.01), -1e-14);
%! endfor
%! assert (gpu_compile ("info", fast).Recordings, 2);
%! assert (work_of (@() nthargout (1:2, fast, x, 1.01)).download, 3);

%!function [x, rows, total] = many_kernels (x, rows, t)
%!  for k = 1:12
%!    x = x + t / sum (x .^ 2) * cumsum (x);
%!  endfor
%!  rows(t, :) = x(1:3);
%!  total = sum (x);
%!endfunction

%!test # One launch of many kernels takes new arguments, scalars and results each time
%! for route = {"compiled", "interpreted"}
%!   restore = with_setting ("route", route{1});
%!   [fast, v, rows] = deal (gpu_compile (@many_kernels), linspace (1, 2, 9000)', zeros (7, 3));
%!   [x, kept] = deal (gpuArray (v), gpuArray (rows));
%!   for t = 1:7
%!     [x, kept, totals{t}] = fast (x, kept, t);
%!     [v, rows, want(t)] = many_kernels (v, rows, t);
%!     assert (gather (totals{t}), want(t), -1e-10);
%!   endfor
%!   assert ({gather(x), gather(kept), gather([totals{:}])}, {v, rows, want}, -1e-10);
%!   clear restore;
%! endfor

%!function [x, first] = bump (x)
%!  x(1) += 1;
%!  first = x(1);
%!endfunction

%!test # An argument is updated in place only if its own assignment cannot be missed
%! scratch = enter_scratch_folder ();
%! write_lines ("run_bumps.m", "function [x, y] = run_bumps (fast, swapped)", ...
%!   "x = gpuArray.zeros (99, 1); y = gpuArray.zeros (1, 9);", ...
%!   "for k = 1:9", "[x, y(k)] = fast (x);", "end", "for k = [1, 1, -1]", "try", ...
%!   "[y(k), x] = swapped (x);", "end", "end", "end");
%! [fast, swapped] = deal (gpu_compile (@bump), gpu_compile (@(x) deal (x(1), bump (x))));
%! run_bumps (fast, swapped);
%! [work, got] = work_of (@() nthargout (1:2, @run_bumps, fast, swapped));
%! assert (gather ([got{1}(1), got{2}]), [11, 10, 2:9]);
%! assert (work.copy, 3);

%!test # A sum of a few terms takes no kernel of its own, and has Octave's bits
%! f = @(d) 1 ./ (sumsq (d, 2) + sum (d .* d(1, :, :) - 0, 2) + sum (d, 3)(:, 1));
%! for d = {reshape(-11:12, 4, 3, 2) / 7, single(reshape (1:24, 3, 4, 2) + 1i)}
%!   fast = gpu_compile (f);
%!   for k = 1:2
%!     assert (gather (fast (gpuArray (k * d{1}))), f (k * d{1}), -4 * eps (class (d{1})) * iscomplex (d{1}));
%!   endfor
%! endfor
%! fast = gpu_compile (@(d) 1 ./ sum (d .^ 2, 2));
%! assert (gather (fast (gpuArray (magic (3)))), 1 ./ [101; 83; 101]);
%! assert (gpu_compile ("info", fast).Kernels, 1);

%!function [x, y] = roots_and_sums (x, y, shift)
%!  for k = 1:12
%!    x = sqrt (cumsum (x) / sum (x) + shift);
%!    y = cumsum (y) / sum (y);
%!  endfor
%!endfunction

%!test # A domain error inside one launch of many kernels reaches only what rests on it
%! restore = with_setting ("route", "compiled");
%! [fast, v] = deal (gpu_compile (@roots_and_sums), (1:90)');
%! [x, y] = deal (gpuArray (v));
%! for k = 1:400   # which uses every flag, and makes the taint deep
%!   [x, y] = fast (x, y, 1 / k);
%! endfor
%! assert (all (gather (x) > 0));
%! for shift = [0.5, -0.5, 0.25]
%!   [x, y] = fast (gpuArray (v), gpuArray (v), shift);
%!   assert (gather (y), nthargout (2, @roots_and_sums, v, v, 1), 1e-10);
%!   if (shift < 0)
%!     fail ("gather (x)", "sqrt of a real gpuArray");
%!   else
%!     assert (gather (x), roots_and_sums (v, v, shift), 1e-10);
%!   endif
%!   wait (gpuDevice ());
%! endfor

%!test # Half spectra replay, although the inverse may overwrite its input
%! [f, h] = deal (@(x, h) real (ifft2 (fft2 (x) .* h)), rand (130, 33) + 1i);
%! [fast, before] = deal (gpu_compile (f), __cuda__ ("rule_counts").real_of_inverse);
%! for k = 1:3
%!   x = rand (130, 33);
%!   assert (gather (fast (gpuArray (x), gpuArray (h))), f (x, h), 1e-13);
%! endfor
%! assert (__cuda__ ("rule_counts").real_of_inverse, before + 1);

%!function y = fluxes (x)
%!  a = exp (x) .* x;
%!  b = sin (x) + x;
%!  roots = sqrt (x);
%!  y = diff (a) + roots(end);
%!  y(2:end) += b(1:2) + b(3:4);
%!endfunction

%!test # Small variables share a kernel, but for one with a domain error that nothing reads
%! [fast, x] = deal (gpu_compile (@fluxes), [-1; 2; 3; 4]);
%! for k = 1:3
%!   on_device = gpuArray (k * x);
%!   [work, y] = work_of (@() fast (on_device));
%!   assert (gather (y), fluxes (k * x), -1e-14);
%! endfor
%! assert (work.kernel, 2);

%!function x = until_small (x, limit)
%!  for k = 1:34
%!    x /= 3;
%!    if (sum (x) < limit)
%!      break;
%!    endif
%!  endfor
%!endfunction

%!test # A branch on a device limit takes no kernel of its own
%! [fast, limit] = deal (gpu_compile (@until_small), gpuArray (1e-30) * gpuArray ([1, 2])(1));
%! for k = 1:2
%!   x = data (90000, 1);
%!   [work, y] = work_of (@() fast (x, limit));
%! endfor
%! assert (gather (y), until_small (gather (x), 1e-30), -1e-14);
%! assert (work.kernel < 1.5 * 34);

%!function [u, totals] = relaxed (u, steps)
%!  totals = zeros (steps, 1, "like", u);
%!  for k = 1:steps
%!    u(2:end-1, :) += (circshift (u, 1, 2)(1:end-2, :) - u(3:end, :)) / 3;
%!    totals(k) = max (u(:));
%!    u = (u.' + flip (u)) / 2 - cummax (u) / 5;
%!  endfor
%!endfunction

%!function done = replay_often (fast, args, want, count)
%!  for done = 1:count
%!    assert (gather (fast (args{:})), want);
%!  endfor
%!endfunction

%!test # Kernels that are specialized for a recording's sizes give the same bits
%! restore = with_setting ("route", "compiled");
%! for side = [150, 131]
%!   [fast, x] = deal (gpu_compile (@relaxed), data (side));
%!   [want{1:2}] = relaxed (x, 8);
%!   assert (work_of (@() nthargout (1:2, fast, x, 8)).new_kernels > 0);
%!   [got{1:2}] = fast (x, 8);
%!   assert (gpu_compile ("info", fast).Replays, 1);
%!   assert (described (got), described (want));
%! endfor

%!function u = front_moved (u, steps)
%!  for k = 1:steps
%!    u = circshift (u, k) + 1;
%!    u = cummax (u);
%!  endfor
%!endfunction

%!test # A bound that moves with each step has no kernel for each place, however often it is replayed
%! restore = with_setting ("route", "compiled");
%! [fast, x] = deal (gpu_compile (@front_moved), data (20000, 1));
%! want = gather (front_moved (x, 40));
%! assert (work_of (@() replay_often (fast, {x, 40}, want, 12)).new_kernels <= 2);

%!test # They are also asked for, without a wait, for a step that is replayed often
%! restore = with_setting ("route", "auto");
%! f = @(u) u(1:end-1, 2:end) - 3 * u(2:end, 1:end-1);
%! [fast, x] = deal (gpu_compile (f), data (173, 111));
%! replay_often (fast, {x}, f (gather (x)), 4);
%! work = work_of (@() replay_often (fast, {x}, f (gather (x)), 40));
%! assert (work.background_compile + work.cache_load, 1);
