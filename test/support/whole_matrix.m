## X as a floating-point matrix of size DIMS, whose parts are whole numbers from -3 to 3.

function x = whole_matrix (x, dims)
  if (! isfloat (x))
    x = double (x);
  endif
  x = resize (x(:, :), dims);
  limit = @(part) round (min (max (part, -3), 3)) + 0;
  if (iscomplex (x))
    x = complex (limit (real (x)), limit (imag (x)));
  else
    x = limit (x);
  endif
endfunction
