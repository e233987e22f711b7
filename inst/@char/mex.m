## -*- texinfo -*-
## @deftypefn  {} {} mex [@var{options}] @var{file} @dots{}
## @deftypefnx {} {@var{status} =} mex (@dots{})
## Build with @code{mexcuda} if a file is CUDA source, and otherwise with
## Octave's own @code{mex}.
##
## @example
## mex -largeArrayDims square.cu
## @end example
## @seealso{mexcuda}
## @end deftypefn

## As a method of char, this extends Octave's function and does not shadow it.
function varargout = mex (varargin)

  is_cuda = @(word) ischar (word) && numel (word) > 3 && word(1) != "-" ...
                    && strcmpi (word(end-2:end), ".cu");
  if (! any (cellfun (is_cuda, varargin)))
    [varargout{1:nargout}] = builtin ("mex", varargin{:});
  elseif (nargout == 0)
    mexcuda (varargin{:});
  else
    try
      mexcuda (varargin{:});
      varargout = {0};
    catch failure
      warning (failure.identifier, "%s", failure.message);
      varargout = {1};
    end_try_catch
  endif

endfunction

%!error <mexcuda: there is no file 'absent.cu'> mex -largeArrayDims absent.cu
%!warning <there is no file> assert (mex ("absent.cu"), 1);
%!assert (evalc ("mex -p API_VERSION"), evalc ('builtin ("mex", "-p", "API_VERSION")'))
