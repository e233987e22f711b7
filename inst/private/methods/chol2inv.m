function x = chol2inv (r)
  if (! is_float_matrix (r) || ! issquare (r))
    decline ();
  endif
  [x, ~] = inv (triu (r));
  x *= x';
endfunction
