## The sparse gpuArray A with the column V for its elements.  The places are shared, unless some become 0.

function a = sparse_with_values (a, v)
  if (all (v != 0))
    [starts, i] = __cuda__ ("sparse_parts", a, "as stored");
    a = __cuda__ ("sparse_from_parts", rows (a), starts, i, v);
  else
    [i, j] = sparse_triplets (a);
    a = sparse_from_sorted (i, j, v, size (a));
  endif
endfunction
