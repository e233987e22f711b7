## X as a full array with no negative zero, and the number of elements that it stores if sparse.

function [x, stored] = unpacked (x)
  stored = -1;
  if (issparse (x))
    stored = merge (isscalar (x), nnz (full (x)), nnz (x));   # Octave's sum of scalars stores a zero
  endif
  x = full (x);
  if (isfloat (x))
    x += 0;
  endif
endfunction
