## Subscripts whose range is known are not checked on the device, and no wrong one gets past.

%!function waits = waits_for (f, varargin)
%!  inputs = cellfun (@(x) {gpuArray(x)}, varargin);
%!  agrees (f, varargin);
%!  waits = work_of (@() f (inputs{:})).download;
%!endfunction

%!function y = shift_about (y, where)
%!  for k = 1:20
%!    y(where) = y(where + mod (k, 3) - 1) + y(2 * where - 3);
%!  endfor
%!endfunction

%!shared x
%! rand ("state", 1);
%! x = rand (64, 1);

%!assert (waits_for (@shift_about, x, 2:3:32), 1)
%!assert (waits_for (@(x) x(min (max (round (99 * x - 9), 1), 64)), [x(2:end); NaN]), 0)
%!assert (waits_for (@(x) x(uint8 (99 * x) / 8 + 1), x), 0)
%!assert (waits_for (@(x) x(mod (int16 (999 * x), 64) + 1), x), 0)
%!assert (waits_for (@(x) x(1 + (x > 0.5) + 2 * (x > 0.1)), x), 0)
%!assert (waits_for (@(x) x(lookup (0:0.1:1, x) + 1), x), 0)
%!assert (waits_for (@(x) [x; 1](nthargout (2, @sort, x) + 1), x), 0)
%!assert (waits_for (@(x) x(sub2ind ([8, 8], min (max (ceil (8 * x), 1), 8), 1 + (x > 0.5))), x), 0)
%!test
%! g = gpuArray (x);
%! assert (work_of (@() g(ceil (64 * rand (99, 1, "gpuArray"))) + g(gpuArray.randi (64, 99, 1))).download, 0);

## Random chains of operations, on values that reach the edges.  Each gives Octave's answer or error.
%!test
%! steps = {@(k) k + 1, @(k) k - 1, @(k) 3 - k, @(k) k * 2, @(k) k * -1, @(k) k / 2, @(k) k / 3, @floor, @ceil, @round, ...
%!          @fix, @abs, @(k) min (k, 6), @(k) max (k, 1), @(k) max (k, 0), @(k) mod (k, 6), @(k) mod (k, 7), ...
%!          @single, @double, @int8, @uint8, @int64, @(k) k .^ 2, @(k) [k; 7], @(k) k(end:-1:1), @(k) merge (k > 2, k, k + 1)};
%! starts = {[1; 2; 6], [0; 3; 5], [1; NaN; 2], [2; Inf; 3], [0.5; 1.5; 5.5], [-2; 1; 4], [1; 2; 2^53]};
%! rand ("state", 2);
%! restore = with_setting ("route", "interpreted");
%! table = gpuArray (11:16)';
%! accepted = 0;
%! for trial = 1:1500
%!   k = starts{randi(end)};
%!   source = g = gpuArray (k);
%!   for step = steps(randi (end, 1, randi (4)))
%!     [k, g] = deal (step{1} (k), step{1} (g));
%!   endfor
%!   if (all (k >= 1 & k <= 6 & k == fix (k)))
%!     assert (gather (table(g)), 10 + double (k));
%!     accepted++;
%!   else
%!     fail ("table(g)", "out of bound|subscript|index");
%!   endif
%! endfor
%! assert (accepted > 100);

## What is known goes when the array changes.
%!test
%! [g, k] = deal (gpuArray (x), gpuArray (1:5));
%! gather (g(k + 1));
%! k(2) = 64;
%! fail ("g(k + 1)", "out of bound");

## Subscripts that cannot repeat are written in one pass, and others are examined once.
%!function y = scatter_values (y, k)
%!  y(k) = 1:numel (k);
%!endfunction
%!test
%! g = gpuArray (x);
%! [~, order] = sort (g);
%! assert (work_of (@() scatter_values (g, order(2:end))).kernel, 1);
%! k = gpuArray ([4, 9, 4, 1]);
%! assert (gather (scatter_values (g, k))([1, 4, 9]), [4; 3; 2]);
%! assert (work_of (@() scatter_values (g, k)).kernel, 1);
%! k(4) = 9;
%! assert (gather (scatter_values (g, k))([4, 9]), [3; 4]);
%! assert (gather (scatter_values (g, min (order, 2))(2)), find (gather (order) > 1, 1, "last"));
%! assert (gather (scatter_values (g, order([1, 1]))(order(1))), 2);

%!function x = without_peak (x)
%!  [~, k] = max (x(:, 1));
%!  x(k, :) -= x(k, 2);
%!endfunction
%!test # One subscript of a known range is not read either
%! x = gpuArray (magic (4));
%! [work, y] = work_of (@() without_peak (x));
%! assert ({work.download, gather(y)}, {0, without_peak(magic (4))});
%! [~, k] = min (x(:));
%! x(k) = [];
%! assert (gather (x), magic (4)(magic (4) != 1)');

%!function y = around_peak (x)
%!  [~, k] = max (x(:));
%!  [r, c, p] = ind2sub (size (x), k);
%!  y = x(r, c, p) + x(sub2ind (size (x), r, 1, p)) + x(mod (r + c, 4) + 1, :, p);
%!endfunction
%!assert (waits_for (@around_peak, reshape (sin (1:64), 4, 8, 2)), 0)
%!error <out of bound> gpuArray (1:3)(ind2sub ([4, 2], gpuArray (8)))

## A short host operand's whole numbers are known, and its fractions are not taken for such.
%!test
%! x = gpuArray ([3, 9, 1, 4, 7]);
%! [~, at] = max (x);
%! [work, y] = work_of (@() x(mod ((1:5) - at, 5) + 1));
%! assert ([work.download, gather(y)], [0, 7, 3, 9, 1, 4]);
%! fail ("x(at + [1, 0.5])", "subscripts");
