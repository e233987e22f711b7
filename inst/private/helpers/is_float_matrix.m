## Whether the device's factorizations take X.

function tf = is_float_matrix (x)
  tf = is_full_array (x) && isfloat (x) && ismatrix (x);
endfunction
