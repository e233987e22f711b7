function c = kron (varargin)
  if (nargin < 2 || ! all (cellfun (@(x) is_full_array (x) && ismatrix (x), varargin)))
    decline ();
  elseif (all (cellfun (@(x) is_diagonal (x) && issquare (x), varargin)))
    c = diag (kron (cellfun (@(x) {diagonal_of(x)}, varargin){:}));
  else
    c = gpuArray (varargin{1});
    for k = 2:nargin
      c = kron (full (c), varargin{k});
    endfor
  endif
endfunction
