## By inversion for small rates, and otherwise by Hörmann's transformed rejection (1993).
function x = randp (varargin)
  [rate, type] = random_parameter (varargin{:});
  is_valid = rate >= 0 & rate < Inf;
  is_small = ! (is_valid & rate >= 10);
  x = zeros (size (rate), "gpuArray");
  if (any (is_small(:)))
    x = by_inversion (rate);
  endif
  if (! all (is_small(:)))
    x = choose (is_small, x, until_accepted (@() propose (choose (is_small, 10, rate))));
  endif
  x = cast (choose (is_valid, x, NaN), type);
endfunction

function x = by_inversion (rate)
  left = rand (size (rate), "gpuArray");
  chance = exp (-rate);
  x = 0;
  for k = 1:46                  # at a rate of 10, the chance of more is under 2^-53
    left -= chance;
    x += left > 0;
    chance .*= rate / k;
  endfor
endfunction

function [x, is_accepted] = propose (rate)
  b = 0.931 + 2.53 * sqrt (rate);
  a = 0.02483 * b - 0.059;
  u = rand (size (rate), "gpuArray") - 0.5;
  edge = 0.5 - abs (u);
  x = floor ((2 * a ./ edge + b) .* u + rate + 0.43);
  height = rand (size (rate), "gpuArray") .* (1.1239 + 1.1328 ./ (b - 3.4)) ./ (a ./ edge .^ 2 + b);
  ## Past 10^9 the exact logarithm is lost in rounding, and its expansion about the mean is not.
  z = (x - rate) ./ sqrt (rate);
  expected = choose (rate < 1e9, x .* log (rate) - rate - lgamma (max (x, 0) + 1),
                     (z .^ 3 / 6 - z / 2) ./ sqrt (rate) - z .^ 2 / 2 - log (2 * pi * rate) / 2);
  is_accepted = x >= 0 & abs (z) < 40 & log (height) <= expected;
endfunction
