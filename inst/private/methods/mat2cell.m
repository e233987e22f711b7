function c = mat2cell (x, varargin)
  lengths = __cuda__ ("gather_nested", varargin);
  is_list = @(n) isnumeric (n) && isreal (n) && isvector (n) && all (n >= 0 & n == fix (n));
  if (nargin <= ndims (x) - ismatrix (x) || ! is_full_array (x) || ! all (cellfun (is_list, lengths))
      || ! isequal (cellfun (@sum, lengths), size (x, 1:numel (lengths))))
    decline ();
  elseif (! isgpuarray (x))
    c = mat2cell (x, lengths{:});
  else
    ranges = cellfun (@(n) {arrayfun(@(last, k) {last-k+1:last}, cumsum (double (n)), double (n))}, lengths);
    c = cell ([cellfun(@numel, lengths), 1]);
    subscripts = repmat ({":"}, 1, ndims (x));
    for k = 1:numel (c)
      [place{1:numel (lengths)}] = ind2sub (size (c), k);
      subscripts(1:numel (lengths)) = cellfun (@(list, i) list(i), ranges, place);
      c{k} = x(subscripts{:});
    endfor
  endif
endfunction
