## Whatever is wrong with the caches on disk costs time, never a result.

## Gives the kernels that a new process compiled and loaded.  PREFIX goes before its command.
%!function counts = use_cache (prefix = "", code = "assert (gather (gpuArray ([1, 2]) * 3), [3, 6]);")
%!  write_lines ("child.m", code, 'c = __cuda__ ("counters"); printf ("%d ", c.compile, c.cache_load);');
%!  [status, text] = system (['OCTAVE_CUDA_ROUTE=compiled OCTAVE_CUDA_CACHE="my cache" ', prefix, ' "$TEST_OCTAVE" child.m 2>&1']);
%!  assert (status == 0, "%s", text);
%!  counts = str2num (text);
%!endfunction

%!function use_mex_cache (prefix = "")
%!  write_constant_mex ("seven.cpp", "7");
%!  [~] = unlink ("seven.mex");
%!  use_cache (prefix, "mexcuda -silent seven.cpp; assert (seven (), 7);");
%!endfunction

%!function replace (file, bytes)
%!  fid = fopen (file, "w");
%!  fwrite (fid, bytes);
%!  fclose (fid);
%!endfunction

%!function bytes = size_of (pattern)
%!  bytes = sum (cellfun (@(file) stat (file).size, glob (pattern)));
%!endfunction

## Truncated, changed, emptied, and left by another kernel or version under the same name.
%!test
%! scratch = enter_scratch_folder ();
%! use_cache ("", "gather (gpuArray ([1, 2]) + 3);");
%! other = glob ("my cache/kernels/*"){1};
%! stale = fileread (other);
%! unlink (other);
%! assert (use_cache (), [1, 0]);
%! file = glob ("my cache/kernels/*"){1};
%! changed = whole = fileread (file);
%! changed(end - 100) = bitxor (double (changed(end - 100)), 1);
%! for damaged = {whole(1:end-1), changed, "", stale}
%!   replace (file, damaged{1});
%!   assert (use_cache (), [1, 0]);
%! endfor
%! unlink (file);
%! mkfifo (file, 600);
%! assert (use_cache (), [1, 0]);
%! assert (use_cache (), [0, 1]);

## Private: nobody else can read it, and what somebody else could have written is not used.
%!test
%! scratch = enter_scratch_folder ();
%! use_cache ("sh -c 'umask 0; exec \"$@\"' sh");
%! file = glob ("my cache/kernels/*"){1};
%! assert (strtrim ({stat("my cache/kernels").modestr, stat(file).modestr}), {"drwx------", "-rw-------"});
%! changes = {"chmod o+w 'my cache'/kernels/*", "chown 65534 'my cache'/kernels/*", ...
%!            "chown 65534 'my cache/kernels'", "chmod g+w 'my cache/kernels'"};
%! for change = changes([true, [1, 1] & geteuid() == 0, true])
%!   assert (system (sprintf ("chown %d 'my cache/kernels' && %s", geteuid (), change{1})), 0);
%!   assert (use_cache (), [1, 0]);
%! endfor

## Read-only.
%!testif ; system ([as_ordinary_user(), " true"]) == 0
%! scratch = enter_scratch_folder ();
%! ordinary = as_ordinary_user ();
%! use_cache ();
%! system ("mkdir -m 700 'my cache/mex'; chmod -R a-w 'my cache'");
%! assert (use_cache (ordinary, "assert (gather (gpuArray ([1, 2]) * 3), [3, 6]); gather (-gpuArray (1:2));"), [1, 1]);
%! use_mex_cache (ordinary);
%! assert (numel (glob ("my cache/*/*")), 1);
%! system ("chmod -R u+w 'my cache'");

%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("my cache", "a file is in the way");
%! assert (use_cache (), [1, 0]);

## On a full disk: a file system of one page, which only the child sees.
%!testif ; system ("unshare --map-root-user --mount mount -t tmpfs none /tmp 2>/dev/null") == 0
%! scratch = enter_scratch_folder ();
%! mkdir ("my cache");
%! write_lines ("full", "set -e", "mount -t tmpfs -o size=4k,mode=700 none 'my cache'", "echo >'my cache/last'",
%!              '"$@"', 'test -z "$(find "my cache" -mindepth 2)"');
%! assert (use_cache ("unshare --map-root-user --mount sh full"), [1, 0]);
%! use_mex_cache ("unshare --map-root-user --mount sh full");

## mexcuda's objects are truncated, and then its cache is bounded too.
%!test
%! scratch = enter_scratch_folder ();
%! use_mex_cache ();
%! cellfun (@(file) replace (file, fileread (file)(1:end-9)), glob ("my cache/mex/*.out"));
%! limit = round (size_of ("my cache/mex/*") / 2);
%! use_mex_cache (sprintf ("OCTAVE_CUDA_CACHE_LIMIT=%d", limit));
%! assert (size_of ("my cache/mex/*") <= limit);

## Eight processes at once need one kernel in common and one each, in a cache that holds about four.
%!test
%! scratch = enter_scratch_folder ();
%! use_cache ();
%! limit = round (4.5 * size_of ("my cache/kernels/*"));
%! write_lines ("my cache/kernels/notes", "not the package's");
%! write_lines ("child.m", "f = str2func (argv (){1}); x = [0.5, -2]; g = gpuArray (x);",
%!              "assert (gather (f (g)), f (x)); assert (gather (g + g), x + x); puts ('.');");
%! [~, text] = system (sprintf (["for f in abs fix ceil floor round sign uminus not; do ", ...
%!   'OCTAVE_CUDA_ROUTE=compiled OCTAVE_CUDA_CACHE="my cache" OCTAVE_CUDA_CACHE_LIMIT=%d "$TEST_OCTAVE" child.m $f 2>&1 & done; wait'], limit));
%! assert (text, "........");
%! assert (size_of ("my cache/kernels/*") <= limit);
%! assert (numel (glob ("my cache/kernels/*.kernel")) >= 2 && isempty (glob ("my cache/kernels/*.kernel.*")));
%! assert (isfile ("my cache/kernels/notes"));

## The least recently used kernel goes first.
%!test
%! scratch = enter_scratch_folder ();
%! use_cache ();
%! limit = sprintf ("OCTAVE_CUDA_CACHE_LIMIT=%d", round (2.9 * size_of ("my cache/kernels/*")));
%! assert (use_cache (limit, "g = gpuArray (1:2); gather (g + 3); pause (0.02); gather (g * 3); gather (g - 3);"), [2, 1]);
%! assert (use_cache (limit, "g = gpuArray (1:2); gather (g * 3); gather (g - 3); gather (g + 3);"), [1, 2]);
