## reshape (A, SIZES{:}) of a sparse gpuArray.  The host checks the sizes, on a matrix with no elements.

function a = sparse_reshape (a, sizes)
  if (isempty (a))              # Octave 7's own divides by zero
    a = gpuArray (sparse (reshape (zeros (size (a), underlyingType (a)), sizes{:})));
    return;
  endif
  dims = size (reshape (sparse (rows (a), columns (a)), sizes{:}));
  [i, j, v] = sparse_triplets (a);
  places = int64 (i - 1) + int64 (rows (a)) * int64 (j - 1);
  i = mod (places, dims(1));
  a = sparse_from_sorted (double (i) + 1, double ((places - i) / dims(1)) + 1, v, dims);
endfunction
