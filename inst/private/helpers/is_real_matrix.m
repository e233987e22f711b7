## Whether X is a real floating-point matrix that is a gpuArray, or could become one.

function tf = is_real_matrix (x)
  tf = is_float_matrix (x) && isreal (x);
endfunction
