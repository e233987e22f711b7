## kron (A, B) as a sparse gpuArray.

function c = sparse_kron (a, b)
  [i, j, v] = sparse_triplets (sparse (gpuArray (a)));
  [k, l, w] = sparse_triplets (sparse (gpuArray (b)));
  c = sparse_from_triplets ((k + rows (b) * (i' - 1))(:), (l + columns (b) * (j' - 1))(:), (w .* v.')(:),
                            size (a) .* size (b));
endfunction
