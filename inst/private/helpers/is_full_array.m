## Whether X is a gpuArray, or could become one, and has elements.

function tf = is_full_array (x)
  tf = (isnumeric (x) || islogical (x)) && ! issparse (x) && ! isempty (x);
endfunction
