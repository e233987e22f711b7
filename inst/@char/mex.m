## -*- texinfo -*-
## @deftypefn  {} {} mex [@var{options}] @var{file} @dots{}
## @deftypefnx {} {@var{status} =} mex (@dots{})
## @deftypefnx {} {} mex -setup [@var{language}]
## @deftypefnx {} {} mex -setup:@var{optionsfile}
## @deftypefnx {} {@var{compilers} =} mex.getCompilerConfigurations (@var{language})
## Build with Octave's own @code{mex}, or with @code{mexcuda} if the line has
## CUDA code or options that only MATLAB knows.
##
## @option{-setup} shows the compilers.  With an XML options file, it makes
## @code{mex} use that file for sources of the file's language, until Octave
## exits or @code{mex -setup @var{language}} is given.
##
## @example
## @group
## mex -largeArrayDims square.cu
## mex -outdir private solve.c -lmwlapack
## @end group
## @end example
## @seealso{mexcuda}
## @end deftypefn

## As a method of char, this extends Octave's function and does not shadow it.
function varargout = mex (varargin)
  [varargout{1:nargout}] = __gpu_mex__ (varargin{:});
endfunction

%!error <mexcuda: there is no file 'absent.cu'> mex -largeArrayDims absent.cu
%!warning <there is no file> assert (mex ("absent.cu"), 1);
%!assert (evalc ("mex -p API_VERSION"), evalc ('builtin ("mex", "-p", "API_VERSION")'))
