## -*- texinfo -*-
## @deftypefn {} {} mustBeUnderlyingType (@var{x}, @var{names})
## Raise an error unless the elements of @var{x} are of one of the classes
## @var{names}, a string or a cell array of strings.
##
## @example
## mustBeUnderlyingType (gpuArray (1), @{"single", "double"@})
## @end example
## @seealso{underlyingType, isUnderlyingType}
## @end deftypefn

function mustBeUnderlyingType (x, names)
  if (nargin != 2)
    print_usage ();
  elseif (! ischar (names) && ! iscellstr (names))
    error ("cuda:invalid-input", "mustBeUnderlyingType: NAMES must be strings");
  elseif (! any (strcmp (underlyingType (x), names)))
    error ("cuda:invalid-input", "mustBeUnderlyingType: the elements must be %s, not %s",
           strjoin (cellstr (names), " or "), underlyingType (x));
  endif
endfunction

%!test mustBeUnderlyingType (gpuArray (1), {"single", "double"});

%!error <must be int8 or single, not double> mustBeUnderlyingType (gpuArray (1), {"int8", "single"})
%!error <NAMES must be strings> mustBeUnderlyingType (1, 2)
