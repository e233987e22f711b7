## Reductions over a list of dimensions, against the same reduction of each slice as a vector.

%!function y = by_slices (f, x, dims)
%!  dims = dims(dims <= ndims (x));
%!  others = setdiff (1:ndims (x), dims);
%!  lines = reshape (permute (x, [sort(dims), others]), prod (size (x)(dims)), []);
%!  shape = size (x);
%!  shape(dims) = 1;
%!  y = reshape (cellfun (f, num2cell (lines, 1)), shape);
%!endfunction

%!test
%! warning ("error", "cuda:host-fallback", "local");
%! rand ("state", 1);
%! x = round (6 * rand (3, 4, 2, 5)) - 1;
%! for f = {@sum, @prod, @sumsq, @any, @all, @mean, @median, @mode, @meansq, @range, @bounds, ...
%!          @(x, varargin) max(x, [], varargin{:}), @(x, varargin) min(x, [], varargin{:}), ...
%!          @(x, varargin) var(x, 0, varargin{:}), @(x, varargin) std(x, 1, varargin{:}), ...
%!          @(x, varargin) kurtosis(x, 1, varargin{:}), @(x, varargin) mad(x, 0, varargin{:}), ...
%!          @(x, varargin) quantile(x, 0.3, varargin{:})}
%!   for dims = {[1, 2], [4, 2], [1, 2, 3, 4, 9]}
%!     assert_same (f{1} (gpuArray (x), dims{1}), by_slices (@(v) f{1} (v, 1), x, dims{1}), 16, func2str (f{1}));
%!   endfor
%! endfor

%!shared x
%! x = reshape (mod ((1:24) * 7, 25), 2, 3, 4);
%!assert (gather (sum (gpuArray (int8 (9 * x)), [1, 3], "native")), int8 ([127, 127, 127]))
%!assert (gather (sum (gpuArray (x), gpuArray ([5, 7]))), x)
%!assert (gather (sum (gpuArray (zeros (0, 3, 2)), [1, 2])), zeros (1, 1, 2))
%!assert (gather (sum (gpuArray (speye (3)), [1, 2])), sparse (3))
%!assert (size (quantile (gpuArray (x), [0.2, 0.5], [2, 3])), [2, 2])
%!test
%! [m, i] = max (gpuArray (x), [], [1, 3], "linear");
%! assert (gather (m), max (max (x, [], 1), [], 3));
%! assert (x(gather (i)), gather (m));

## The elements are read where they lie, by the one kernel.
%!test
%! g = gpuArray (x);
%! assert (work_of (@() sum (g .* [1, 2, 3], [1, 3])).kernel, 1);

%!error <sum: give the dimensions as a vector of distinct positive> sum (gpuArray (x), [1, 1])
%!error id=cuda:invalid-input max (gpuArray (x), [], [0, 1])
%!error id=cuda:invalid-input mean (gpuArray (x), [1.5, 2])
%!error id=cuda:invalid-input any (gpuArray (x), [1, 2; 3, 4])

## Weights count the sizes of complex deviations.
%!testif ; compare_versions (version (), "9", ">=")
%! [z, w] = deal (gpuArray ([1+2i, 3; 2-1i, 5i]), [1, 2; 3, 4]);
%! assert (gather ([var(z, w, "all"), std(z, w, [1, 2]) ^ 2]), [8.5, 8.5], 1e-13);
