## In an array of size DIMS, the element K along dimension DIM of each line has the linear index
## OFFSETS + STRIDE * K.

function [offsets, stride] = line_offsets (dims, dim)
  stride = prod (dims(1:dim-1));
  pages = stride * dims(dim) * gpuArray.colon (0, prod (dims(dim+1:end)) - 1);
  dims(dim) = 1;
  offsets = reshape (gpuArray.colon (1 - stride, 0)' + pages, dims);
endfunction
