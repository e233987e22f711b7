## Element (I, J) of a diagonal lies in row J of B, or in row I for a wide matrix.

function varargout = spdiags (varargin)
  a = varargin{1};
  varargout = {};
  if (nargin <= 2 && is_matrix (a) && all (cellfun (@are_offsets, varargin(2:end))))
    [varargout{1:2}] = extract (varargin{:});
  elseif (nargin == 3 && is_matrix (varargin{3}))
    varargout = {builtin("spdiags", varargin{:})};
  elseif (nargin == 4 && is_matrix (a) && are_offsets (varargin{2}) && numel (varargin{2}) == columns (a)
          && all (cellfun (@(n) is_whole (n) && n > 0, varargin(3:4))))
    varargout = {assemble(gpuArray (full (a)), cellfun (@(x) {double(gather (x)(:)')}, varargin(2:4)){:})};
  else
    decline ();
  endif
endfunction

function tf = is_matrix (a)
  tf = (isfloat (a) || islogical (a)) && ismatrix (a) && ! isempty (a);
endfunction

function tf = are_offsets (d)
  tf = is_full_array (d) && isreal (d) && isvector (d) && all (d == fix (d));
endfunction

function [b, d] = extract (a, d)
  [i, j, v] = find (gpuArray (a));
  [i, j, v] = deal (i(:), j(:), double (v(:)));
  if (nargin < 2)
    d = unique (j - i);
  endif
  ## An offset may be asked for more than once.
  [offsets, ~, places] = unique (gpuArray (d(:)));
  b = zeros (min (size (a)), numel (offsets), "gpuArray");
  if (! isempty (v))
    column = lookup (offsets, j - i, "m");
    is_wanted = column > 0;
    b((merge (rows (a) < columns (a), i, j) + rows (b) * (column - 1))(is_wanted)) = v(is_wanted);
    b = b(:, places);
  endif
endfunction

function a = assemble (b, d, m, n)
  j = gpuArray.colon (1, rows (b))' + merge (m < n, d, 0 * d);
  i = j - d;
  b(min (i, j) < 1 | i > m | j > n) = false;
  a = sparse (min (max (i, 1), m), min (max (j, 1), n), b, m, n);
endfunction
