## {A(SUBSCRIPT)} of a sparse gpuArray, or {} if the device has no version for that subscript.

function results = sparse_elements (a, subscript)
  results = {};
  if (strcmp (subscript, ":"))
    results = {sparse_reshape(a, {[], 1})};
    return;
  elseif (islogical (subscript) && size_equal (a, subscript))
    subscript = find (subscript);
  endif
  if (isnumeric (subscript) && ! issparse (subscript) && ismatrix (subscript) && ! isempty (subscript)
      && __cuda__ ("largest_subscript", subscript, min (prod (size (a)), flintmax ())) <= prod (size (a)))
    [i, j] = ind2sub (size (a), gpuArray (subscript)(:));
    x = sparse_at (a, i, j);
    if (isvector (a) && ! isscalar (a) && isvector (subscript))
      results = {sparse(merge (isrow (a), x.', x))};
    else
      results = {sparse(reshape (x, size (subscript)))};
    endif
  endif
endfunction
