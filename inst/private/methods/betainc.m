function y = betainc (x, a = [], b = [], tail = "lower")
  [type, x, a, b] = real_operands (x, a, b);
  if (! any (strcmpi (tail, {"lower", "upper"})) || any (x(:) < 0 | x(:) > 1 | a(:) <= 0 | b(:) <= 0))
    decline ();
  endif
  kernel = exp (a .* log (x) + b .* log1p (-x) + lgamma (a + b) - lgamma (a) - lgamma (b));
  ## The fraction converges quickly below the mean; above it, it gives the other tail.
  is_lower = x < (a + 1) ./ (a + b + 2);
  [x, a, b] = deal (choose (is_lower, x, 1 - x), choose (is_lower, a, b), choose (is_lower, b, a));
  y = kernel ./ (a .* continued_fraction (ones (size (x), "gpuArray"), @(n) terms (n, x, a, b)));
  y = cast (choose (is_lower == strcmpi (tail, "lower"), y, 1 - y), type);
endfunction

function [numerator, denominator] = terms (n, x, a, b)
  m = floor (n / 2);
  if (mod (n, 2))
    numerator = -(a + m) .* (a + b + m);
  else
    numerator = m * (b - m);
  endif
  [numerator, denominator] = deal (numerator .* x ./ ((a + (n - 1)) .* (a + n)), 1);
endfunction
