## {cat (DIM, PIECES{:})}, where some are sparse, or {} if the device has no version for them.
## With both dimensions in DIM, the pieces go down the diagonal.

function results = sparse_join (dim, pieces)
  results = {};
  if (! all (cellfun (@is_sparse_partner, pieces)))
    return;
  endif
  is_logical = all (cellfun (@islogical, pieces));
  pieces = pieces(cellfun (@(x) any (size (x)), pieces));
  sizes = cell2mat (cellfun (@(x) {size(x)}, pieces(:)));
  if (isempty (pieces) || (isscalar (dim) && any (sizes(:, 3 - dim) != sizes(1, 3 - dim))))
    return;
  endif
  dims = sizes(1, :);
  dims(dim) = 0;
  for k = 1:numel (pieces)
    [parts{k, 1:3}] = sparse_triplets (sparse (gpuArray (pieces{k})));
    for each = dim
      parts{k, each} += dims(each);
    endfor
    dims(dim) += sizes(k, dim);
  endfor
  v = cast (vertcat (parts{:, 3}), merge (is_logical, "logical", "double"));
  assemble = merge (isequal (dim, 1), @sparse_from_triplets, @sparse_from_sorted);
  results = {assemble(vertcat (parts{:, 1}), vertcat (parts{:, 2}), v, dims)};
endfunction
