## Octave's own NAME, whatever the user's path holds.

function varargout = octaves_own (name, varargin)
  [varargout{1:max (nargout, 1)}] = builtin (name, varargin{:});
endfunction
