## -*- texinfo -*-
## @deftypefn  {} {@var{kernel} =} gpu_kernel (@var{source})
## @deftypefnx {} {@var{kernel} =} gpu_kernel (@var{source}, @var{name})
## @deftypefnx {} {@var{kernel} =} gpu_kernel (@var{source}, @var{name}, @var{option}, @dots{})
## Compile a CUDA kernel for the current device, and return it as a
## @code{parallel.gpu.CUDAKernel}.
##
## @var{source} is CUDA text, its lines in a cell array, or the name of a
## @file{.cu} file, which may be on the load path.  @var{name} may hold template
## arguments, and may be left out if there is one kernel.  The options are the
## compiler's, such as @code{-D} and @code{-I}; @code{-g} and @code{-check} serve
## the emulator.  Compiled kernels are kept, in memory and on disk.
##
## @code{feval (@var{kernel}, @dots{})} or @code{@var{kernel} (@dots{})} runs
## it, and returns the arrays behind its pointers that are not @code{const}.
## Unless @code{ThreadBlockSize} and @code{GridSize} are set, there is a thread
## for each element of the largest array, rounded up to whole blocks.
##
## @example
## @group
## scale = gpu_kernel (@{
##   "template <typename T> __global__ void scale (T *x, T a, int n) @{"
##   "  int i = blockIdx.x * blockDim.x + threadIdx.x;"
##   "  if (i < n) x[i] *= a;"
##   "@}"@}, "scale<float>");
## gather (feval (scale, gpuArray (single (1:4)), 2, 4))
##   @result{} 2 4 6 8
## @end group
## @end example
## @seealso{parallel.gpu.CUDAKernel, setConstantMemory, mexcuda}
## @end deftypefn

function kernel = gpu_kernel (source, name = "", varargin)

  if (nargin < 1)
    print_usage ();
  elseif (iscellstr (source))
    source = sprintf ("%s\n", source{:});
  endif
  if (! all (cellfun (@(x) ischar (x) && rows (x) <= 1 && ! any (x == 0), [{source, name}, varargin])))
    error ("cuda:invalid-input", "gpu_kernel: SOURCE, NAME and the options must be strings");
  endif

  file = "";
  if (! any (source == "\n") && is_kind (source, "cu", "header"))
    file = locate_file (source);
    source = read_text ("gpu_kernel", file);
  endif
  if (isempty (name))
    names = unique (__cuda__ ("kernel_list", source)(1,:));
    name = names{choose_kernel("gpu_kernel", names, "")};
  endif
  recipe = kernel_recipe ("gpu_kernel", source, file, name, varargin);
  recipe.is_matlab = false;
  kernel = make_kernel (recipe);

endfunction

%!demo
%! ## Each element gets a thread, and the array that is not const is returned.
%! clip = gpu_kernel ({
%!   "__global__ void clip (double *x, double limit, int n) {"
%!   "  int i = blockIdx.x * blockDim.x + threadIdx.x;"
%!   "  if (i < n && x[i] > limit) x[i] = limit;"
%!   "}"});
%! clipped = gather (clip (gpuArray (1:6), 4, 6))

%!shared scale
%! scale = {"template <typename T> __global__ void scale (T *x, T a, int n) {"
%!          "  int i = blockIdx.x * blockDim.x + threadIdx.x;"
%!          "  if (i < n) x[i] *= a;"
%!          "}"};

%!test
%! kernel = gpu_kernel (scale, "scale<float>");
%! x = gpuArray (single (1:5000));
%! assert (gather (feval (kernel, x, 2, 5000)), single (2:2:10000));
%! assert (gather (kernel (x, 3, 2))(1:3), single ([3, 6, 3]));
%! assert (gather (x), single (1:5000));

%!error <gpu_kernel: cannot read 'absent.cu'> gpu_kernel ("absent.cu", "f")
%!error <there is no kernel> gpu_kernel ("int x;")
%!error <is not the name of a kernel> gpu_kernel (scale, "scale); int y = (0")
%!error <must be strings> gpu_kernel (1)
