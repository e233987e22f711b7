## The subscripts of the box of size EXTENTS that starts after SKIPPED elements of each dimension.

function subscripts = box_of (skipped, extents)
  subscripts = cell (size (extents));
  for dim = 1:numel (extents)
    subscripts{dim} = skipped(dim) + (1:extents(dim));
  endfor
endfunction
