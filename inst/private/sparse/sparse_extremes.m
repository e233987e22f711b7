## {NAME (A, [], DIM)} for min or max of a real sparse gpuArray, or {} if it holds NaN or nothing.

function results = sparse_extremes (name, a, dim)
  results = {};
  [places{1:2}, v] = sparse_triplets (a);
  if (! isempty (v) && ! any (isnan (v)))
    dims = size (a);
    dims(dim) = 1;
    best = accumarray (places{3 - dim}, v, dims, str2func (name), NaN);
    has_zero = accumarray (places{3 - dim}, 1, dims) < size (a, dim);
    results = {sparse(merge (has_zero, feval (name, best, 0), best))};
  endif
endfunction
