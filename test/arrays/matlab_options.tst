## MATLAB's words for all elements, missing values, direction and symmetry.

%!function is (got, want)
%!  assert (isgpuarray (got));
%!  assert (gather (got), want, 8 * eps (want));
%!endfunction

%!shared x
%! x = gpuArray ([1, NaN, 3; 4, 8, NaN]);

%!test
%! t = reshape ([3, 1, 4, 1, 5, 9, 2, 6], 2, 2, 2);
%! for f = {@sum, @prod, @sumsq, @mean, @median, @mode, @range}
%!   is (f{1} (gpuArray (t), "all"), f{1} (t(:)));
%! endfor
%! is (std (gpuArray (t), 1, "all"), std (t(:), 1));
%! [largest, place] = max (gpuArray (t), [], "all");
%! is ([largest, place], [9, 6]);
%! assert (any (x > 4, "all") && ! all (x > 0, "all"));
%! is (sum (gpuArray ([]), "all"), 0);

%!test
%! is (sum (x, "omitnan"), [5, 8, 3]);
%! is (sum (x, "includenan"), [5, NaN, NaN]);
%! is (prod (x, "all", "omitnan"), 96);
%! is (mean (x, 2, "omitnan"), [2; 6]);
%! is (mean (single (x), 3, "omitnan"), single (gather (x)));
%! is ([nthargout(1:2, @max, x, [], 2, "omitnan"){:}], [3, 3; 8, 2]);
%! is (mean (single (x), [1, 2], "omitmissing"), single (4));
%! is (median (x, "all", "omitnan"), 3.5);
%! is (var (x, 0, 2, "omitnan"), [2; 8]);
%! is (std (x, 1, "omitnan"), [1.5, 0, 0]);
%! is (mean (gpuArray ([NaN; NaN]), "omitnan"), NaN);
%! is (max (x, 2, "includenan"), [2, NaN, 3; 4, 8, NaN]);
%! is ([nthargout(1:2, @min, x, [], 2, "includenan"){:}], [NaN, 2; NaN, 3]);
%! is (cummin (x, 2, "includenan"), [1, NaN, NaN; 4, 4, NaN]);

%!test
%! is (cumsum (x, 2, "reverse", "omitnan"), [4, 3, 3; 12, 8, 0]);
%! is (cumprod (gpuArray (1:4), "reverse"), [24, 24, 12, 4]);
%! is (cumsum (gpuArray (1:3), "forward"), [1, 3, 6]);
%! is ([nthargout(1:2, @cummax, gpuArray ([2, 5, 1]), "reverse"){:}], [5, 5, 1, 2, 2, 3]);

## The second half of the spectrum is not read.
%!test
%! assert (gather (ifft (gpuArray ([10, -2 + 2i, -2, NaN]), "symmetric")), 1:4, 1e-14);
%! assert (gather (ifft (gpuArray (fft ([1:5; 5:-1:1], [], 2)(:, 1:3)), 5, 2, "symmetric")), [1:5; 5:-1:1], 1e-14);
%! assert (gather (ifft2 (gpuArray (fft2 (magic (4))), "symmetric")), magic (4), 1e-13);
%! t = reshape (1:30, 3, 5, 2);
%! assert (gather (ifftn (gpuArray (fftn (t)), "symmetric")), t, 1e-13);

%!error <sum: > sum (x, "reverse")
%!error <sum: > sum (x, "omitnan", "includenan")
