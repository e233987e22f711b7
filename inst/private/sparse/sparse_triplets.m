## The rows, columns and values of a sparse gpuArray's elements, in Octave's order.

function [i, j, v] = sparse_triplets (a)
  [starts, i, v] = __cuda__ ("sparse_parts", a);
  i += 1;
  j = i;
  if (! isempty (i))
    j = lookup (starts, gpuArray.colon (0, numel (i) - 1)');
  endif
endfunction
