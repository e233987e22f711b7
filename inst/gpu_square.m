## -*- texinfo -*-
## @deftypefn {} {@var{y} =} gpu_square (@var{x})
## Square each element of @var{x} on the GPU.
##
## The result equals @code{@var{x} .* @var{x}} in class, size and value.  A
## gpuArray gives a gpuArray.  A host array gives a host array, and passes
## through the GPU in pieces, so it may be larger than the GPU's memory.
##
## @example
## @group
## gpu_square (int8 ([-3, 11, 12]))
##   @result{} 9 121 127
## @end group
## @end example
## @seealso{gpuArray, times}
## @end deftypefn

function y = gpu_square (x)
  if (nargin != 1)
    print_usage ();
  elseif (! isnumeric (x) && ! islogical (x))
    error ("cuda:invalid-input", "gpu_square: X must be numeric or logical, not %s", class (x));
  endif
  if (issparse (x))
    [i, j, values] = find (x);
    y = sparse (i, j, __gpu_square__ (values), rows (x), columns (x));
  else
    y = __gpu_square__ (full (x));
  endif
endfunction

%!demo
%! ## A host array goes to the GPU and back, and integers saturate.
%! squares = gpu_square (int8 ([-3, 11, 12]))

%!assert (gpu_square ([1, -2; 3, 0.5]), [1, 4; 9, 0.25])
%!assert (gpu_square (1:4), [1, 4, 9, 16])
%!assert (gpu_square ([1 + 2i, 1i]), [-3 + 4i, -1])
%!assert (gpu_square (1i), -1)
%!assert (1 / gpu_square (-0), Inf)
%!assert (gpu_square ([NaN, -Inf, 2^-530]), [NaN, Inf, 2^-1060])
%!assert (gpu_square (2 * eye (2)), [4, 0; 0, 4])
%!assert (gpu_square (sparse ([0, 3; -2, 0])), sparse ([0, 9; 4, 0]))

%!assert (gpu_square (int8 ([-12, 11, 12])), int8 ([127, 121, 127]))
%!assert (gpu_square ([true, false]), [1, 0])
%!assert (gpu_square (zeros (0, 3, "single")), zeros (0, 3, "single"))
%!test
%! y = gpu_square (gpuArray (uint16 ([3, 300])));
%! assert (isgpuarray (y));
%! assert (gather (y), uint16 ([9, 65535]));

%!error <Invalid call to gpu_square> gpu_square ()
%!error <gpu_square: X must be numeric or logical, not cell> gpu_square ({1})
%!error <not struct> gpu_square (struct ())
%!error id=cuda:invalid-input gpu_square (@sin)
