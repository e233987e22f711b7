## -*- texinfo -*-
## @deftypefn  {} {@var{g} =} gpuArray (@var{x})
## @deftypefnx {} {@var{g} =} gpuArray.zeros (@dots{})
## Copy the numeric or logical array @var{x}, full or sparse, to the GPU.
##
## Operators, indexing and most functions then run on the GPU, and give
## gpuArrays.  Chains of elementwise operations become one kernel.  A function
## that has no device version runs on the host, with the warning
## @qcode{"cuda:host-fallback"}.
##
## @code{zeros}, @code{ones}, @code{eye}, @code{NaN}, @code{Inf}, @code{true},
## @code{false}, @code{linspace} and @code{colon} can make an array on the GPU
## without a transfer, as in @code{gpuArray.zeros (3, "single")}.
##
## @example
## @group
## g = gpuArray ([1, 2, 3]);
## gather (sum (2 * g + 1))
##   @result{} 15
## @end group
## @end example
## @seealso{gather, isgpuarray, underlyingType, gpuDevice}
## @end deftypefn

function g = gpuArray (x = [])
  g = __cuda__ ("gpuArray", x);
endfunction

%!demo
%! ## The arithmetic and the sum run on the GPU; only the answer comes back.
%! x = gpuArray.linspace (0, 1, 1e5);
%! area = gather (mean (4 ./ (1 + x .^ 2)))

%!test
%! for x = {pi, single([1i, 2]), int8([1; -2]), true(2, 0, 3), rand(2, 3, 4), 1:5, zeros(0, 0)}
%!   g = gpuArray (x{1});
%!   assert (class (g), "gpuArray");
%!   assert (size (g), size (x{1}));
%!   assert (gather (g), x{1});
%! endfor
%!assert (gather (gpuArray (eye (2))), [1, 0; 0, 1])
%!assert (gather (gpuArray (gpuArray (3))), 3)
%!assert (gather (gpuArray (0:0.1:1e4)), 0:0.1:1e4)
%!assert (size (gpuArray ()), [0, 0])
%!assert (evalc ("x = gpuArray ([1.5, 2])"), evalc ("x = [1.5, 2]"))
%!assert (evalc ("x = gpuArray (int8 (3))"), evalc ("x = int8 (3)"))
%!assert (evalc ("x = gpuArray (zeros (0, 3))"), evalc ("x = zeros (0, 3)"))
%!assert (evalc ("x = {gpuArray(ones (2, 2, 2))}"), evalc ("x = {ones(2, 2, 2)}"))

%!error <gpuArray: X must be a .*numeric or logical array, not cell> gpuArray ({1})
%!error id=cuda:invalid-input gpuArray ("text")
%!error <at most 16 dimensions> gpuArray (zeros ([ones(1, 16), 2]))
%!error <no such way> gpuArray.magic (3)
