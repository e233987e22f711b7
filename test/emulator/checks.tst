## -check names each planted bug with its kernel, line, block and thread, and Octave carries on.

%!function expect (bug, marker, pattern)
%!  persistent planted source;
%!  if (isempty (planted))
%!    [planted, source] = emulator_fixture ("planted_bugs", "-check");
%!  endif
%!  line = find (endsWith (strsplit (fileread (source), "\n", "CollapseDelimiters", false),
%!                         ["; // ", marker]));
%!  kept = gpuArray (1:3);
%!  try
%!    evalc ("planted (bug, int32 (1:3))");
%!    found = struct ("identifier", "", "message", "no error");
%!  catch found
%!  end_try_catch
%!  pattern = strrep (pattern, "HERE", sprintf ('.*planted_bugs\\.cu:%d', line));
%!  assert (any (regexp (found.message, pattern)), "%s", found.message);
%!  assert (found.identifier, "cuda:kernel-fault");
%!  planted ("none");
%!  assert (gather (kept), 1:3);
%!endfunction

%!test expect ("past_end", "store", ['kernel store at HERE, block \(1,0,0\), thread \(36,0,0\): ', ...
%!             'write out of bounds: 4 bytes at offset 400 of an allocation, which has 400 bytes']);
%!test expect ("before_start", "store", "HERE.*write out of bounds: 4 bytes at offset -4 ");
%!test expect ("load", "load", 'HERE.*thread \(99,0,0\): read out of bounds');
%!test expect ("atomic", "atomic", "kernel count at HERE.*write out of bounds");
%!test expect ("gpu_array", "store", 'HERE.*thread \(3,0,0\): write out of bounds.* has 12 bytes');
%!test expect ("variable", "store", 'HERE.*thread \(40,0,0\): write .*out of bounds');
%!test expect ("shared", "shared", 'HERE.*thread \(32,0,0\): write out of bounds.* of first');
%!test expect ("dynamic", "dynamic", 'HERE.*thread \(8,0,0\): write out of bounds.*dynamic shared');
%!test expect ("new", "new", "HERE.*write out of bounds: 4 bytes at offset 12 .* has 12 bytes");
%!test expect ("null", "store", "HERE.*write through a null pointer");
%!test expect ("misaligned", "misaligned", "HERE.*misaligned write: 8 bytes at offset 4");
%!test expect ("freed", "store", "HERE.*use after free");
%!test expect ("host_pointer", "store", "HERE.*a host pointer is used in a kernel");
%!test expect ("static_host_pointer", "store", "HERE.*a host pointer is used in a kernel");
%!test expect ("host_read", "host_read", "host code at HERE: read .*device pointer is used on the host");
%!test expect ("host_copy", "host_copy", "host code at HERE: read .*device pointer is used on the host");
%!test expect ("barrier", "barrier", 'HERE.*thread \(40,0,0\): it misses this barrier');
%!test expect ("barriers", "barriers", 'HERE.*thread \(8,0,0\): it misses .* waits at another');
%!test expect ("race", "race", 'HERE.*thread \(32,0,0\): shared-memory race.*thread \(31,0,0\) read');
%!test expect ("overwrite", "overwrite", 'HERE.*thread \(1,0,0\): shared-memory race.* wrote at HERE');
%!test expect ("assert", "assert", 'HERE: assertion .threadIdx.x < 2. failed .*thread \(2,0,0\)');
%!test expect ("divide", "", "divided by zero in kernel divide");

%!test
%! planted = emulator_fixture ("planted_bugs", "-check");
%! planted ("none");
%! assert (evalc ("planted ('print')"), "thread 0 of insist\nthread 1 of insist\n");

%!testif ; ! is_testing_card ()
%! kernel = gpu_kernel ("__global__ void fill (double *y) {\n y[threadIdx.x] = 1;\n}", "fill", "-check");
%! kernel.ThreadBlockSize = 5;
%! kernel.GridSize = 1;
%! fail ("gather (feval (kernel, gpuArray (1:4)))", 'kernel fill at .*:2, .*thread \(4,0,0\)');
%! assert (gather (feval (kernel, gpuArray (1:5))), ones (1, 5));

## gdb stops at the user's line, and knows the thread and the parameters.
%!testif ; ! isempty (file_in_path (getenv ("PATH"), "gdb"))
%! [planted, source] = emulator_fixture ("planted_bugs", "-g");
%! line = nnz (strsplit (fileread (source), "// store"){1} == "\n") + 1;
%! folder = fileparts (which (func2str (planted)));
%! commands = {"set breakpoint pending on", ...
%!             sprintf("break planted_bugs.cu:%d if threadIdx.x == 7 && blockIdx.x == 1", line), ...
%!             "run", "print threadIdx", "print blockDim.x + shift"};
%! [~, output] = system (sprintf (["gdb -nx -batch %s --args /bin/sh \"$TEST_OCTAVE\" ", ...
%!                                 "--path '%s' --eval 'planted_bugs_g none' 2>&1"],
%!                                sprintf ("-ex '%s' ", commands{:}), folder));
%! assert (any (strfind (output, "$1 = {x = 7, y = 0, z = 0}\n$2 = 50")), "%s", output);
