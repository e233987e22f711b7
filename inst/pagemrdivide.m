## -*- texinfo -*-
## @deftypefn  {} {@var{x} =} pagemrdivide (@var{b}, @var{a})
## @deftypefnx {} {@var{x} =} pagemrdivide (@var{b}, @var{a}, @var{transpose_a})
## @deftypefnx {} {[@var{x}, @var{rcond}] =} pagemrdivide (@dots{})
## Solve @code{@var{x} * @var{a} = @var{b}} for each page.
##
## The option and the second output are those of @code{pagemldivide}.
##
## @example
## x = pagemrdivide (rand (1, 3), gpuArray (rand (3, 3, 100)));
## @end example
## @seealso{pagemldivide, pageinv, pagefun}
## @end deftypefn

function varargout = pagemrdivide (b, a, varargin)
  if (nargin < 2 || nargin > 3)
    print_usage ();
  endif
  [varargout{1:max (nargout, 1)}] = divide_pages ("pagemrdivide", @mrdivide, {b, a}, 2, varargin);
endfunction

%!assert (gather (pagemrdivide ([2, 8], gpuArray (cat (3, [2, 0; 4, 4], eye (2))), "transpose")),
%!        cat (3, [1, 1], [2, 8]))

%!error <nonconformant> pagemrdivide (gpuArray (ones (1, 3, 2)), eye (2))
