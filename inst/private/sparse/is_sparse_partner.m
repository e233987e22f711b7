## Whether X can meet a sparse matrix.

function tf = is_sparse_partner (x)
  tf = ismatrix (x) && any (strcmp (underlyingType (x), {"double", "logical"}));
endfunction
