function s = sparse (varargin)
  x = varargin{1};
  has_mode = any (strcmp (varargin{end}, {"sum", "summation", "unique"}));
  if (nargin == 1 && issparse (x))
    s = x;
  elseif (nargin == 1 && is_diagonal (x))
    k = gpuArray.colon (1, min (size (x)))';
    s = sparse_from_sorted (k, k, double (diagonal_of (x)), size (x));
  elseif (nargin == 1 && is_full_array (x) && ismatrix (x) && ! isinteger (x))
    [i, j, v] = find (x);
    s = sparse_from_sorted (i(:), j(:), as_element (v(:)), size (x));
  elseif (nargin == 2 && is_whole (x) && is_whole (varargin{2}))
    s = gpuArray (sparse (gather (x), gather (varargin{2})));
  elseif (! isempty (dims = size_of_triplets (varargin{1:end - has_mode})))
    s = assemble (varargin{1:3}, dims, strcmp (varargin{end}, "unique"));
  else
    decline ();
  endif
endfunction

## Empty unless the device takes these arguments.
function dims = size_of_triplets (varargin)
  dims = [];
  if (! any (nargin == [3, 5, 6]) || ! all (cellfun (@is_full_array, varargin))
      || ! all (cellfun (@is_whole, varargin(4:end))) || isinteger (varargin{3}))
    return;
  endif
  counts = cellfun (@numel, varargin(1:3));
  needed = cellfun (@(x) __cuda__ ("largest_subscript", x), varargin(1:2));
  given = cellfun (@(x) double (gather (x)), [num2cell(needed), varargin(4:min (5, end))](end - 1:end));
  if (all (counts == 1 | counts == max (counts)) && all (isfinite (needed) & needed <= given))
    dims = given;
  endif
endfunction

function v = as_element (v)
  if (! islogical (v))
    v = double (v);
  endif
endfunction

function s = assemble (i, j, v, dims, last_wins)
  parts = cellfun (@(x) {gpuArray(x)(:)}, {double(i), double(j), as_element(v)});
  count = max (cellfun (@numel, parts));
  for k = find (cellfun (@numel, parts) < count)
    parts{k} = repmat (parts{k}, count, 1);
  endfor
  s = sparse_from_triplets (parts{:}, dims, last_wins);
endfunction
