function y = nth_element (varargin)
  [x, n] = [varargin, {[]}]{1:2};
  dim = line_dimension (x, varargin(3:end));
  n = gather (n);
  if (is_full_array (x) && dim > 0 && is_run (n) && max (n) <= size (x, dim))
    y = along (sort (gpuArray (x), dim), dim, n);
  else
    decline ();
  endif
endfunction

function tf = is_run (n)
  tf = are_dimensions (n) && ! isempty (n) && any (all (diff (double (n(:)), 1, 1) == [1, -1], 1));
endfunction
