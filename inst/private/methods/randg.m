## By the method of Marsaglia and Tsang (2000).  A shape under 1 is drawn one higher, and scaled down.
function x = randg (varargin)
  [shape, type] = random_parameter (varargin{:});
  is_valid = shape > 0 & shape < Inf;
  shape = choose (is_valid, shape, 1);
  x = until_accepted (@() propose (shape + (shape < 1) - 1/3));
  x .*= choose (shape < 1, exp (log (rand (size (x), "gpuArray")) ./ shape), 1);
  x = cast (choose (is_valid, x, NaN), type);
endfunction

function [x, is_accepted] = propose (d)
  z = randn (size (d), "gpuArray");
  v = max (1 + z ./ (3 * sqrt (d)), 0) .^ 3;
  x = d .* v;
  is_accepted = log (rand (size (d), "gpuArray")) < z .^ 2 / 2 + d .* (1 - v + log (v));
endfunction
