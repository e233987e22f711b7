## The emulator refuses what the card does, with the card's codes.

%!function compare (actual, expected)
%!  assert (fieldnames (actual), fieldnames (expected));
%!  table = [fieldnames(actual), struct2cell(actual), struct2cell(expected)].';
%!  differs = [table{2, :}] != [table{3, :}];
%!  assert (! any (differs), "%s gives %d, not %d\n", table{:, differs});
%!endfunction

%!shared codes
%! [ok, value, memory, configuration, pitch, symbol, direction, device, handle] = ...
%!   deal (0, 1, 2, 9, 12, 13, 21, 101, 400);
%! codes = struct ("largest_block", ok, "too_many_threads", value, "too_many_threads_in_all", value,
%!   "block_too_deep", value, "past_launch_bounds", value, "empty_grid", value, "empty_block", value,
%!   "grid_too_tall", value, "most_shared", ok, "too_much_shared", value,
%!   "too_much_shared_in_all", value, "too_much_shared_allowed", value, "upload_reversed", value,
%!   "download_reversed", value, "upload_to_host", value, "download_from_host", value,
%!   "upload_from_device", ok, "download_to_device", ok, "device_copy_from_host", value,
%!   "device_copy_to_host", value, "host_copy_from_device", ok, "unknown_direction", direction,
%!   "copy_past_end", value, "copy_to_null", value, "empty_copy", ok, "narrow_pitch", pitch,
%!   "fill_host", value, "not_a_symbol", symbol, "past_symbol", value, "symbol_reversed", direction,
%!   "out_of_memory", memory, "no_such_device", device, "unrecorded_event", handle, "free_null", ok,
%!   "free_host", value, "free_middle", value, "free_as_pinned", value, "free_once", ok,
%!   "free_twice", value);

%!test compare (emulator_fixture ("refusals", "-emu") (), codes);

%!testif ; is_testing_card ()
%! expected = codes;
%! if (gpuDevice ().ToolkitVersion < 13)   # which has a code of its own for a bad grid or block
%!   for name = {"too_many_threads", "too_many_threads_in_all", "block_too_deep", "empty_grid", "empty_block", "grid_too_tall"}
%!     expected.(name{1}) = 9;
%!   endfor
%! endif
%! compare (emulator_fixture ("refusals", "-gpu") (), expected);

## What the emulator lacks, and what is past its limits, is a build error at the user's line.
%!function refuse (text, pattern)
%!  source = [tempname(), ".cu"];
%!  unwind_protect
%!    fid = fopen (source, "w");
%!    fputs (fid, ["// The first line.\r\n", text]);
%!    fclose (fid);
%!    message = evalc ('mexcuda ("-emu", "-c", "-outdir", tempdir (), source)', "disp (lasterr ())");
%!    assert (any (regexp (message, pattern)), "%s", message);
%!  unwind_protect_cleanup
%!    unlink (source);
%!  end_unwind_protect
%!endfunction

%!test refuse ("cudaSurfaceObject_t s;",
%!             'cu:2: error: the emulator lacks surfaces');
%!test refuse ('__device__ void f () { asm ("exit;"); }',
%!             'cu:2: error: the emulator lacks inline PTX');
%!test refuse ("__global__ void k () { k<<<1, 1>>> (); }",
%!             'lacks launches from device code');
%!test refuse ("#include <cusolverDn.h>\nvoid f () { cusolverDnCreate (0); cublasSgbmv (); }",
%!             '^mexcuda: \S+cu:3: the emulator lacks cusolverDnCreate, cublasSgbmv; [^\n]*-gpu\n$');
%!test refuse ("__global__ void k () { __shared__ int a[20000]; }",
%!             'too much shared data');
%!test refuse ("void f () { k<<<1, 1 (); }",
%!             'cu:2: error: expected .* and arguments');
%!test refuse ("void f () {\n",
%!             'cu:2: error: this ''\{'' is not closed');
%!test refuse (["int a = ", repmat("(", 1, 1e5)],
%!             'nested more than 256 deep');
%!test refuse (["__device__ int a = 0", repmat(" + 1", 1, 3000), ";"],
%!             'more than 4096 tokens');
%!test refuse ("__global__ void k () {}\nvoid f () { k<<<1,\n 1>>> (); missing; }",
%!             'cu:4:\d+: error: .*missing');
