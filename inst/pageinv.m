## -*- texinfo -*-
## @deftypefn  {} {@var{y} =} pageinv (@var{x})
## @deftypefnx {} {[@var{y}, @var{rcond}] =} pageinv (@var{x})
## Invert each page of @var{x}.
##
## Asking for each page's reciprocal condition number turns off the warning
## about singular ones.
##
## @example
## y = pageinv (gpuArray (rand (3, 3, 100)));
## @end example
## @seealso{pagemldivide, pagefun}
## @end deftypefn

function varargout = pageinv (x)
  if (nargin != 1)
    print_usage ();
  endif
  page_options ("pageinv", x, {}, {});
  [varargout{1:max (nargout, 1)}] = pagefun (@inv, x);
endfunction

%!test
%! [y, condition] = pageinv (gpuArray (cat (3, [2, 0; 0, 4], [1, 1; 1, 1])));
%! assert (gather (y), cat (3, [0.5, 0; 0, 0.25], Inf (2)));
%! assert (gather (condition), cat (3, 0.5, 0));
%!warning <singular> pageinv (gpuArray (cat (3, eye (2), ones (2))));

%!error <square> pageinv (gpuArray (ones (2, 3, 2)))
