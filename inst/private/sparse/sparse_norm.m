## {norm (A, P)} of a sparse gpuArray, or {} if the device has no version for P.

function results = sparse_norm (a, p)
  results = {};
  if (strcmp (p, "fro"))
    results = {norm(nonzeros (a))};
  elseif (isvector (a))
    results = {norm(full (a), p)};
  elseif (isequal (p, 1) || isequal (p, Inf) || strcmp (p, "inf"))
    results = {norm(full (sum (abs (a), 2 - isequal (p, 1))), Inf)};
  endif
endfunction
