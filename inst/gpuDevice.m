## -*- texinfo -*-
## @deftypefn  {} {@var{device} =} gpuDevice ()
## @deftypefnx {} {@var{device} =} gpuDevice (@var{index})
## @deftypefnx {} {} gpuDevice ([])
## Describe the current GPU, or select one.
##
## @var{device} has MATLAB's properties, such as @code{Name},
## @code{ComputeCapability} and @code{AvailableMemory}.  @code{Emulated} is true
## for the emulated device.
##
## @code{wait (@var{device})} computes every pending value and waits for the
## device.  @code{reset (@var{device})} frees its memory, which ends all
## gpuArrays and kernels.  Selecting a device by @var{index} resets it too, and
## @code{[]} leaves none selected until the next use.
##
## @example
## @group
## device = gpuDevice ();
## printf ("%s, %.1f GiB free\n", device.Name, device.AvailableMemory / 2^30);
## @end group
## @end example
## @seealso{gpuDeviceCount, gpuDeviceTable, gpu_query}
## @end deftypefn

function device = gpuDevice (index)

  persistent current = [];

  if (nargin == 0)
    __gpu_device__ ("gpuDevice", "open");
  elseif (isnumeric (index) && isempty (index))
    __gpu_device__ ("gpuDevice", "close");
    if (nargout > 0)
      device = [];
    endif
    return;
  elseif (isnumeric (index) && isscalar (index) && isindex (gather (index)))
    __gpu_device__ ("gpuDevice", "select", gather (index));
  else
    error ("cuda:invalid-input", "gpuDevice: INDEX must be a positive integer or []");
  endif

  index = __gpu_device__ ("gpuDevice", "index");
  if (! isobject (current) || current.Index != index)
    current = parallel.gpu.CUDADevice (index);
  endif
  device = current;

endfunction

%!demo
%! ## The device in use, which is the emulator if there is no card.
%! device = gpuDevice ();
%! printf ("%s has %.1f GiB\n", device.Name, device.TotalMemory / 2^30);

%!test
%! device = gpuDevice ();
%! assert (device.DeviceSelected);
%! assert (device.SIMDWidth, 32);
%! assert (device.MaxThreadBlockSize, [1024, 1024, 64]);
%! assert (0 < device.AvailableMemory && device.AvailableMemory <= device.TotalMemory);
%! assert (regexp (device.UUID, '^GPU-\w{8}(-\w{4}){3}-\w{12}$'), 1);

%!test
%! x = gpuArray (1:3);
%! wait (gpuDevice ());
%! assert (existsOnGPU (x));
%! reset (gpuDevice ());
%! assert (! existsOnGPU (x));
%! assert (gather (gpuArray (4)), 4);

%!test
%! device = gpuDevice (1);
%! x = gpuArray (1:3);
%! gpuDevice ([]);
%! assert ([device.DeviceSelected, existsOnGPU(x)], [false, false]);
%! assert (device.AvailableMemory, NaN);

%!test
%! x = gpuArray (1:3);
%! fail ("gpuDevice (1000)", "gpuDevice: there is no device 1000");
%! assert (gather (x), 1:3);

%!error <INDEX must be a positive integer> gpuDevice (1.5)
%!error <INDEX must be a positive integer> gpuDevice ("1")
%!error <there is no device 1099511627776> gpuDevice (2^40)
