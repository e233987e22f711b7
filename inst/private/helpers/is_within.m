## Whether X holds subscripts, and none is past LIMIT.

function tf = is_within (x, limit)
  tf = is_full_array (x) && __cuda__ ("largest_subscript", x, min (limit, flintmax ())) <= limit;
endfunction
