## accumarray into many bins, with subscripts that come again.

## Bins for teams, warps and blocks, empty ones, and runs of neighbours.
%!function s = skewed ()
%!  s = [mod((1:9000)' .^ 2, 8999) + 1; repelem([7; 4000; 8200; 9000], [1500; 1024; 1025; 17]); repelem((21:60)', 1:40)];
%!  s(1:5:9000) = 11;
%!endfunction
%!function bytes = live_bytes ()
%!  bytes = __cuda__ ("counters").live_bytes;
%!endfunction
%!function s = indexed (host)
%!  s = gpuArray (host);
%!  for k = 1:3
%!    accumarray (s, s, [9000, 1]);
%!  endfor
%!endfunction
%!function check (s)
%!  v = mod ((1:numel (s))', 13);
%!  assert (gather (accumarray (s, gpuArray (v), [9000, 1])), accumarray (gather (s), v, [9000, 1]));
%!endfunction

%!test # One kernel gives the bits of the first call
%! randn ("state", 1);
%! host = skewed ();
%! s = indexed (host);
%! v = randn (size (host)) .* exp (9 * randn (size (host)));
%! odd = v;
%! odd([1:8, 9001, 9002, 10600, 11600, end]) = [Inf, NaN, -Inf, 5e-324, 1e300, Inf, -0, 0, Inf, -Inf, NaN, -Inf, Inf];
%! for x = {v, odd, single(odd), complex(v, odd), single(complex (odd, v))}
%!   g = gpuArray (x{1});
%!   first = gather (accumarray (gpuArray (host), g, [9000, 1]));
%!   [work, again] = work_of (@() accumarray (s, g, [9000, 1]));
%!   assert ([work.kernel, work.fill, work.copy], [1, 0, 0]);
%!   assert (gather (again), first);
%!   want = accumarray (host, double (x{1}), [9000, 1]);
%!   bound = 64 * eps (class (x{1})) * accumarray (host, abs (double (x{1})), [9000, 1]);
%!   assert (isnan (first), isnan (want));
%!   assert (! any (abs (first - want) > bound));
%! endfor
%! for x = {odd, single(v), int8(v), uint64(v), v > 0}
%!   for f = {@max, @min}
%!     assert (gather (accumarray (s, gpuArray (x{1}), [9000, 1], f{1})), accumarray (host, x{1}, [9000, 1], f{1}));
%!   endfor
%! endfor

%!test # Teams of every width, and other classes of subscripts
%! for each = {2, @int64; 5, @double; 20, @int32; 40, @single; 60, @uint64}'
%!   host = each{2} (mod ((1:4100 * each{1})' * 7, 4100) + 1);
%!   [s, v] = deal (gpuArray (host), mod ((1:numel (host))', 13));
%!   for k = 1:3
%!     totals = accumarray (s, v);
%!   endfor
%!   assert (gather (totals), accumarray (host, v));
%! endfor

%!test # The index is no larger than the subscripts, and goes with them
%! before = live_bytes ();
%! s = gpuArray (skewed ());
%! own = live_bytes () - before;
%! s = indexed (skewed ());
%! assert (live_bytes () - before > own && live_bytes () - before <= 2 * own);
%! s(5) = 77;
%! assert (live_bytes () - before, own);
%! check (s);
%! s = indexed (skewed ());
%! clear s;
%! assert (live_bytes (), before);
%! for host = {uint16(skewed ()), [ones(9000, 1); (1:9000)']}
%!   s = indexed (host{1});
%!   assert (live_bytes () - before < 1.2 * sizeof (host{1}));
%!   check (s);
%! endfor

%!test # Other sizes, copies that change, and a reset
%! s = indexed (skewed ());
%! copy = s;
%! copy(1:100) = 3;
%! check (copy);
%! check (s);
%! assert (gather (accumarray (s, s, [9500, 1])), accumarray (skewed (), skewed (), [9500, 1]));
%! s = indexed (skewed ());
%! reset (gpuDevice ());
%! fail ("accumarray (s, 0.5, [9000, 1])", "no longer exists");
%! check (indexed (skewed ()));

%!test # Memory that runs short takes it back
%! unwind_protect
%!   setenv ("OCTAVE_CUDA_MEMORY_LIMIT", "2M");
%!   reset (gpuDevice ());
%!   s = indexed (skewed ());
%!   filler = arrayfun (@(k) gpuArray (k + (1:16384)'), 1:15, "UniformOutput", false);
%!   clear filler;
%!   assert (live_bytes () < 1.2 * sizeof (skewed ()));
%!   check (s);
%! unwind_protect_cleanup
%!   setenv ("OCTAVE_CUDA_MEMORY_LIMIT", "");
%!   reset (gpuDevice ());
%! end_unwind_protect

%!test # Replays use it, and notice other subscripts
%! fast = gpu_compile (@(s, v) accumarray (s, v, [9000, 1]));
%! host = skewed ();
%! [s, v] = deal (gpuArray (host), gpuArray (host / 4));
%! for k = 1:8
%!   [work, totals] = work_of (@() fast (s, v));
%!   assert (gather (totals), accumarray (host, gather (v), [9000, 1]));
%!   if (k == 5)
%!     assert ([work.kernel, work.fill], [1, 0]);
%!     s(2) = host(2) = 8888;
%!   elseif (k == 7)
%!     s = gpuArray (host = flipud (host));
%!   endif
%! endfor

## A long run of kernels is sent whole, and writes its own subscripts in the same memory each time.
%!function totals = with_own_subscripts (x)
%!  for k = 1:9
%!    x += max (x);
%!  endfor
%!  s = min (max (mod (x, 9000) + 1, 1), 9000);
%!  totals = 0;
%!  for k = 1:3
%!    totals += accumarray (s, x + k, [9000, 1]);
%!  endfor
%!endfunction
%!test
%! fast = gpu_compile (@with_own_subscripts);
%! for k = 1:4
%!   x = k * (1:10000)';
%!   assert (gather (fast (gpuArray (x))), with_own_subscripts (x));
%! endfor

%!test # A column is read where it lies
%! host = skewed ();
%! x = mod (host + (1:3), 17);
%! [s, g] = deal (indexed (host), gpuArray (x));
%! assert (work_of (@() accumarray (s, g(:, 2), [9000, 1])).kernel, 1);
%! for part = {@(x) x(:, 3), @(x) x(end:-1:1, 2), @(x) x(2:3:end), @(x) x(4:rows (x) + 3)}
%!   agrees (@(s, x) accumarray (s, part{1} (x)), {host, x});
%!   agrees (@(s, x) accumarray (mod (s, 5) + 1, part{1} (x)), {host, x});
%! endfor

%!test # Counts of runs, of a common bin and of scattered ones
%! for s = {skewed(), sort(skewed ()), [9000; ones(5000, 1)], merge(mod (1:9001, 3)' > 0, 5, (1:9001)')}
%!   agrees (@(s) accumarray (s, 1), s);
%!   agrees (@(s) accumarray (s, mod (cumsum (s), 7)), s);
%! endfor
