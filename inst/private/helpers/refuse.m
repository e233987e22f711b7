## Raise the error for bad arguments, in a function that has no host version to raise it.

function refuse (name, template, varargin)
  error ("cuda:invalid-input", ["%s: ", template], name, varargin{:});
endfunction
