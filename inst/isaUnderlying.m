## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isaUnderlying (@var{x}, @var{name})
## Return true if the elements of @var{x} are of the class @var{name}.  This is
## the older name of @code{isUnderlyingType}.
##
## @example
## @group
## isaUnderlying (gpuArray (int8 (1)), "int8")
##   @result{} 1
## @end group
## @end example
## @seealso{isUnderlyingType}
## @end deftypefn

function tf = isaUnderlying (x, name)
  if (nargin != 2)
    print_usage ();
  endif
  tf = isUnderlyingType (x, name);
endfunction

%!assert (cellfun (@(name) isaUnderlying (gpuArray (int8 (1)), name), {"int8", "double"}), [true, false])

%!error <Invalid call to isaUnderlying> isaUnderlying (1)
