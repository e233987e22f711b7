## -*- texinfo -*-
## @deftypefn  {} {@var{tf} =} parallel.gpu.enableCUDAForwardCompatibility ()
## @deftypefnx {} {} parallel.gpu.enableCUDAForwardCompatibility (@var{tf})
## Return true: a card that is newer than the toolkit is always used, through
## PTX.  Scripts written for MATLAB may ask for that, and it cannot be turned off.
##
## @example
## parallel.gpu.enableCUDAForwardCompatibility (true);
## @end example
## @seealso{gpuDevice}
## @end deftypefn

function varargout = enableCUDAForwardCompatibility (tf)
  if (nargin > 0 && ! (isscalar (tf) && (islogical (tf) || isnumeric (tf))))
    error ("cuda:invalid-input", "enableCUDAForwardCompatibility: TF must be true or false");
  endif
  varargout = repmat ({true}, 1, nargin == 0 || nargout > 0);
endfunction

%!assert (parallel.gpu.enableCUDAForwardCompatibility ())
%!assert (evalc ("parallel.gpu.enableCUDAForwardCompatibility (1)"), "")

%!error <TF must be true or false> parallel.gpu.enableCUDAForwardCompatibility ("on")
