## -*- texinfo -*-
## @deftypefn  {} {@var{z} =} pagemtimes (@var{x}, @var{y})
## @deftypefnx {} {@var{z} =} pagemtimes (@var{x}, @var{transpose_x}, @var{y}, @var{transpose_y})
## Multiply each page of @var{x} by the matching page of @var{y}.
##
## Dimensions past the second broadcast.  Each option is @qcode{"none"},
## @qcode{"transpose"} or @qcode{"ctranspose"}.  The product runs on the device
## if either array is a gpuArray.
##
## @example
## z = pagemtimes (gpuArray (rand (3, 4, 100)), rand (4, 2));
## @end example
## @seealso{pagefun, gpu_tf32}
## @end deftypefn

function z = pagemtimes (varargin)
  if (nargin != 2 && nargin != 4)
    print_usage ();
  endif
  z = __cuda__ ("batched_pages", "mtimes", 1, varargin{:});
  if (! isempty (z) && (nargin == 2 || ischar (varargin{4})))
    z = z{1};
    return;
  elseif (nargin == 2)
    [x, transpose_x, y, transpose_y] = deal (varargin{1}, "none", varargin{2}, "none");
  else
    [x, transpose_x, y, transpose_y] = varargin{:};
  endif
  extents = page_extents ("pagemtimes", {x, y});
  [x, is_x_adjoint, x_size] = operand (x, transpose_x);
  [y, is_y_adjoint, y_size] = operand (y, transpose_y);
  dims = [x_size(1), y_size(2), extents];
  has_scalar = all (x_size == 1) || all (y_size == 1);
  if (x_size(2) != y_size(1) && ! has_scalar)
    error ("Octave:nonconformant-args",
           "pagemtimes: nonconformant pages (op1 is %dx%d, op2 is %dx%d)", x_size, y_size);
  elseif (has_scalar)
    z = adjoint_if (is_x_adjoint, x) .* adjoint_if (is_y_adjoint, y);
  elseif (isempty (x) || isempty (y))
    z = zeros (dims, "like", x([]) + y([]));
  else
    z = blkmm (spread_pages (adjoint_if (is_x_adjoint, x), extents),
               spread_pages (adjoint_if (is_y_adjoint, y), extents));
  endif
endfunction

function [x, is_adjoint, page_size] = operand (x, option)
  if (! isfloat (x) || issparse (x))
    error ("cuda:invalid-input", "pagemtimes: X and Y must be full floating-point arrays");
  elseif (! any (strcmp (option, {"none", "transpose", "ctranspose"})))
    error ("cuda:invalid-input", 'pagemtimes: an option must be "none", "transpose" or "ctranspose"');
  elseif (strcmp (option, "transpose") && iscomplex (x))
    x = conj (x);
  endif
  is_adjoint = ! strcmp (option, "none");
  page_size = size (x, [1 + is_adjoint, 2 - is_adjoint]);
endfunction

function x = adjoint_if (is_adjoint, x)
  if (is_adjoint)
    x = conj (permute (x, [2, 1, 3:ndims(x)]));
  endif
endfunction

%!demo
%! ## Turn one point by a quarter and by a half of a circle.
%! turns = gpuArray (cat (3, [0, -1; 1, 0], [-1, 0; 0, -1]));
%! points = squeeze (gather (pagemtimes (turns, [2; 1])))

%!test
%! x = reshape (1:24, 2, 3, 4) + 2i;
%! y = reshape (1:12, 2, 2, 1, 3);
%! z = gather (pagemtimes (gpuArray (x), "ctranspose", y, "none"));
%! assert (size (z), [3, 2, 4, 3]);
%! assert (z(:, :, 3, 2), x(:, :, 3)' * y(:, :, 1, 2));
%! assert (pagemtimes (x, "ctranspose", y, "none"), z);
%! z = gather (pagemtimes (x(:, :, 1), "none", gpuArray (x), "transpose"));
%! assert (z(:, :, 4), x(:, :, 1) * x(:, :, 4).');
%!assert (gather (pagemtimes (gpuArray (cat (3, 2, 3)), [1, 2])), cat (3, [2, 4], [3, 6]))
%!assert (gather (pagemtimes (gpuArray (ones (2, 0, 2)), ones (0, 3))), zeros (2, 3, 2))

%!error <nonconformant pages> pagemtimes (ones (2, 3), ones (2, 3))
%!error <numbers of pages must agree> pagemtimes (ones (2, 2, 2), ones (2, 2, 3))
%!error <full floating-point arrays> pagemtimes (int8 (1), 1)
%!error <an option must be> pagemtimes (1, "T", 1, "none")
