## Run Octave's own NAME on the device.  It makes arrays of class (x), which here says only
## "gpuArray", so the first result's class is restored from the first two arguments.

function varargout = keeping_single (name, varargin)
  [varargout{1:nargout}] = builtin (name, varargin{:});
  if (any (cellfun (@(x) strcmp (underlyingType (x), "single"), varargin(1:min (2, end)))))
    varargout{1} = single (varargout{1});
  endif
  varargout{1} = gpuArray (varargout{1});
endfunction
