function varargout = ismember (varargin)
  if (nargin >= 2 && is_full_array (varargin{1}) && is_full_array (varargin{2}))
    [varargout{1:max (nargout, 1)}] = builtin ("ismember", gpuArray (varargin{1}),
                                               gpuArray (varargin{2}), varargin{3:end});
  else
    decline ();
  endif
endfunction
