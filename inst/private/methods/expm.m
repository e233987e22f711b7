## Scaling and squaring, with the diagonal Padé approximant of degree 9.

function r = expm (a)
  if (! is_float_matrix (a) || ! issquare (a) || ! isfinite (norm (a, 1)))
    decline ();
  endif
  identity = eye (rows (a), "gpuArray");
  if (! any (a(! identity)))
    r = diag (exp (diag (a)));
    return;
  endif
  shift = max (0, gather (real (trace (a))) / rows (a));
  a -= shift * identity;
  ## A power's norm can be far below the norm's power, and needless squaring costs accuracy.
  square = a * a;
  fourth = square * square;
  reach = max (norm (fourth, 1) ^ (1 / 4), norm (fourth * a, 1) ^ (1 / 5));
  squarings = max (0, ceil (log2 (double (gather (min (norm (a, 1), reach))))));
  a *= 2 ^ -squarings;
  square = a * a;
  k = 1:9;
  c = cumprod ([1, (10 - k) ./ (k .* (19 - k))]);
  even = c(9) * square + c(7) * identity;
  odd = c(10) * square + c(8) * identity;
  for k = 5:-2:1
    even = even * square + c(k) * identity;
    odd = odd * square + c(k + 1) * identity;
  endfor
  odd *= a;
  r = (even - odd) \ (even + odd);
  for k = 1:squarings
    r *= r;
  endfor
  r *= exp (shift);
endfunction
