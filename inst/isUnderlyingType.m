## -*- texinfo -*-
## @deftypefn {} {@var{tf} =} isUnderlyingType (@var{x}, @var{name})
## Return true if the elements of @var{x} are of the class @var{name}.
##
## @example
## @group
## isUnderlyingType (gpuArray (single (1)), "single")
##   @result{} 1
## @end group
## @end example
## @seealso{underlyingType, mustBeUnderlyingType}
## @end deftypefn

function tf = isUnderlyingType (x, name)
  if (nargin != 2)
    print_usage ();
  elseif (! ischar (name))
    error ("cuda:invalid-input", "isUnderlyingType: NAME must be a string");
  endif
  tf = strcmp (underlyingType (x), name);
endfunction

%!assert (isUnderlyingType (gpuArray (single (1)), "single"))
%!assert (isUnderlyingType (1, "double"))
%!assert (! isUnderlyingType (gpuArray (1), "gpuArray"))

%!error <NAME must be a string> isUnderlyingType (1, 2)
