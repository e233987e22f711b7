## -*- texinfo -*-
## @deftypefn  {} {@var{x} =} gather (@var{g})
## @deftypefnx {} {[@var{x1}, @var{x2}, @dots{}] =} gather (@var{g1}, @var{g2}, @dots{})
## Copy gpuArrays to the host.  Any other value is returned as it is.
##
## @example
## @group
## [a, b] = gather (gpuArray (1:3) + 1, "text")
##   @result{} a = 2 3 4
##   @result{} b = text
## @end group
## @end example
## @seealso{gpuArray}
## @end deftypefn

function varargout = gather (varargin)
  [varargout{1:max (nargout, 1)}] = __cuda__ ("gather", varargin{:});
endfunction

%!demo
%! ## One call can fetch several arrays.
%! [largest, place] = max (gpuArray ([3, 9, 4]));
%! [largest, place] = gather (largest, place)

%!test
%! [a, b, c] = gather (gpuArray (single (1:3)), "text", gpuArray (true));
%! assert ({a, b, c}, {single(1:3), "text", true});
%!assert (gather ({1, 2}), {1, 2})
%!assert (isreal (gather (complex (gpuArray ([1, 2])))))

%!error <one input for each output> gather ()
%!error <one input for each output> [a, b] = gather (1)
