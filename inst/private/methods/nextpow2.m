function n = nextpow2 (x)
  if (! isfloat (x) || ! isreal (x))
    decline ();
  endif
  [mantissa, n] = log2 (abs (x));
  if (builtin ("nextpow2", 2^100 * (1 + eps)) == 101)
    n -= mantissa == 0.5;
  else                          # older versions of Octave round the logarithm first
    n = choose (x == 0, 0, ceil ((n - 1) + log2 (2 * mantissa)));
  endif
  specials = builtin ("nextpow2", [Inf, NaN]);
  n(isinf (x)) = specials(1);
  n(isnan (x)) = specials(2);
endfunction
