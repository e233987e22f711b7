## sort, and the functions that are made of it.

%!function x = sample (name, dims)
%!  rand ("state", 1);
%!  randn ("state", 1);
%!  x = random_array (name, dims, 0.2);
%!endfunction

## Short lines are sorted in one block, and long ones by radix.
%!test
%! for name = {"double", "single", "int8", "uint64", "logical"}
%!   for dims = {[37, 5], [5000, 1]}
%!     x = sample (name{1}, dims{1});
%!     agrees (@sort, {x});
%!     agrees (@(x) sort (x, "descend"), {x}, 0, 2);
%!   endfor
%! endfor

%!test
%! for dims = {[1, 600], [4096, 2], [3, 2, 5], [4100, 3], [2, 4097], [1, 1, 7], [1, 1]}
%!   x = sample ("double", dims{1});
%!   agrees (@sort, {x}, 0, 2);
%!   agrees (@(x) sort (x, 2, "descend"), {x}, 0, 2);
%!   agrees (@(x) sort (x, 3, "ascend"), {x});
%! endfor

## Keys alone serve when they tell every value, and bits that never vary are passed over.
%!test
%! x = mod ((1:5000)' * 7919, 101) - 50;
%! for given = {x, [x; NaN; -Inf] / 3, int8(x), ones(5000, 1)}
%!   agrees (@sort, given);
%!   agrees (@(x) sort (x, "descend"), given);
%! endfor
%! agrees (@(x) isna (sort (x)), {[NaN; NA; x; NaN]});

%!test
%! z = [complex([-1; -1; 0], [-0; 0; 1]); sample("complex double", [57, 1])];
%! agrees (@sort, {z}, 0, 2);
%! agrees (@(z) sort (z, 2, "descend"), {reshape(z, 3, [])}, 0, 2);

%!error <sort: MODE must be either "ascend" or "descend"> sort (gpuArray (1:3), "up")
%!error <sort: DIM must be> sort (gpuArray (1:3), 0)
%!error <sort: DIM> sort (gpuArray (1:3), "ascend", 2)

%!test
%! x = round (sample ("double", [60, 3]) / 8);
%! agrees (@sortrows, {x}, 0, 2);
%! agrees (@(x) sortrows (x, [-3, 1]), {x}, 0, 2);
%! agrees (@unique, {x}, 0, 3);
%! agrees (@(x) unique (x, "last"), {x(:)'}, 0, 3);
%! agrees (@(x) unique (x, "stable"), {x(:)}, 0, 2);
%! agrees (@(x) unique (x, "rows"), {x(:, 1:2)}, 0, 3);
%! agrees (@nonzeros, {x});
%!error <sortrows: all elements of C> sortrows (gpuArray (eye (2)), 3)

%!test
%! for x = {[1, NaN; 4, 2; 2, 3; 8, 0.1], [0.1, 0.7, 0.3, 9], [5; 1; 2], [realmax, realmax], [-Inf, 1]}
%!   agrees (@median, x);
%!   agrees (@(x) median (x, 2), x);
%! endfor
%! agrees (@median, {int8([127, 126, 125, 1])});
%! agrees (@(x) median (x, 3), {magic(3)});
%!error <median: DIM must be> median (gpuArray (1:3), 0)

%!test
%! x = round (sample ("double", [9, 8, 2]) / 8);
%! agrees (@mode, {x}, 0, 2);
%! agrees (@(x) mode (x, 2), {x}, 0, 2);
%! agrees (@mode, {[3, 1, 3, 1, 2]}, 0, 2);
%! agrees (@(x) mode (x, 4), {x}, 0, 2);
%! agrees (@(x) nth_element (x, 3), {x + 0});
%! agrees (@(x) nth_element (x, [8, 7, 6], 2), {x + 0});
%!error <nth_element: n must be> nth_element (gpuArray (1:5), [1, 3])

%!test
%! x = [magic(4); NaN, 0.5, 2, NaN];
%! agrees (@quantile, {x});
%! agrees (@quantile, {single(x)}, 2);
%! agrees (@(x) quantile (x, [0.1, 0.6], 2, 7), {x});
%! agrees (@(x) prctile (x, 30), {x(:)});

%!test
%! for x = {[1, 1, 2, NaN], [NaN, 2, 1], [1, NaN, 2], 3}
%!   for mode = {"ascend", "descend", "either"}
%!     agrees (@(x) issorted (x, mode{1}), x);
%!   endfor
%! endfor

## Long vectors are not sorted for these.
%!test
%! randn ("state", 1);
%! x = randn (9000, 1);
%! for v = {x, single(x(2:end))', round(x), [x; NaN], [-Inf(4500, 1); x(1:4500)], [-abs(x); abs(x) + 9]}
%!   agrees (@median, v, 1);
%! endfor
%! labels = 3 * ceil (abs (x));
%! for v = {labels, uint8(labels)', [single(labels); 0]}
%!   agrees (@unique, v);
%!   agrees (@mode, v);
%!   agrees (@(x) nthargout (2, @mode, x), v);
%!   agrees (@(x) nthargout (3, @mode, x){1}, v);
%! endfor
%! for dim = 1:3
%!   agrees (@(x) median (x, dim), {x}, 1);
%!   agrees (@(x) mode (x, dim), {labels'}, 0, 2);
%! endfor
%! agrees (@unique, {x > 0});
%! agrees (@median, {realmax * (1 - (x > 0) / 4)});

## A median waits for nothing.
%!test
%! for x = {rand(10, 1), rand(9000, 1), int8(1:4)}
%!   g = gpuArray (x{1});
%!   [work, m] = work_of (@() median (g));
%!   assert (work.download, 0);
%!   assert (gather (m), median (x{1}));
%! endfor

%!test
%! randn ("state", 2);
%! x = randn (5000, 1);
%! for v = {x, single([x; NaN; Inf; -Inf; 0]), [-NaN; x], [0; -0; x; 0; NA]}
%!   assert (num2hex (gather (sort (gpuArray (v{1})))(1:end-1)), num2hex (sort (v{1})(1:end-1)));
%!   agrees (@sort, v);
%! endfor

%!test agrees (@median, {[uint64(7), 1; uint64(2) ^ 63, intmax("uint64")]})
%!test agrees (@median, {int8([-128, -3, 0, 100, -5; -127, 4, 3, 127, -2])})

## Every width of merger, with ties, and with keys that equal the padding's.
%!test
%! rand ("state", 4);
%! for n = [2, 3, 7, 8, 9, 16, 17, 100, 513, 2049, 4096]
%!   x = randi (5, n, ceil (700 / n));
%!   agrees (@sort, {intmax("uint64") - 5 + x}, 0, 2);
%!   agrees (@(x) sort (x, "descend"), {single([-0, 0, NaN, 1, -Inf](x))}, 0, 2);
%! endfor

## A median's last digits come from a list of the candidates, unless they stay many.
%!test
%! rand ("state", 5);
%! for x = {rand(9000, 1), single(randn (9001, 1)), 1 + eps * randi(9, 9000, 1), 1 + 1e-7 * rand(9000, 1)}
%!   agrees (@median, x, 1);
%! endfor

%!test # A few leading elements of long lines come from a few chunks, with ties in order
%! rand ("state", 2);
%! x = round (300 * rand (5003, 3)) - 150;
%! x(:, 2) = NaN;
%! x([9, 4000, end], 2) = [-0, 0, Inf];
%! x([1:70, end], 3) = [NaN(70, 1); -999];
%! for given = {x, single(x(1:4352, :)), int8(x), x > 148, x(:, 1), cat(3, x, -x)}
%!   for k = [1, 7, 60]
%!     a = given{1};
%!     [~, rising] = sort (a);
%!     [~, falling] = sort (-double (a));
%!     [y, places] = mink (gpuArray (a), k);
%!     assert ({gather(y), gather(places)}, {sort(a)(1:k, :, :), rising(1:k, :, :)});
%!     [~, places] = maxk (gpuArray (permute (a, [2, 1, 3])), k, 2);
%!     assert (gather (places), permute (falling(1:k, :, :), [2, 1, 3]));
%!   endfor
%! endfor
