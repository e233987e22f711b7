## Ctrl-C returns to the prompt, with no error and with arrays intact.

%!function interrupt (setup, work, check)
%!  text = prompt_session ("g = gpuArray (1:3); waiting = 2 * g;", setup,
%!                         ["^C try, ", work, "; disp ('finished'); catch e, disp (e.message); end"],
%!                         ["printf ('%d ', gather (g), gather (waiting), ", check, ");"]);
%!  assert (strtrim (strrep (text, "octave:1>", "")), "1 2 3 2 4 6 1");
%!endfunction

%!test interrupt ("x = (1:1e7).'; y = gpuArray (x);", "while (1), y = gpuArray (x); end",
%!                "isequal (gather (y), x)");
%!test interrupt ("x = (1:1e7).'; y = gpuArray (x);", "while (1), x = gather (y); end",
%!                "isequal (x, (1:1e7).')");
%!test interrupt ("x = (1:1e7).'; y = gpu_square (x);", "while (1), y = gpu_square (x); end",
%!                "isequal (y, x .^ 2)");

## Each step of the loop is done whole or not at all.
%!test interrupt ("z = gpuArray.zeros (1e5, 2); w = z;",
%!                "while (1), z(:, 1) += 1; w = w + 1; gather (sum (sort (z(1:50)))); end",
%!                "all (gather (z(:, 1)) == gather (z(1))) && all (gather (w) == gather (w(1)))(1)");

## A launch that would take the emulator days.  A card cannot stop a kernel.
%!testif ; ! is_testing_card ()
%! interrupt (["k = gpu_kernel ('__global__ void f (double *x) { atomicAdd (x, 1); }');", ...
%!             "k.GridSize = [2^31 - 1, 999]; y = 5;"], "y = k (g)", "y == 5");

## Each compiler needs many seconds for its source, and the kernel is never made.
%!test
%! copies = merge (is_testing_card (), 1e3, 1e5);
%! source = sprintf (["source = ['__global__ void f (double *x) {', ", ...
%!                    "repmat('x[1] = pow (x[0], sin (x[1]));', 1, %d), '}'];"], copies);
%! interrupt (source, "k = gpu_kernel (source)",
%!            "gather (feval (gpu_kernel ('__global__ void f (int *x) { *x = 1; }'), 0))");

## A mex function that watches for Ctrl-C in MATLAB's way.
%!test
%! scratch = enter_scratch_folder ();
%! write_constant_mex ("patient.c", "await ()", "bool utIsInterruptPending (void);",
%!                     "static int await (void) { while (! utIsInterruptPending ()); return 1; }");
%! mexcuda -silent patient.c -lut
%! interrupt ("", "patient ()", "true");

%!test
%! scratch = enter_scratch_folder ();
%! write_constant_mex ("endless.cu", "1", '#include "pipe"');
%! mkfifo ("pipe", 600);
%! interrupt ("", "mexcuda endless.cu", "! isfile ('endless.mex')");
