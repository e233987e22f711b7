function varargout = gradient (x, varargin)
  if (is_full_array (x))
    x = gpuArray (x);
  elseif (! is_function_handle (x))
    decline ();
  endif
  [varargout{1:max (nargout, 1)}] = builtin ("gradient", x, varargin{:});
endfunction
