function [c, s] = givens (x, y = [])
  if (! (is_float_matrix (x) && isscalar (x) && is_float_matrix (y) && isscalar (y)))
    decline ();
  endif
  radius = hypot (x, y);
  c = choose (y == 0, 1, abs (x) / radius);
  s = choose (y == 0, 0, choose (x == 0, 1, x / abs (x)) * conj (y) / radius);
  if (nargout < 2)
    c = [c, s; -conj(s), c];
  endif
endfunction
