function [sorted, order] = sortrows (x, varargin)
  keys = gather ([varargin, {1:columns(x)}]{1});
  if (nargin > 2 || ! is_full_array (x) || ! ismatrix (x) || ! isnumeric (keys) || ! isreal (keys)
      || isempty (keys) || ! are_dimensions (abs (keys)) || max (abs (keys)) > columns (x))
    decline ();
  endif
  x = gpuArray (x);
  ## With keys in both directions, Octave takes each column by itself.
  is_one_way = all (keys > 0) || all (keys < 0);
  whole = x;
  if (iscomplex (x) && nargin > 1)
    whole = x(:, abs (keys));
  endif
  order = ":";
  for key = keys(end:-1:1)(:)'
    column = x(order, abs (key));
    if (is_one_way)
      column = __cuda__ ("ordered_as", column, whole);
    endif
    [~, moves] = sort (column, merge (key < 0, "descend", "ascend"));
    if (ischar (order))
      order = moves;
    else
      order = order(moves);
    endif
  endfor
  sorted = x(order, :);
endfunction
