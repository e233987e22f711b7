## Sources, PTX and options work however an editor or another system saved them.

%!function save_as (file, text)
%!  fid = fopen (file, "wb");
%!  fwrite (fid, text);
%!  fclose (fid);
%!endfunction

%!shared scratch, source, forms
%! scratch = enter_scratch_folder ();
%! source = fileread (project_file ("examples/add_vectors.cu"));
%! forms = {@(text) ["\xEF\xBB\xBF", strrep(text, "\n", "\r\n")], @(text) strrep (text, "\n", "\r"), ...
%!          @(text) [text(1:3), "\0", text(4:end), "\0"], @(text) unicode2native (text, "UTF-16")};

%!test
%! for form = forms
%!   save_as ("ADD.CU", form{1} (source));
%!   assert (gather (feval (gpu_kernel ("ADD.CU"), 1:3, 1:3, 4:6, 3)), uint32 ([5, 7, 9]));
%! endfor

%!testif ; has_toolkit ()
%! save_as ("ADD.CU", source);
%! mexcuda -silent -ptx ADD.CU
%! for form = forms
%!   save_as ("other.PTX", form{1} (fileread ("ADD.ptx")));
%!   add = parallel.gpu.CUDAKernel ("other.PTX", "ADD.CU");
%!   assert (add.EntryPoint, "_Z11add_vectorsPjPKjS1_j");
%!   assert (gather (add (1:3, 1:3, 4:6, 3)), uint32 ([5, 7, 9]));
%! endfor

%!error <'empty.ptx' holds no kernel's PTX>
%! save_as ("empty.ptx", "");
%! parallel.gpu.CUDAKernel ("empty.ptx", project_file ("examples/add_vectors.cu"));

%!test
%! save_as ("plain.c", "");
%! for form = forms
%!   save_as ("options.sh", form{1} ("# Options\nCFLAGS='-DONE \\\n -DTWO'\n"));
%!   save_as ("flags", form{1} ("-g\n\"-DTHREE=1 + 2\"\n"));
%!   assert (regexp (evalc ("mexcuda -n plain.c -f options.sh @flags"), "-DONE -DTWO '-DTHREE=1 \\+ 2'") > 0);
%! endfor

## Comments are left out, an option keeps a value that stands apart, and goes when that is unknown.
%!test
%! write_lines ("options.bat", "SET  COMPFLAGS=-D ONE -I %UNKNOWN% -DTWO='#2' # or -DTHREE");
%! assert (regexp (evalc ("mexcuda -n plain.c -f options.bat"), "-DONE '-DTWO=#2' (?!-DTHREE)") > 0);

%!error <larger than 256 KiB>
%! save_as ("flags", repmat ("-g ", 1, 1e5));
%! mexcuda plain.c @flags

## A suffix in capitals, and -x cu, still choose the language.
%!test
%! write_constant_mex ("LOUD.CU", "one () + two ()", "int one ();", "__host__ __device__ int two () { return 2; }");
%! write_lines ("ONE.CPP", "int one () { return 1; }");
%! mex -silent LOUD.CU ONE.CPP
%! assert (LOUD (), 3);
%! write_lines ("kernel.cpp", "__global__ void f () {}", "void g () { f<<<1, 1>>> (); }");
%! mexcuda -silent -c -x cu kernel.cpp
%! assert (isfile ("kernel.o"));

%!error <'.*wide.cu' is in UTF-16>
%! save_as ("wide.cu", forms{4} (source));
%! mexcuda wide.cu
