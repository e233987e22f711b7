## Octave's own code runs on the device, but would lose the class of an empty array.
function varargout = unique (x, varargin)
  if (isempty (x))
    decline ();
  else
    [varargout{1:nargout}] = builtin ("unique", x, varargin{:});
  endif
endfunction
