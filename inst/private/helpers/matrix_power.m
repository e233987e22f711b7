## A ^ B by eigenvalues.
function c = matrix_power (a, b)
  [matrix, scalar] = deal ({a, b}{circshift ([1, 2], isscalar (a))});
  if (! (isfloat (a) && isfloat (b) && isscalar (scalar) && issquare (matrix))
      || isempty (matrix) || issparse (matrix))
    decline ();
  endif
  [v, d] = eig (gpuArray (matrix), "vector");
  if (isscalar (a))
    [base, exponent] = deal (a, d);
  else
    [base, exponent] = deal (d, b);
  endif
  if (isreal (base) && any (base < 0))
    base = complex (base);
  endif
  c = (v .* (base .^ exponent).') / v;
  if (isscalar (a) && isreal (a) && isreal (b) && a > 0)
    c = real (c);
  endif
endfunction
