function tf = issorted (x, varargin)
  modes = {"ascend", "descend", "either"};
  mode = [varargin, modes]{1};
  if (nargin == 2 && strcmp (mode, "rows") && is_full_array (x) && ismatrix (x))
    tf = issorted (nthargout (2, @sortrows, x));
    return;
  elseif (nargin > 2 || ! is_full_array (x) || ! isvector (x) || ! any (strcmp (mode, modes)))
    decline ();
  endif
  [before, after] = deal (__cuda__ ("ordered_as", x(1:end-1), x), __cuda__ ("ordered_as", x(2:end), x));
  tf = ((! strcmp (mode, "descend") && is_in_order (before, after))
        || (! strcmp (mode, "ascend") && is_in_order (after, before)));
endfunction

function tf = is_in_order (low, high)
  tf = gather (all (isnan (high) | (low <= high & ! isnan (low))));
endfunction
