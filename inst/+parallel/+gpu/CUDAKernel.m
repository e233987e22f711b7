## -*- texinfo -*-
## @deftypefn  {} {@var{kernel} =} parallel.gpu.CUDAKernel (@var{ptx_file}, @var{cu_file})
## @deftypefnx {} {@var{kernel} =} parallel.gpu.CUDAKernel (@var{ptx_file}, @var{prototype})
## @deftypefnx {} {@var{kernel} =} parallel.gpu.CUDAKernel (@dots{}, @var{entry})
## Load a kernel from PTX, which @code{mexcuda -ptx} makes.
##
## The parameters' types come from @var{cu_file}, or from a @var{prototype} such
## as @qcode{"float *, const float *, int"}.  If there are several kernels,
## @var{entry} is the name of one, or a part of its symbol.  The emulator
## compiles the source in place of the PTX.  Both files may be on the load path.
##
## @var{kernel} is a handle.  Set its @code{ThreadBlockSize}, @code{GridSize}
## and @code{SharedMemorySize}; read its @code{EntryPoint},
## @code{MaxThreadsPerBlock}, @code{NumRHSArguments}, @code{MaxNumLHSArguments}
## and @code{ArgumentTypes}.  @code{feval} runs it, and returns as gpuArrays the
## arrays behind its pointers that are not @code{const}.
##
## @example
## @group
## mexcuda -ptx add_vectors.cu
## add = parallel.gpu.CUDAKernel ("add_vectors.ptx", "add_vectors.cu");
## add.ThreadBlockSize = 3;
## total = feval (add, zeros (1, 3), 1:3, 4:6, 3);
## @end group
## @end example
## @seealso{gpu_kernel, setConstantMemory, mexcuda}
## @end deftypefn

function kernel = CUDAKernel (ptx_file, types, entry = "")

  if (nargin < 2 || ! all (cellfun (@(x) ischar (x) && rows (x) <= 1, {ptx_file, types, entry})))
    error ("cuda:invalid-input", "CUDAKernel: give a PTX file, and a .cu file or a prototype");
  endif
  kernel = __gpu_kernel_from_ptx__ (ptx_file, types, entry);

endfunction

%!error <give a PTX file, and a .cu file> parallel.gpu.CUDAKernel ("a.ptx")
%!error <cannot read 'absent.ptx'> parallel.gpu.CUDAKernel ("absent.ptx", "float *")
