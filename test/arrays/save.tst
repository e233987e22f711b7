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
