## The dimension that a function of X works along, given the cell of its optional argument; or 0
## if that is no dimension that a gpuArray can have.

function dim = line_dimension (x, given)
  dim = 0;
  if (isempty (given))
    dim = max ([1, find(size (x) != 1, 1)]);
  elseif (isscalar (given) && is_whole (given{1}) && given{1} >= 1 && given{1} <= 16)
    dim = double (gather (given{1}));
  endif
endfunction
