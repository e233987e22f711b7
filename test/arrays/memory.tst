## The pool, running out of memory, and arrays that outlive their context.

%!function limit_memory (size)
%!  setenv ("OCTAVE_CUDA_MEMORY_LIMIT", size);
%!  reset (gpuDevice ());
%!endfunction

%!function bytes = live_bytes ()
%!  bytes = __cuda__ ("counters").live_bytes;
%!endfunction

%!test
%! before = live_bytes ();
%! a = gpuArray (rand (1024, 1));
%! b = {a, a(:), a + 1};
%! clear a;
%! assert (live_bytes () - before, 8192);
%! clear b;
%! assert (live_bytes (), before);

%!test
%! limit_memory ("32M");
%! kept = gpuArray (ones (2^21, 1));
%! fail ("gpuArray (ones (3 * 2^20, 1))",
%!       'out of device memory: 24.0 MiB \(25165824 bytes\) asked for, 16.0 MiB \(16777216 bytes\) free');
%! fail ("gpuArray.zeros (3 * 2^20, 1)", "24.0 MiB .* asked for");
%! assert (gather (kept(end)), 1);
%! assert (gather (gpu_square (gpuArray ([2, 3]))), [4, 9]);

## The pool keeps at most a quarter, however large the block.
%!test
%! watch_library ();
%! limit_memory ("32M");
%! for megabytes = [28, 6, 7]
%!   x = gpuArray (rand (megabytes * 2^17, 1));
%!   clear x
%!   [~, held, ~] = __failures__ ("held");
%!   assert (held <= 8 * 2^20 + 2^16 && (held >= megabytes * 2^20) == (megabytes < 8));
%! endfor

## Code that finds no memory gets the pool's.
%!test
%! limit_memory ("32M");
%! x = gpuArray ([1, 2]);
%! gpuArray (rand (2^17, 1));
%! clear ans
%! __failures__ ("crowd", true);
%! restore = onCleanup (@() __failures__ ("crowd", false));
%! assert (gather (x + 1), [2, 3]);

## A host array may be larger than the device's memory.
%!test
%! limit_memory ("16M");
%! x = rand (5e6, 1);
%! assert (isequal (gpu_square (x), x .* x));

## Pending values do not keep dead arrays alive when memory is short.
%!test
%! limit_memory ("4M");
%! total = gpuArray.zeros (2^16, 1);
%! for k = 1:30
%!   total += gpuArray (k * ones (2^16, 1));
%!   firsts{k} = gpuArray (k * ones (2^16, 1))(1:2);
%! endfor
%! assert (gather ([total(end), firsts{30}(2), firsts{1}(1)]), [465, 30, 1]);

## Values that are promised but not yet computed run out of memory too.
%!test
%! limit_memory ("4M");
%! x = gpuArray (ones (2^15, 1));
%! fail ("for k = 1:100, many{k} = x + k; end", "out of device memory");

%!test
%! fail ("limit_memory ('plenty'); gpuArray (1:2)", "OCTAVE_CUDA_MEMORY_LIMIT is 'plenty'");
%! setenv ("OCTAVE_CUDA_MEMORY_LIMIT", "");

%!test
%! old = {gpuArray([1, 2]), gpuArray([1, 2]) + 1, gpuArray(5)};
%! reset (gpuDevice ());
%! for g = old
%!   g = g{1};
%!   assert (! existsOnGPU (g));
%!   for code = {"gather (g)", "g + 1", "sum (g)", "g(1)", "g(1) = 2", "gpu_square (g)", "cat (2, g, 1)", "g'", "disp (g)"}
%!     fail (code{1}, "no longer exists on the device");
%!   endfor
%! endfor
%! assert (gather (gpuArray ([1, 2]) + 1), [2, 3]);

## 100,000 calls, failing ones among them, leak neither device nor host memory.
%!test
%! g = gpuArray (1:64);
%! for round = 1:4
%!   before = [live_bytes(), memory().ram_used_octave];
%!   for k = 1:4000
%!     y = gpu_square (g);
%!     h = gather (gpuArray (gpu_square (1:4)));
%!     y = g + k;
%!     y(1) = 0;
%!     try, gpuArray.zeros (2^50, 1); end
%!     try, gpu_square ({}); end
%!   endfor
%!   growth(round) = memory ().ram_used_octave - before(2);
%! endfor
%! assert (live_bytes (), before(1));
%! ## The heap grows in steps while it settles, but a leak would show in every round.
%! assert (min (growth) < 2^16);

## A gathered array's memory is used again, but never while an array has it, and a child sees it.
%!test
%! g = gpuArray.colon (1, 70000);
%! kept = cell (1, 3);
%! for k = 1:6
%!   kept{1 + mod(k, 3)} = gather (k * g);
%!   x = gather (-g);
%!   sent = gpuArray (x);
%!   x(1) = k;
%!   assert (gather (sent), -(1:70000));
%! endfor
%! assert (vertcat (kept{:}), [6; 4; 5] .* (1:70000));
%! if ((child = fork ()) == 0)
%!   exec ("sh", {"-c", sprintf("exit %d", x(1) + (x(end) == -70000))});
%! endif
%! assert (WEXITSTATUS (nthargout (2, @waitpid, child)), 7);
%! clear kept x;
%! assert (gather (2 * g), 2 * (1:70000));

## A mask keeps its positions only if they take less than it does, and gives them back when asked.
%!test
%! limit_memory ("1M");
%! n = 2^15;
%! x = gpuArray ((1:n)' + 0);
%! [dense, thin] = deal (x > 5, x <= n / 16);
%! wait (gpuDevice ());
%! before = live_bytes ();
%! gather (x(dense));
%! assert (live_bytes () - before <= 512);
%! gather (x(thin));
%! assert (any (live_bytes () - before - n / 2 == [1, 2] * 512));
%! large = gpuArray (rand (2^16, 1));
%! assert (live_bytes () - before <= 2 * 512 + sizeof (large));
