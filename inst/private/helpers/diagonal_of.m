## The elements of a diagonal matrix, as a column on the device.
function d = diagonal_of (x)
  if (isvector (x))
    d = gpuArray (x(1));
  else
    d = gpuArray (diag (x));
  endif
endfunction
