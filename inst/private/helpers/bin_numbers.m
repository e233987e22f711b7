## The bin of each element of X, or 0.  A bin holds its left edge, and the last one both; with
## HOLDS_RIGHT, its right edge, and the first one both.

function bins = bin_numbers (name, x, edges, holds_right = false)
  if (! ((isnumeric (x) || islogical (x)) && isreal (x) && ! issparse (x)))
    refuse (name, "X must be a full real array");
  elseif (! (isnumeric (edges) && isreal (edges) && isvector (edges) && numel (edges) > 1
             && all (edges(1:end-1) <= edges(2:end))))
    refuse (name, "EDGES must be a real vector of two or more numbers that never fall");
  endif
  [x, edges] = deal (double (gpuArray (x)), double (edges(:)));
  if (holds_right)
    bins = numel (edges) - lookup (-flipud (edges), -x, "lr");
  else
    bins = lookup (edges, x, "lr");
  endif
  bins = choose (x >= edges(1) & x <= edges(end), bins, 0);
endfunction
