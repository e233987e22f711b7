## -*- texinfo -*-
## @deftypefn  {} {@var{is_on} =} gpu_tf32 ()
## @deftypefnx {} {@var{was_on} =} gpu_tf32 (@var{is_on})
## Query or set whether single-precision matrix products may use TF32.
##
## TF32 rounds the operands to about three decimal digits, and runs on the
## tensor cores of cards since Ampere.  It starts off, and never applies to
## factorizations or on the emulated device.
##
## @example
## @group
## was_on = gpu_tf32 (true);
## c = gpuArray (rand (512, "single")) * rand (512, "single");
## gpu_tf32 (was_on);
## @end group
## @end example
## @seealso{pagemtimes, gpuArray}
## @end deftypefn

function was_on = gpu_tf32 (varargin)
  was_on = switch_setting ("tf32", varargin{:});
endfunction

%!test
%! assert ([gpu_tf32(true), gpu_tf32(), gpu_tf32(false)], [false, true, true]);
%! a = single (1 + 2^-20) * ones (256, "single");
%! assert (gather (gpuArray (a) * eye (256)), a);

%!error <IS_ON must be true or false> gpu_tf32 ("on")
