## Two classical passes are as orthogonal as one modified pass, and are products.

function [y, h] = mgorth (x, v)
  if (! is_float_matrix (x) || ! is_float_matrix (v) || ! iscolumn (x) || rows (x) != rows (v))
    decline ();
  endif
  v = gpuArray (v);
  h = v' * x;
  y = x - v * h;
  correction = v' * y;
  y -= v * correction;
  remainder = norm (y);
  h = [h + correction; remainder].';
  y /= remainder + (remainder == 0);
endfunction
