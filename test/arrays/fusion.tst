## How many kernels a statement takes, what they move, and what is compiled.

%!function y = stencil (u)
%!  y = u(1:end-2, 2:end-1) + u(3:end, 2:end-1) + u(2:end-1, 1:end-2) + u(2:end-1, 3:end) ...
%!      - 4 * u(2:end-1, 2:end-1);
%!endfunction

## The kernels and the peak of device memory.  The child also checks its result against the host's.
%!function cost = cost_of_loop (body, steps)
%!  code = ['peak = 0; for put = {@(x) x, @gpuArray}, a = put{1} (1:50); b = put{1} (2:51);', ...
%!          'for k = 1:%d, %s; peak = max (peak, __cuda__ ("counters").live_bytes); end;', ...
%!          'results{1 + isgpuarray(a)} = [gather(a), gather(b)]; end; assert (results{:});', ...
%!          'c = __cuda__ ("counters"); disp ([c.compile + c.cache_load, peak])'];
%!  [~, text] = system (["OCTAVE_CUDA_ROUTE=compiled \"$TEST_OCTAVE\" --eval '", sprintf(code, steps, body), "'"]);
%!  cost = str2num (text);
%!endfunction

%!test
%! restore = with_setting ("route", "compiled");
%! x = gpuArray (rand (1000, 1));
%! chain = @(a, b, c, x) a .* x + b .* sin (x) - c;
%! [work, y] = work_of (@() chain (2, 3, 1, x));
%! assert ([work.kernel, work.kernel_bytes], [1, 2 * sizeof(x)]);
%! assert (gather (y), chain (2, 3, 1, gather (x)), 8 * eps);
%! other = gpuArray (rand (777, 1));
%! assert (work_of (@() chain (-5, 0, 7, other)).new_kernels, 0);

%!test
%! [x, y] = deal (gpuArray (rand (5000, 1)), gpuArray (rand (5000, 1)));
%! [work, total] = work_of (@() sum ((x - y) .^ 2));
%! assert ([work.kernel, work.kernel_bytes], [1, 2 * sizeof(x) + 8]);
%! assert (gather (total), sumsq (gather (x) - gather (y)), -1e-13);

%!test
%! u = gpuArray (rand (300, 21));
%! [work, y] = work_of (@() stencil (u));
%! assert ([work.kernel, work.copy], [1, 0]);
%! assert (work.kernel_bytes, 2 * sizeof (y));
%! assert (gather (y), stencil (gather (u)));

## A variable that one kernel passes through is not computed again.
%!test
%! x = gpuArray (rand (100, 1));
%! t = exp (x);
%! gather (sum (t + 1));
%! before = __cuda__ ("counters").kernel;
%! gather (t);
%! assert (__cuda__ ("counters").kernel, before);

## A long loop needs no more kernels or memory than a short one, each in a new process.
%!test
%! for body = {"a = -a", "a = 0.5 * a + b; b = b - 0.25 * a", "[a, b] = deal (b, mod (a + b, 1009))"}
%!   [short, long] = deal (cost_of_loop (body{1}, 100), cost_of_loop (body{1}, 10000));
%!   assert (numel (long) == 2 && all (long <= short), body{1});
%! endfor

## Assigning one element moves one element.
%!test
%! x = gpuArray (ones (1e5, 1));
%! s.x = gpuArray (ones (1e5, 1));
%! before = __cuda__ ("counters");
%! for i = 2:4
%!   x(i) = 5;
%!   x(i) += i;
%!   x(i + 3) = x(i);
%!   s.x(i) = 7;
%! endfor
%! __cuda__ ("wait");
%! after = __cuda__ ("counters");
%! assert (after.copy, before.copy);
%! assert (after.kernel_bytes - before.kernel_bytes < 1000);
%! assert (gather ([x(1:8), s.x(1:8)]'), [1, 7, 8, 9, 7, 8, 9, 1; 1, 7, 7, 7, 1, 1, 1, 1]);

%!test
%! make = @() {gpuArray.zeros(3), ones(2, "single", "gpuArray"), gpuArray.eye(3), gpuArray.colon(1, 9), ...
%!             gpuArray.linspace(0, 1, 7), gpuArray.true(2), NaN(2, "like", gpuArray (1))};
%! assert (work_of (make).upload, 0);

## A part that is copied within its array takes one kernel, unless the two overlap.
%!test
%! x = gpuArray (magic (4));
%! kept = x(:, 1);
%! before = __cuda__ ("counters");
%! x(:, end) = x(:, end-1);
%! assert (__cuda__ ("counters").kernel - before.kernel, 1);
%! x(2:4) = x(1:3);
%! assert (gather ([x, kept]), [16, 2, 3, 3, 16; 16, 11, 10, 10, 5; 5, 7, 6, 6, 9; 9, 14, 15, 15, 4]);

## A small result is stored if it is a variable's, and never if it is a temporary.
%!test
%! x = gpuArray (rand (1000, 1));
%! before = __cuda__ ("counters").kernel_bytes;
%! gather (nnz (x > 0.5));
%! assert (__cuda__ ("counters").kernel_bytes - before, sizeof (x) + 8);
%! is_large = x > 0.5;
%! gather (nnz (is_large));
%! assert (work_of (@() is_large).kernel, 0);
%! assert (__cuda__ ("counters").kernel_bytes - before, 2 * (sizeof (x) + 8) + sizeof (is_large));

## Padding is not sent, but what the user sends is.
%!test
%! [x, edge] = deal (gpuArray (rand (3)), [7, 7, 7]);
%! [work, y] = work_of (@() [edge; x + edge; edge]);
%! assert ([work.upload, work.kernel], [0, 1]);
%! assert (gather (y), [edge; gather(x) + 7; edge]);
%! assert (work_of (@() gpuArray (edge)).upload, 1);

## Methods that have no file are listed, and outlast every kind of clear.
%!test
%! assert (ismethod (gpuArray (1), "sum") && any (strcmp (methods ("gpuArray"), "mean")));
%! code = ['clear all; clear -f; clear classes; clear sum; warning ("error", "cuda:host-fallback");', ...
%!         'disp (class (mean (sum (gpuArray (magic (3))))))'];
%! [~, text] = system (["\"$TEST_OCTAVE\" --eval '", code, "'"]);
%! assert (text, "gpuArray\n");

## A slice of joined arrays that lies within one of them reads that one alone.
%!test
%! [a, b] = deal (magic (4), -reshape (1:12, 4, 3));
%! for part = {{":", 2:3}, {4:-1:1, 7:-2:5}, {2, 4:5}, {":", 1:6:7}, {":", 5}, {":", 5:4}, {3, 6, 1}}
%!   agrees (@(a, b) [a, b](part{1}{:}), {a, b});
%!   agrees (@(a) resize (a, 4, 7)(part{1}{:}), {a});
%!   agrees (@(a, b) subsasgn ([b, a], substruct ("()", {1:4, 2:5}), a)(part{1}{:}), {a, b});
%! endfor
%! [g, h] = deal (gpuArray (a), gpuArray (b));
%! assert (work_of (@() [g, h](:, 5:7)).kernel, 0);
%! assert (work_of (@() [g + 1, h](:, 1:4)).kernel, 1);

%!function y = softmax (x, dim)
%!  e = exp (x - max (x, [], dim));
%!  y = e ./ sum (e, dim);
%!endfunction

%!function y = z_score (x, dim)
%!  [centre, spread] = deal (mean (x, dim), std (x, 0, dim));
%!  y = (x - centre) ./ spread;
%!endfunction

## A normalisation reads its input once, and writes its result and a few totals.
%!test
%! for dims = {[10, 300], [1000, 7], [3, 50, 4], [900, 1]}
%!   x = rand (dims{1});
%!   g = gpuArray (x);
%!   for dim = find (size (x) > 1)
%!     for f = {@softmax, @z_score, @(x, dim) log (sum (exp (x - max (x, [], dim)), dim))}
%!       [work, y] = work_of (@() f{1} (g, dim));
%!       assert (gather (y), f{1} (x, dim), 1e-13);
%!       assert (work.kernel, 1 + (numel (y) < numel (x)));
%!     endfor
%!   endfor
%! endfor
%! assert (work_of (@() {softmax(g, 1), z_score(-g, 1)}).kernel <= 2);

## A line that is too long for one block keeps its own kernels.
%!test
%! x = rand (1e5, 1);
%! [work, y] = work_of (@() softmax (gpuArray (x), 1));
%! assert (gather (y), softmax (x, 1), -1e-12);
%! assert (work.kernel, 3);

## The totals of other lines, and more reductions than one kernel has room for.
%!function x = level (x)
%!  for k = 1:9
%!    x = x ./ sum (x, 1 + (k > 7)) - mean (x)' / 99;
%!    x -= min (x) / 9;
%!  endfor
%!endfunction
%!test agrees (@level, {1 + rand(6)}, 256);
%!test agrees (@(x) x - min (x) + max (x) - sum (x) + mean (x) - prod (x) + sumsq (x) - var (x), {rand(6)}, 64);

## Each reduction keeps its own domain error.
%!test
%! x = gpuArray ([4, -1; 9, 1]);
%! [bad, good] = deal (sum (sqrt (x)), sum (x));
%! assert (gather (good), [13, 0]);
%! fail ("gather (bad)", "sqrt of a real");
%! fail ("gather (x ./ sum (log (x - max (x))))", "log of a real");

%!test
%! x = rand (3e5, 1);
%! g = gpuArray (x);
%! [work, y] = work_of (@() {min(g), max(g(:)), sum(g), sumsq(g - 1)});
%! assert ([work.kernel, work.kernel_bytes], [1, sizeof(x) + 4 * 8]);
%! assert (gather ([y{:}]), [min(x), max(x), sum(x), sumsq(x - 1)], -1e-12);

## Independent statements of one shape.
%!test
%! [a, b] = deal (gpuArray (1:9), gpuArray (2:10));
%! [work, y] = work_of (@() {a + 1, b .* b, a - b});
%! assert (work.kernel, 1);
%! assert (gather (vertcat (y{:})), [2:10; (2:10) .^ 2; -ones(1, 9)]);

## A reduction that has not started yet reads its input as it was.
%!test
%! x = gpuArray (1:100);
%! [total, shares] = deal (sum (x), x / max (x));
%! x(100) = 0;
%! assert (gather ([total, shares(50), sum(x)]), [5050, 0.5, 4950]);

%!function u = assigned (u, to, from)
%!  u(to{:}) = 2 * u(from{:});
%!endfunction
%!test # A slice goes straight to another that it does not touch, and through a copy to one that it does
%! u = reshape (1:720, 8, 9, 10);
%! for row = {{1, ":", ":"}, {2, ":", ":"}, 1; {":", 9, ":"}, {":", 8, ":"}, 1; {1:2, 9:-1:1, 3}, {8:-1:7, ":", 3}, 1;
%!            {1:2, ":", ":"}, {2:3, ":", ":"}, 2; {1, ":", 2:3}, {1, ":", 1:2}, 2; {7:8:80}, {15:8:88}, 2}'
%!   [to, from, kernels] = row{:};
%!   g = gpuArray (u);
%!   __cuda__ ("wait");
%!   before = __cuda__ ("counters").kernel;
%!   g(to{:}) = 2 * g(from{:});
%!   assert ({gather(g), __cuda__("counters").kernel - before}, {assigned(u, to, from), kernels});
%! endfor

%!test # An update of a slice is one kernel, and its value stays right
%! u = magic (6);
%! g = gpuArray (u);
%! __cuda__ ("wait");
%! before = __cuda__ ("counters").kernel;
%! g(2, :) += g(5, :);
%! kept = g(:, 3) = 2 * g(:, 3) - 1;
%! assert (__cuda__ ("counters").kernel - before, 2);
%! old = g(1, :);
%! g(1, :) = old + 1;
%! g(6:-1:1, 6) = g(:, 6) + 1;
%! u(2, :) += u(5, :);
%! u(:, 3) = 2 * u(:, 3) - 1;
%! assert ({gather(kept), gather(old)}, {u(:, 3), u(1, :)});
%! u(1, :) += 1;
%! u(6:-1:1, 6) = u(:, 6) + 1;
%! assert (gather (g), u);

%!test # Each costly piece of a large concatenation has its own kernel
%! x = gpuArray.linspace (1, 2, 2 ^ 19);
%! __cuda__ ("wait");
%! join = @(x) [sin(sin (sin (x))), cos(cos (cos (x)))];
%! [work, y] = work_of (@() join (x));
%! assert (work.kernel, 2);
%! assert (gather (y), join (gather (x)), 1e-15);

%!test # A slice's new value is written once, unless a variable has it
%! [x, a] = deal (gpuArray (zeros (9000, 1)), gpuArray (ones (3000, 1)));
%! __cuda__ ("wait");
%! restore = onCleanup (@() gpu_profile ("off"));
%! gpu_profile ("on");
%! x(1:3000) = 2 * a;
%! x(1:3000) += a;
%! kernels = gpu_profile ("info").Summary;
%! assert (sum ([kernels(strcmp ({kernels.Kind}, "kernel")).Bytes]), (2 + 3) * 3000 * 8);
%! y = (x(1:3000) = x(1:3000) + 1);
%! x(2) = -1;
%! assert (gather ([x(1:3), y(1:3)]), [4, 4; -1, 4; 4, 4]);

%!function [e, h] = staggered (e, h, steps)
%!  for step = 1:steps
%!    h(1:end-1, :) += 0.5 * diff (e);
%!    e(2:end-1, :) = 0.9 * e(2:end-1, :) + 0.5 * diff (h(1:end-1, :));
%!    before = e;
%!    e(2:end-1, :) += 1;
%!    e -= before / 9;
%!  endfor
%!endfunction

%!function [e, h] = leapfrog (e, h, steps)
%!  for step = 1:steps
%!    h(1:end-1, :) += 0.5 * (e(2:end, :) - e(1:end-1, :));
%!    e(2:end-1, :) += 0.5 * (h(2:end-1, :) - h(1:end-2, :));
%!  endfor
%!endfunction

%!test # Fields that update each other in a loop settle on one kernel each, with no copy
%! e = magic (12);
%! for f = {@staggered, @leapfrog}
%!   [work, got] = work_of (@() nthargout (1:2, f{1}, gpuArray (e), gpuArray (0 * e), 20));
%!   assert (cellfun (@gather, got, "UniformOutput", false), nthargout (1:2, f{1}, e, 0 * e, 20));
%! endfor
%! assert ([work.kernel <= 42, work.copy], [true, 0]);

%!test # Many wide transposed inputs fit a block's shared memory
%! restore = with_setting ("route", "compiled");
%! z = arrayfun (@(k) {complex(magic (40), k)}, 1:8);
%! agrees (@(a, b, c, d, e, f, g, h) exp (1e-3i * (a.' + b.' + c.' + d.' + e.' + f.' + g.' + h.')), z, 64);

%!function [sums, peaks, earlier] = logged (x, sums, peaks)
%!  for k = 1:24
%!    x = 0.5 * x + k;
%!    sums(k) = sum (x);
%!    peaks(1, 1, 25 - k) = max (x);
%!    if (k == 9)
%!      earlier = sums;
%!      sums(3) = sums(8) - sums(1);
%!    endif
%!  endfor
%!endfunction

%!test # A loop's log shares kernels: among its entries, and among their reductions
%! inputs = {(1:90000)', zeros(1, 30), ones(1, 1, 24)};
%! on_device = cellfun (@gpuArray, inputs, "UniformOutput", false);
%! [work, got] = work_of (@() nthargout (1:3, @logged, on_device{:}));
%! assert (cellfun (@gather, got, "UniformOutput", false), nthargout (1:3, @logged, inputs{:}), -1e-13);
%! assert (work.kernel < 2 * 24);

%!function [y, worst] = newton_step (y)
%!  residual = exp (y) - 2;
%!  y -= residual ./ exp (y);
%!  worst = max (abs (residual));
%!endfunction

%!test # A reduction computes a variable that shares its work
%! x = gpuArray (linspace (0, 1, 90000));
%! [work, got] = work_of (@() nthargout (1:2, @newton_step, x));
%! assert (cellfun (@gather, got, "UniformOutput", false), nthargout (1:2, @newton_step, gather (x)), 1e-14);
%! assert (work.kernel, 1);

%!test # So do the costly inputs of one stencil
%! [x, f] = deal (linspace (0, 1, 90000), @(x) diff (exp (x) .* x) + diff (sin (x) + x));
%! on_device = gpuArray (x);
%! [work, y] = work_of (@() f (on_device));
%! assert (gather (y), f (x), 1e-14);
%! assert (work.kernel, 2);
