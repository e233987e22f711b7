## What needs a process of its own: choosing the driver, loading, and forking.

%!function [text, status] = run_child (settings, code)
%!  [status, text] = system (sprintf ('env %s "$TEST_OCTAVE" --eval ''%s'' 2>&1', settings, code));
%!endfunction

%!assert (run_child ("", 'disp (__cuda__ ("counters").is_open); zeros (2); disp (any (strfind (fileread ("/proc/self/maps"), "libcuda.so")))'), "0\n0\n")

%!test
%! hidden = "CUDA_VISIBLE_DEVICES=-1 OCTAVE_CUDA_DRIVER=";
%! text = run_child (hidden, "gpu_square (2); gpuArray (1:3); disp (gpu_square (3))");
%! assert (numel (strfind (text, "using the emulated device, because")), 1);
%! assert (text(end-1:end), "9\n");
%! assert (run_child ([hidden, "emulator"], "disp (gpu_square (3))"), "9\n");
%! catching = "try, gpu_square (3); catch e, disp (e.identifier), end";
%! assert (run_child ([hidden, "cuda"], catching), "cuda:no-device\n");
%! assert (run_child ([hidden, "opencl"], catching), "cuda:invalid-input\n");

%!test
%! code = 'global k; k = gpuArray (1:3) + 1; g = k; clear all; clear -f; h = {gpuArray(1:2) * 2}; disp (h{1}(2))';
%! assert (nthargout (1:2, @run_child, "", code), {"4\n", 0});

## Prints the value of CODE in two forked children at once, as parcellfun does, after the parent has run BEFORE.
%!function text = in_forks (before, code)
%!  scratch = enter_scratch_folder ();
%!  write_lines ("forking.m", "function forking ()", before, "for k = 1:2, if (fork () == 0)",
%!               ["try, puts ([num2str(", code, "), char(10)]); catch e, puts ([e.message, char(10)]); end"],
%!               "fflush (stdout); exit (0); end, end",
%!               "for k = 1:2, [~, status] = waitpid (-1); assert (status, 0); end",
%!               "disp (gather (gpuArray (1:3)(3) + 1)), end");
%!  text = run_child ("", "forking ()");
%!endfunction

%!assert (in_forks ("", "gather (sum (gpuArray (1:3)))"), "6\n6\n4\n")

## Once the parent has used the device, a child works on the emulator and gets a clear error on a card.
%!test
%! before = "g = gpuArray (1:3); waiting = g + 1; long = gpu_square (ones (1e6, 1)); gather (gpuArray (long) + 1);";
%! for code = {"gather (sum (waiting) - g(3))", "6 * gather (gpuArray (gpu_square (long)) + 0)(end)", "6 * gpuDevice (1).Index"}
%!   text = in_forks (before, code{1});
%!   assert (any (regexp (text, merge (is_testing_card (), "^([^\n]*forked child[^\n]*\n){2}4\n$", "^6\n6\n4\n$"))), "%s", text);
%! endfor
