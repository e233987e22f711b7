function x = pinv (a, tolerance = 0)
  if (! (is_float_matrix (a) && isscalar (tolerance) && isreal (tolerance) && tolerance >= 0))
    decline ();
  elseif (is_diagonal (a))
    d = diagonal_of (a);
    x = diag (choose (is_negligible (abs (d), a, tolerance) | d == 0, 0, 1 ./ d), columns (a), rows (a));
    return;
  endif
  [s, u, v] = __cuda__ ("singular_values", a, true);
  if (isempty (s))
    decline ();
  endif
  s(is_negligible (s, a, tolerance)) = Inf;
  x = (v ./ s') * u';
endfunction

function tf = is_negligible (s, a, tolerance)
  if (tolerance == 0)
    type = underlyingType (s);
    tolerance = max (max (size (a)) * eps (type) * max (s), realmin (type));
  endif
  tf = s < tolerance;
endfunction
