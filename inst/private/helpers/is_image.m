## Whether X is a real array that is a gpuArray, or could become one.

function tf = is_image (x)
  tf = is_full_array (x) && isreal (x);
endfunction
