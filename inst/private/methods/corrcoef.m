## Octave's own code takes the columns a pair at a time.

function varargout = corrcoef (x, varargin)
  if (nargin == 2 && isnumeric (varargin{1}) && size_equal (x, varargin{1}) && numel (x) > 1)
    [x, varargin] = deal ([x(:), varargin{1}(:)], {});
  endif
  if (nargout <= 1 && isempty (varargin) && is_float_matrix (x) && ! isvector (x) && isreal (x))
    r = double (corr (x));
    if (all (isfinite (r(:))))
      r(1:rows (r) + 1:end) = 1;
      varargout = {r};
      return;
    endif
  endif
  decline ();
endfunction
