## Octave's own code runs on the device, but would lose the class of an empty array.
function varargout = unique (x, varargin)
  if (nargin == 1 && nargout <= 1 && ! isempty ((counts = count_labels (x))))
    varargout = {feval(underlyingType (x), reshape (find (counts), merge (isrow (x), {1, []}, {[], 1}){:}))};
  elseif (isempty (x))
    [varargout{1:nargout}] = __cuda__ ("on_host", "unique", x, varargin{:});
  else
    [varargout{1:nargout}] = builtin ("unique", x, varargin{:});
  endif
endfunction
