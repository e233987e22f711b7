function y = gammainc (x, a = [], tail = "lower")
  [type, x, a] = real_operands (x, a);
  if (! any (strcmpi (tail, {"lower", "upper"})) || any (x(:) < 0 | a(:) < 0))
    decline ();
  endif
  is_plain = x > 0 & x < Inf & a > 0 & a < Inf;
  limit = choose (isnan (x + a), NaN, double (a == 0 | x == Inf));
  [x, a] = deal (choose (is_plain, x, 1e-9), choose (is_plain, a, 1));
  ## Each tail has a fraction that converges quickly on its own side of the mean.
  is_lower = x < a + 1;
  terms = @(n) deal (choose (is_lower, (1 - n - a) .* x, n * (a - n)),
                     choose (is_lower, a + x + n, x - a + (2 * n + 1)));
  y = kernel (x, a) ./ continued_fraction (choose (is_lower, a, x - a + 1), terms);
  [y, is_lower] = deal (choose (is_plain, y, limit), is_lower | ! is_plain);
  y = cast (choose (is_lower == strcmpi (tail, "lower"), y, 1 - y), type);
endfunction

## x^a e^-x / gamma (a).  For large A, Stirling's series lets the large terms cancel exactly.
function y = kernel (x, a)
  r = 1 ./ a .^ 2;
  correction = (1/12 - r .* (1/360 - r .* (1/1260 - r .* (1/1680 - r / 1188)))) ./ a;
  logarithm = choose (x > a / 2, log1p ((x - a) ./ a), log (x ./ a));
  y = exp (choose (a < 15, a .* log (x) - x - lgamma (a),
                   a .* logarithm - (x - a) - correction + log (a / (2 * pi)) / 2));
endfunction
