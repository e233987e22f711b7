function x = cholinv (a)
  if (! is_float_matrix (a) || ! issquare (a))
    decline ();
  endif
  [r, failure] = chol (a);
  if (failure)
    error ("cholinv: A must be positive definite");
  endif
  x = chol2inv (r);
endfunction
