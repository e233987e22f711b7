## Whether X is stored as a diagonal matrix, on the device or the host.
function tf = is_diagonal (x)
  tf = ! isempty (strfind (typeinfo (x), "diagonal"));
endfunction
