function n = vecnorm (x, p = 2, dim = [])
  if (isempty (p))
    p = 2;
  endif
  if (isempty (dim))
    dim = [find(size (x) != 1), 1](1);
  endif
  if (! is_full_array (x) || ! isfloat (x) || ! isscalar (p) || ! isreal (p) || ! (p > 0)
      || ! is_whole (dim) || dim < 1)
    decline ();
  elseif (p == 2)
    n = sqrt (sumsq (x, dim));
  elseif (p == 1)
    n = sum (abs (x), dim);
  elseif (p == Inf)
    n = max (abs (x), [], dim);
  else
    n = sum (abs (x) .^ p, dim) .^ (1 / p);
  endif
endfunction
