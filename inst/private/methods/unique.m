## Octave's own code runs on the device, but would lose the class of an empty array.
function varargout = unique (x, varargin)
  if (nargin == 1 && nargout <= 1 && ! isempty ((labels = __cuda__ ("counted_unique", x))))
    varargout = {labels};
  elseif (isempty (x))
    decline ();
  else
    [varargout{1:nargout}] = builtin ("unique", x, varargin{:});
  endif
endfunction
