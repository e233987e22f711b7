## Octave's own code takes the results' class from class (x), which here says only "gpuArray".

function varargout = gradient (x, varargin)
  if (is_function_handle (x))
    [varargout{1:max (nargout, 1)}] = builtin ("gradient", x, varargin{:});
    return;
  elseif (! is_full_array (x))
    [varargout{1:max (nargout, 1)}] = __cuda__ ("on_host", "gradient", x, varargin{:});
    return;
  endif
  [varargout{1:max (nargout, 1)}] = builtin ("gradient", gpuArray (x), varargin{:});
  if (! strcmp (underlyingType (x), "double"))
    varargout = cellfun (@(d) {cast(d, underlyingType (x))}, varargout);
  endif
endfunction
