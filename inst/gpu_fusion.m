## -*- texinfo -*-
## @deftypefn  {} {@var{is_on} =} gpu_fusion ()
## @deftypefnx {} {@var{was_on} =} gpu_fusion (@var{is_on})
## Query or set whether chains of operations on gpuArrays become one kernel.
##
## With fusion off, each operation is computed at once by a kernel of its own,
## so the profiler shows every line's cost.  Fusion starts on, unless the
## environment variable @env{OCTAVE_CUDA_FUSION} is @qcode{"off"}.
##
## @example
## @group
## was_on = gpu_fusion (false);
## y = 2 * gpuArray (1:3) + 1;   # two kernels
## gpu_fusion (was_on);
## @end group
## @end example
## @seealso{gpuArray}
## @end deftypefn

function was_on = gpu_fusion (varargin)
  was_on = switch_setting ("fusion", varargin{:});
endfunction

%!test
%! x = gpuArray (1:3);
%! was_on = gpu_fusion (false);
%! unwind_protect
%!   assert (gpu_fusion (), false);
%!   before = __cuda__ ("counters").kernel;
%!   y = 2 * x + 1;
%!   assert (__cuda__ ("counters").kernel - before, 2);
%!   assert (gather (y), [3, 5, 7]);
%! unwind_protect_cleanup
%!   gpu_fusion (was_on);
%! end_unwind_protect

%!error <IS_ON must be true or false> gpu_fusion ("off")
