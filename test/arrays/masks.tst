## Arithmetic on what a mask picks, and reads of scalars: their values, and the work that they take.

%!function z = step_where (z, c, mask)
%!  z(mask) = sqrt (z(mask)) + c(mask)'(:) * 2;
%!endfunction

%!shared x, c, mask
%! rand ("state", 1);
%! [x, c] = deal (rand (30, 7) - 0.5, rand (30, 7));
%! mask = x > 0;

## The elements that are left out raise no error, and nothing is listed.
%!test
%! [g, h, m] = deal (gpuArray (x), gpuArray (c), gpuArray (mask));
%! before = __cuda__ ("counters").kernel;
%! assert (gather (step_where (g, h, m)), step_where (x, c, mask));
%! assert (__cuda__ ("counters").kernel - before, 2);
%! assert (gather (g), x);
%!error id=cuda:domain gather (step_where (gpuArray (x), gpuArray (c), gpuArray (! mask)))

%!test
%! rows_of = @(a, m) a(m(:, 1), :);
%! for f = {@(a, m) sum(a(m)), @(a, m) mean(log (a(m))), @(a, m) max(-a(m)), @(a, m) all(a(m) > 0), ...
%!          @(a, m) norm(a(m)), @(a, m) mean(rows_of (a, m), 1), @(a, m) sum(rows_of (a, m), 2), ...
%!          @(a, m) min(a(:, m(1, :)) - a(:, 1), [], 2), @(a, m) sum(a(m) .* a(m)'), ...
%!          @(a, m) sum(a(m) + (1:gather (nnz (m)))'), @(a, m) sum(find (m)), @(a, m) sum(a(m(1:40))), ...
%!          @(a, m) nthargout(2, @max, a(m)), @(a, m) sum(int8 (99 * a)(m), "native")}
%!   assert (gather (f{1} (gpuArray (x), gpuArray (mask))), f{1} (x, mask), -1e-13);
%! endfor

## A subscript that the mask leaves out may be anything.
%!test
%! [table, k] = deal (gpuArray ([10, 20, 30]), gpuArray ([3, 1e15, 1, -7, 1]));
%! m = k > 0 & k <= 3;
%! assert (gather (sum (table(k(m)))), 50);
%! k(m) = table(k(m) + 0);
%! assert (gather (k), [30, 1e15, 10, -7, 10]);

## Two masks with one count are not the same mask, and neither is a mask that has changed.
%!test
%! results = {};
%! for put = {@(a) a, @gpuArray}
%!   [a, m, other] = deal (put{1} (1:6), put{1} (logical ([1, 1, 0, 0, 1, 0])), put{1} (logical ([0, 1, 1, 0, 0, 1])));
%!   a(m) = 10 * a(other);
%!   picked = a(m);
%!   assert (gather (any (m)));
%!   m([1, 4]) = [false, true];
%!   a(m) = picked;
%!   m(3) = true;
%!   results{end+1} = gather ([a, a(m), sum(a(m) .* a(m)), sum(picked + a(other))]);
%! endfor
%! assert (results{:});

## A test of a reduction takes no kernel beyond the reduction's own.
%!test
%! for type = {"double", "single"}
%!   v = cast ([3, 4, 0.1], type{1});
%!   for f = {@(a) max(a) < 1e-3 * min(a), @(a) ! any(a > 5), @(a) min(a) == 0.1, @(a) abs(min (a) / 3 - 0.7)}
%!     [g, want] = deal (gpuArray (v), f{1} (v));
%!     [work, got] = work_of (@() gather (f{1} (g)));
%!     assert (got, want);
%!     assert (work.kernel, 1);
%!   endfor
%! endfor

## Old totals outlast their mirrors on the host, and a total can be assigned to.
%!test
%! g = gpuArray ([1, 2]);
%! totals = arrayfun (@(k) {sum(k * g)}, 1:300);
%! assert (cellfun (@(total) gather (total + 1), totals), 3 * (1:300) + 1);
%! total = sum (g);
%! total(1) = 8;
%! assert (gather (total), 8);
%!error id=cuda:domain if (sum (sqrt (gpuArray ([1, -1]))) > 0) endif

## A negated mask is counted once, until the mask changes.
%!test
%! [g, m] = deal (gpuArray (x), gpuArray (mask));
%! assert (gather (g(m)), x(mask));
%! assert (gather (g(! m)), x(! mask));
%! [work, got] = work_of (@() g(! m));
%! assert ({work.kernel, work.download, gather(got)}, {2, 0, x(! mask)});
%! g(! m) = 2 * g(! m);
%! assert (gather (g), x + x .* ! mask);
%! m(1:5) = false;
%! assert (gather (find (! m)), [(1:5)'; 5 + find(! mask(6:end))']);

## The subscripts that sort, max and find give are not checked again, unless the array is too short.
%!test
%! g = gpuArray (x(:));
%! for k = {nthargout(2, @sort, g), nthargout(2, @max, gpuArray (x), [], 2), find(g > 0)}
%!   [work, got] = work_of (@() g(k{1}(end:-1:1)));
%!   assert ({work.download, gather(got)}, {0, x(:)(flip (gather (k{1})))});
%!   fail ("g(1:2)(k{1})", "out of bound");
%! endfor
%! [~, k] = sort (g);
%! k(3) = 211;
%! fail ("g(k)", "out of bound");

## What a live mask remembers does not grow with a loop that starts from it.
%!test
%! [g, first] = deal (gpuArray (x), gpuArray (mask));
%! [m, count] = deal (first);
%! for k = 1:8
%!   m = ! m;
%!   count = nnz (count);
%!   assert (gather (g(m)), x(mask != mod (k, 2)));
%!   live(k) = __cuda__ ("counters").live_bytes;
%! endfor
%! assert (live(8), live(4));

%!function [x, total] = fire (x, level)
%!  high = x > level;
%!  x(high) -= 2 * abs (x(high)) .^ 0.5;
%!  x(! high) = max (x(! high), level - 1) / 2;
%!  total = [sum(x(high)), mean(log (x(:)(x(:) > 0))), sumsq(x(high)), nnz(x(high) > 0), any(x(high)), all(x(high))];
%!endfunction

## Sums of what a mask picks, and assignments under it, never ask how many that is.
%!test
%! for shape = {[1, 40], [40, 1], [5, 4, 2]}
%!   for type = {"double", "single"}
%!     v = cast (reshape (-19:20, shape{1}) / 2, type{1});
%!     for level = [-20, 3, 9.7, 20]
%!       g = gpuArray (v);
%!       [work, got] = work_of (@() nthargout (1:2, @fire, g, level));
%!       assert (work.download, 0);
%!       assert (cellfun (@gather, got, "UniformOutput", false), nthargout (1:2, @fire, v, level), -1e-6);
%!     endfor
%!   endfor
%! endfor

## So a count that changes is no miss for a compiled function.
%!test
%! [fast, v] = deal (gpu_compile (@fire), (-19:20) / 2);
%! for k = 1:6
%!   [~, total] = fast (gpuArray (v + 3 * k - 9), 7);
%!   assert (gather (total), nthargout (2, @fire, v + 3 * k - 9, 7), -1e-14);
%! endfor
%! assert (gpu_compile ("info", fast).Recordings, 1);

## Whatever does ask finds the usual array, also after its source and its mask have changed.
%!test
%! for v = {1:6, (1:6)', reshape(1:6, 2, 3), reshape(1:6, 1, 1, 6), int8(50 * (1:6))}
%!   for least = [0, 5, 200]
%!     [g, want] = deal (gpuArray (v{1}), 3 * v{1}(v{1} > least) + 1);
%!     m = g > least;
%!     kept = arrayfun (@(~) {3 * g(m) + 1}, 1:20);
%!     [g(:), m(:)] = deal (0, true);
%!     cellfun (@(y) assert (gather (y), want), kept);
%!   endfor
%! endfor
%!error <nonconformant> gpuArray (1:4)(gpuArray (1:4) > 1) + [1, 2]

## A wait computes it, and a reset ends it, like any other value.
%!test
%! g = gpuArray (1:9);
%! [~, y] = work_of (@() sqrt (g(g > 4)));
%! assert (work_of (@() gather (y)).kernel, 0);
%! y = g(g > 4) + 1;
%! reset (gpuDevice ());
%! assert (! existsOnGPU (y));
%! wait (gpuDevice ());

## A faulty mask is an error for what reads the selection, and for a wait, but for nothing else.
%!test
%! g = gpuArray ([1, -2, 3]);
%! y = g(sqrt (g) > 0);
%! others = arrayfun (@(k) {g(g > k)}, 1:20);
%! assert (gather (others{1}), 3);
%! fail ("wait (gpuDevice ())", "sqrt of a real gpuArray");
%! fail ("numel (y)", "sqrt of a real gpuArray");
%! y = g(log (g) > 0);
%! fail ("gather (sum (y))", "log of a real gpuArray");
%! assert (gather (gpu_compile (@(x) x + 1) (g)), [2, -1, 4]);
%! wait (gpuDevice ());
%!test agrees (@(x) mean (x(x > 9)), {1:3})
