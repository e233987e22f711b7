## -*- texinfo -*-
## @deftypefn  {} {@var{x} =} pagemldivide (@var{a}, @var{b})
## @deftypefnx {} {@var{x} =} pagemldivide (@var{a}, @var{transpose_a}, @var{b})
## @deftypefnx {} {[@var{x}, @var{rcond}] =} pagemldivide (@dots{})
## Solve @code{@var{a} * @var{x} = @var{b}} for each page.
##
## Dimensions past the second broadcast.  The option is @qcode{"none"},
## @qcode{"transpose"} or @qcode{"ctranspose"}.  Asking for each page's
## reciprocal condition number turns off the warning about singular ones.
##
## @example
## x = pagemldivide (gpuArray (rand (3, 3, 100)), rand (3, 1));
## @end example
## @seealso{pagemrdivide, pageinv, pagefun}
## @end deftypefn

function varargout = pagemldivide (varargin)
  if (nargin < 2 || nargin > 3)
    print_usage ();
  endif
  [varargout{1:max (nargout, 1)}] = divide_pages ("pagemldivide", @mldivide, varargin([1, end]), 1, varargin(2:end-1));
endfunction

%!test
%! a = cat (3, [2, 1i; 0, 4], [1, 0; 0, 8]);
%! [x, condition] = pagemldivide (gpuArray (a), "ctranspose", [2; 8]);
%! assert (gather (x), cat (3, [1; 2 + 0.25i], [2; 1]), eps);
%! assert (gather (condition(2)), 0.125);
%! assert (pagemldivide (a, "ctranspose", [2; 8]), gather (x), eps);

%!error <an option must be one of "none"> pagemldivide (1, "T", 1)
%!error <full and floating-point> pagemldivide (1, int8 (1))
