## save stores ordinary arrays, which open without the package.

%!function text = without_package (code)
%!  octave = fullfile (OCTAVE_EXEC_HOME (), "bin", "octave-cli");
%!  [~, text] = system (sprintf ("'%s' --norc --quiet --no-history --eval '%s'", octave, code));
%!endfunction

%!test
%! cleanup = enter_scratch_folder ();
%! g = gpuArray ([1, 2i]) + 1;
%! nested.list = {gpuArray(int8 (3)), struct("deep", {gpuArray([true, false]), 2})};
%! formats = {"-text", "-binary", "-v6", "-v7", "-zip", "-hdf5"};
%! formats = formats(1:end - ! __octave_config_info__ ("build_features").HDF5);
%! for k = 1:numel (formats)
%!   save (formats{k}, sprintf ("file %d", k), "g", "nest*");
%! endfor
%! assert (isgpuarray (g) && isgpuarray (nested.list{1}));
%! check = ['files = glob ("file*"); for k = 1:numel (files), s = load (files{k});', ...
%!          'assert (s.g, [2, 1 + 2i]); assert (s.nested.list{1}, int8 (3));', ...
%!          'assert (s.nested.list{2}(1).deep, [true, false]); printf ("ok"); end'];
%! assert (without_package (check), repmat ("ok", 1, numel (formats)));

%!test
%! cleanup = enter_scratch_folder ();
%! g = gpuArray ([1, 2; 3, 4]);
%! f = @(k) k * g;
%! s.field = g;
%! save ("-ascii", "numbers", "g");
%! save ("-v4", "old", "g");
%! save ("-v7", "fields", "-struct", "s");
%! save ("-text", "handle", "f");
%! save ("-binary", "binary handle", "f");
%! check = ['disp ([load("numbers"), load("old").g, load("fields").field, load("handle").f(1),', ...
%!          'load("binary handle").f(1)])'];
%! assert (without_package (check), disp (repmat (gather (g), 1, 5)));

%!test
%! cleanup = enter_scratch_folder ();
%! g = gpuArray (1:3);
%! fail ("save ('no folder/file', 'g')", "unable to open");
%! assert (isgpuarray (g));
%! inner = @() g;
%! outer = @() inner ();
%! reset (gpuDevice ());
%! fail ("save ('file', 'outer')", "warning", "a function in 'outer' holds .* a lost gpuArray");
%! assert (load ("file"), struct ("outer", []));
%! kept = 5;
%! fail ("save ('file', 'g', 'kept')", "warning", "skipping 'g'");
%! assert (load ("file"), struct ("kept", 5));

## Objects, with a parent class and inside a function handle.
%!test
%! cleanup = enter_scratch_folder ();
%! write_lines ("@base/base.m", "function o = base (v = [])", '  o = class (struct ("v", {v}), "base");', "end");
%! write_lines ("@derived/derived.m", "function o = derived (v = [])",
%!              '  o = class (struct ("w", {{v}}), "derived", base (v));', "end");
%! rehash ();
%! o = derived (gpuArray (single (1:2)));
%! for format = {"-text", "-binary", "-v6", "-v7"}
%!   save (format{1}, "file", "o");
%!   fields = struct (load ("file").o);
%!   assert ({fields.w{1}, struct(fields.base).v}, {single(1:2), single(1:2)});
%! endfor
%! assert (isgpuarray (struct (o).w{1}));

## Octave writes a classdef object as a struct, and only to MATLAB's formats.
%!test
%! cleanup = enter_scratch_folder ();
%! restore = silence_warnings ();
%! m = containers.Map ();
%! m("a") = gpuArray (1:3);
%! save -v7 file m
%! assert (load ("file").m.map.a, 1:3);
%! assert (isgpuarray (m("a")));

## A faulty array costs nothing else, also when its error has not been raised yet.
%!test
%! cleanup = enter_scratch_folder ();
%! early = gpuArray (1:3) + 1;
%! faulty = sqrt (gpuArray ([4, -1]));
%! __cuda__ ("compute", faulty);
%! s = struct ("bad", faulty, "good", early);
%! fail ("save ('file', 'early', 'faulty')", "warning", "skipping 'faulty', which cannot be read .*sqrt");
%! assert (load ("file"), struct ("early", 2:4));
%! fail ("save ('file', 'faulty')", "warning", "skipping 'faulty'");
%! assert (load ("file"), struct ("early", 2:4));
%! fail ("save ('-v7', 'file', 's')", "warning", "a gpuArray in 's' cannot be read");
%! assert (load ("file").s, struct ("bad", [], "good", 2:4));
%! fail ("save ('file', '-struct', 's')", "warning", "skipping 'bad'");
%! assert (load ("file"), struct ("good", 2:4));
%! assert (isgpuarray (s.bad));

%!test
%! cleanup = enter_scratch_folder ();
%! for options = {"-binary", "-v7"}
%!   write_lines ("job.m", sprintf ('crash_dumps_octave_core (true); octave_core_file_options ("%s");', options{1}),
%!                "device = gpuDevice (); dead = gpuArray (1:3); reset (device);",
%!                "live = {gpuArray(int8 (1:2)) + 1}; faulty = log (gpuArray ([-1, 1])); z = 7;",
%!                "kill (getpid (), SIG ().TERM); pause (20);");
%!   [~, text] = system ('"$TEST_OCTAVE" job.m 2>&1');
%!   assert (load ("octave-workspace").live, {int8(2:3)});
%!   assert (setdiff (fieldnames (load ("octave-workspace")), "ans"), {"live"; "z"});
%!   assert (numel (regexp (text, "skipping '(device|dead|faulty)'")), 3);
%!   unlink ("octave-workspace");
%! endfor
