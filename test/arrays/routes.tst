## The interpreter and the fixed kernels give the bits of the compiled ones, and wait for no compiler.

%!function bits = bits_on (route, f, inputs, outputs)
%!  restore = with_setting ("route", route);
%!  inputs = cellfun (@gpuArray, inputs, "UniformOutput", false);
%!  before = __cuda__ ("counters");
%!  [results{1:outputs}] = f (inputs{:});
%!  bits = cellfun (@(x) {typecast(gather (x(:) + 0), "uint8")}, results);
%!  after = __cuda__ ("counters");
%!  if (strcmp (route, "compiled"))
%!    assert (after.interpret, before.interpret);
%!  else
%!    assert (after.compile + after.cache_load, before.compile + before.cache_load);
%!  endif
%!endfunction

%!function same_bits (f, inputs, outputs = 1)
%!  assert (isequal (bits_on ("interpreted", f, inputs, outputs), bits_on ("compiled", f, inputs, outputs)),
%!          "%s of %s %s", func2str (f), mat2str (size (inputs{1})), class (inputs{1}));
%!endfunction

%!function y = softmax (x, dim)
%!  y = exp (x - max (x, [], dim));
%!  y ./= sum (y, dim);
%!endfunction

%!shared shapes
%! randn ("state", 1);
%! rand ("state", 1);
%! shapes = {[300001, 1], [7, 900], [3000, 40], [5, 60, 33]};

%!test
%! f = @(x, y) atan2 (sin (x) .* y + 3, erf (y)) - abs (x) .^ y + mod (x, y) ./ hypot (x, 2) + gamma (y);
%! same_bits (f, {randn(2000, 3), randn(2000, 1)});
%! same_bits (f, {randn(2000, 1, "single"), randn(1, 3)});
%! same_bits (@(z) exp (z) ./ sqrt (z + 1) .* asin (z) + z .^ 2.5, {complex(randn (999, 1), randn (999, 1))});
%! same_bits (@(x) [x(2:end, :); x(1, :)]' * 2.5 + x(end:-1:1, [3, 1, 2])', {int16(9e3 * randn (50, 3))});

%!test
%! for dims = shapes
%!   x = randn (dims{1});
%!   for dim = 1:1 + ! iscolumn (x)
%!     same_bits (@(x) sum (x, dim), {x});
%!     same_bits (@(x) cumsum (x, dim), {x});
%!     same_bits (@(x) deal (var (x, 0, dim), mean (x, dim)), {single(x)}, 2);
%!     same_bits (@(x) softmax (x, dim), {x});
%!   endfor
%! endfor

%!test
%! x = randn (70001, 1);
%! same_bits (@(x) deal (norm (x), prod (1 + x / 1e3)), {complex(x, x(end:-1:1))}, 2);
%! same_bits (@(x) cumprod (1 + x / 1e3), {single(x)});
%! same_bits (@(x) cummax (x), {int8(40 * x)}, 2);
%! same_bits (@(x) min (x), {round(x)}, 2);
%! same_bits (@(x) find (x > 1), {x});
%! same_bits (@(x) sum (x, "native"), {int8(40 * x)});

%!test
%! same_bits (@(x, w) conv2 (x, w), {randn(70, 90), randn(19, 18)});
%! same_bits (@(x, w) convn (x, w, "same"), {randn(9, 8, 7, "single"), complex(randn (3, 2, 3), 1)});
%! same_bits (@(x, w) conv (x, w), {[randn(1, 2000), Inf], randn(1, 70)});
%! same_bits (@(x) filter ([1, 2, 1], [4, -1, 0.5], x), {randn(20000, 2)}, 2);
%! same_bits (@(x) filter ([1, 2, 1, 3], [4, -1], x, [], 2), {randn(50, 60, "single")}, 2);
%! for bins = [9, 300, 9000]
%!   same_bits (@(k, x) deal (accumarray (k, x), accumarray (k, 1)), {randi(bins, 3e4, 1), randn(3e4, 1)}, 2);
%! endfor

## The interpreter has every operation for every mix of classes, and every class has its fixed kernels.
%!test
%! restore = with_setting ("route", "interpreted");
%! before = __cuda__ ("counters");
%! assert (strjoin (sweep_operations (1, 5), "\n"), "");
%! for name = array_classes ()
%!   x = gpuArray (random_array (name{1}, [5000, 1], 0));
%!   results = {sum(x), any(x), all(x), nnz(x), max(x), min(x), cumsum(x), prod(x), sort(x), sort(x(1:9))};
%!   if (isreal (x))
%!     k = gpuArray (int32 (1:5000)');
%!     results(end+(1:3)) = {accumarray(k, x, [], @max), accumarray(mod (k, 7) + 1, x, [], @min), histc(x, 0:9)};
%!   endif
%!   cellfun (@(x) {gather(x)}, results);
%! endfor
%! after = __cuda__ ("counters");
%! assert (after.compile + after.cache_load, before.compile + before.cache_load);

## A long chain needs few slots, on whichever side it grows.
%!function y = add_on_the_left (x)
%!  y = x;
%!  for k = 1:40
%!    y = merge (x > k / 40, k, y);
%!  endfor
%!endfunction
%!test same_bits (@add_on_the_left, {rand(50, 1)});

## A plan past the interpreter's limits is compiled.
%!function y = hold_many (x)
%!  terms = arrayfun (@(k) {x + k}, 1:4);
%!  for k = 1:18
%!    terms(end+(1:2)) = {-terms{end-3}, abs(terms{end-2})};
%!  endfor
%!  y = pairwise (@plus, terms) .* pairwise (@max, terms);
%!endfunction
%!function y = pairwise (f, terms)
%!  y = terms{1};
%!  if (numel (terms) > 1)
%!    y = f (pairwise (f, terms(1:2:end)), pairwise (f, terms(2:2:end)));
%!  endif
%!endfunction
%!test
%! restore = with_setting ("route", "interpreted");
%! agrees (@hold_many, {[1, -7, 3]});

%!test
%! restore = with_setting ("route", "auto");
%! x = gpuArray (rand (9, 1));
%! before = __cuda__ ("counters").interpret;
%! gputimeit (@() acosh (x + 7) .* x);
%! assert (__cuda__ ("counters").interpret, before);
%! assert (__cuda__ ("route"), "auto");
