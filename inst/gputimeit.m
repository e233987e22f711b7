## -*- texinfo -*-
## @deftypefn  {} {@var{seconds} =} gputimeit (@var{f})
## @deftypefnx {} {@var{seconds} =} gputimeit (@var{f}, @var{n})
## Time the function @var{f}, with the work that it leaves to the GPU.
##
## @var{f} is called with no input and @var{n} outputs, by default one if it has
## any.  The outputs are computed, and the device is idle, before the clock
## stops.  The result is the median of at least five calls, after two that
## fill the memory pool and wait for the compiler, so it is the time of the
## compiled kernels unless @env{OCTAVE_CUDA_ROUTE} is @qcode{"interpreted"}.
##
## @example
## @group
## x = gpuArray (rand (4000));
## gputimeit (@@() gpu_square (x))
## @end group
## @end example
## @seealso{gpuDevice}
## @end deftypefn

function seconds = gputimeit (f, n)

  if (nargin < 1)
    print_usage ();
  elseif (! is_function_handle (f))
    error ("cuda:invalid-input", "gputimeit: F must be a function handle");
  elseif (nargin < 2)
    n = -1;
  elseif (! (isnumeric (n) && isscalar (n) && isreal (n) && any (n == 0:1000)))
    error ("cuda:invalid-input", "gputimeit: N must be an integer from 0 to 1000");
  endif

  route = __cuda__ ("route");
  restore = onCleanup (@() __cuda__ ("route", route));
  __cuda__ ("route", strrep (route, "auto", "compiled"));
  if (n < 0)
    n = count_outputs (f);
  else
    time_call (f, n);
  endif
  budget = 0.2;
  times = zeros (1, min (max (ceil (budget / time_call (f, n)), 5), 1001));
  for i = 1:numel (times)
    times(i) = time_call (f, n);
  endfor
  seconds = median (times);

endfunction

## An anonymous function does not declare its outputs, but a call with none asked for sets ans.
function n = count_outputs (f)
  f ();
  __gpu_device__ ("gputimeit", "wait");
  n = exist ("ans", "var");
endfunction

## The outputs live until after the wait: a pending value that nothing holds is never computed.
function seconds = time_call (f, n)
  outputs = cell (1, n);
  __gpu_device__ ("gputimeit", "wait");
  start = tic ();
  if (n == 0)
    f ();
  else
    [outputs{:}] = f ();
  endif
  __gpu_device__ ("gputimeit", "wait");
  seconds = toc (start);
endfunction

%!demo
%! ## Unlike tic and toc, this waits until the device has finished.
%! x = rand (200, "single", "gpuArray");
%! seconds = gputimeit (@() x * x)

%!function varargout = note_call (calls)
%!  calls(calls.Count + 1) = nargout;
%!  varargout = cell (1, nargout);
%!  pause (0.05);
%!endfunction

%!test
%! calls = containers.Map ("KeyType", "double", "ValueType", "any");
%! assert (gputimeit (@() note_call (calls), 2) > 0);
%! assert (cell2mat (values (calls)), repmat (2, 1, 7));

%!assert (isfinite (gputimeit (@() gpu_square (gpuArray (1:3)))))
%!assert (isfinite (gputimeit (@() wait (gpuDevice ()))))
%!error <F must be a function handle> gputimeit ("sin")
%!error <N must be an integer> gputimeit (@() 1, -1)
%!error <my failure> gputimeit (@() error ("my failure"))
