## Whether X is one finite whole number.

function tf = is_whole (x)
  tf = isnumeric (x) && isreal (x) && isscalar (x) && isfinite (x) && x == fix (x);
endfunction
