## {NAME (A, B)} for a comparison, a logical operator or another function that keeps a sparse operand
## sparse, or {} if the sizes do not suit.

function results = sparse_elementwise (name, a, b)
  results = {};
  if (! (size_equal (a, b) || isscalar (a) || isscalar (b)) || isempty (a) || isempty (b))
    return;
  endif
  [x, y] = deal (background (a), background (b));
  if (isempty (x) || isempty (y) || (isscalar (a) && isscalar (b)) || feval (name, x, y) != 0)
    ## Nothing says that the result has few elements.
    results = {sparse(feval (name, full (a), full (b)))};
    return;
  elseif (isscalar (a))
    [i, j, y] = sparse_triplets (b);
  elseif (isscalar (b))
    [i, j, x] = sparse_triplets (a);
  else
    [i, j] = sparse_triplets (spones (a) + spones (b));
    [x, y] = deal (sparse_at (a, i, j), sparse_at (b, i, j));
  endif
  results = {sparse_from_sorted(i, j, feval (name, x, y), size ({a, b}{1 + isscalar(a)}))};
endfunction

## The value of X wherever nothing is stored, or [] for a full matrix.
function value = background (x)
  value = [];
  if (isscalar (x))
    value = gpuArray (full (x));
  elseif (issparse (x))
    value = zeros (1, underlyingType (x), "gpuArray");
  endif
endfunction
