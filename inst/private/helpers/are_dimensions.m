## Whether DIMS, on the host, is the size of an array that has elements.

function tf = are_dimensions (dims)
  tf = isnumeric (dims) && isreal (dims) && isvector (dims) && all (dims >= 1 & dims == fix (dims));
endfunction
