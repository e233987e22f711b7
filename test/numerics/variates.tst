## Gamma and Poisson variates follow their distributions, and come from gpurng's stream.

## The largest gap between the distribution of X and CDF, at some of X's own values.
%!function gap = worst_gap (x, cdf)
%!  x = sort (gather (x(:)));
%!  at = x(200:200:end);
%!  gap = max (abs (lookup (x, at) / numel (x) - cdf (at)));
%!endfunction

%!test
%! warning ("error", "cuda:host-fallback", "local");
%! gpurng (1);
%! for shape = [0.05, 1, 2.5, 300]
%!   assert (worst_gap (randg (gpuArray (shape), 20000, 1), @(x) gammainc (x, shape)) < 0.014);
%! endfor
%! for rate = [0.3, 9.9, 10, 400]
%!   assert (worst_gap (randp (gpuArray (rate), 20000, 1), @(k) gammainc (rate, k + 1, "upper")) < 0.014);
%! endfor
%! assert (worst_gap (randp (gpuArray (1e14), 20000, 1), @(k) erfc ((1e14 - k) / sqrt (2e14)) / 2) < 0.014);

%!test
%! gpurng (7);
%! first = gather ([randg(gpuArray (1:3)), randp(gpuArray ([5, 50]))]);
%! gpurng (7);
%! assert (gather ([randg(gpuArray (1:3)), randp(gpuArray ([5, 50]))]), first);

%!assert (gather (randg (gpuArray ([-1, 0, Inf, NaN]))), NaN (1, 4))
%!assert (gather (randp (gpuArray ([-1, 0, Inf, NaN]), "single")), single ([NaN, 0, NaN, NaN]))
%!assert (size (randp (gpuArray (2), [2, 0, 3])), [2, 0, 3])
