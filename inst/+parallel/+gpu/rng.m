## -*- texinfo -*-
## @deftypefn {} {@var{settings} =} parallel.gpu.rng (@dots{})
## Query or set the generator of random gpuArrays.  This is the older name of
## @code{gpurng}.
##
## @example
## parallel.gpu.rng (7);
## @end example
## @seealso{gpurng}
## @end deftypefn

function varargout = rng (varargin)
  [varargout{1:nargout}] = gpurng (varargin{:});
endfunction

%!test
%! parallel.gpu.rng (7);
%! settings = parallel.gpu.rng ();
%! assert (settings.Seed, uint64 (7));
