function c = kron (varargin)
  if (nargin < 2 || ! all (cellfun (@(x) is_full_array (x) && ismatrix (x), varargin)))
    decline ();
  endif
  if (all (cellfun (@(x) is_diagonal (x) && issquare (x), varargin)))
    c = diag (kron (cellfun (@(x) {diagonal_of(x)}, varargin){:}));
    return;
  endif
  c = as_float (varargin{1});
  for k = 2:nargin
    b = as_float (varargin{k});
    blocks = reshape (c, 1, rows (c), 1, []) .* reshape (b, rows (b), 1, []);
    c = reshape (blocks, size (c) .* size (b));
  endfor
endfunction

function x = as_float (x)
  x = gpuArray (x);
  if (! isfloat (x))
    x = double (x);
  endif
endfunction
