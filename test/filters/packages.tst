## The usual forms of the packages' functions, which have device versions of their own.

%!function tf = has (name)
%!  tf = ! isempty (pkg ("list", name));
%!endfunction

## The kernels for any sizes and those that are tuned give the same bits, and the host's answer.
%!function agrees_by_both (f, x, ulps = 0)
%!  earlier = __cuda__ ("route", "interpreted");
%!  unwind_protect
%!    agrees (f, {x}, ulps);
%!    fixed = gather (f (gpuArray (x)));
%!    __cuda__ ("route", "compiled");
%!    assert (gather (f (gpuArray (x))), fixed);
%!  unwind_protect_cleanup
%!    __cuda__ ("route", earlier);
%!  end_unwind_protect
%!endfunction

%!shared restore, I, U, holed, v
%! restore = silence_warnings ();
%! rand ("state", 1);
%! I = rand (131, 77);
%! U = uint8 (255 * I);
%! holed = I;
%! holed([1, 700, 9000]) = NaN;
%! v = rand (4000, 1) - 0.5;

%!testif ; has ("image")
%! pkg load image
%! for padding = {"replicate", "symmetric", "circular", "zeros", 300, -1.5}
%!   for x = {I(1:4, 1:3), U(1:5, 1), I(1:3, 1:2) > 0.5, complex(I(1:2, 1:2), 1), single(rand (2, 3, 2))}
%!     for margins = {[1, 2], 2, [0, 9], [0, 0], [1, 0, 2]}
%!       agrees (@(x) padarray (x, margins{1}, padding{1}), x);
%!     endfor
%!   endfor
%! endfor
%! agrees (@(x) padarray (x, [1, 2], 7, "pre"), {U});
%! agrees (@(x) padarray (x, [1, 2], "reflect"), {U});
%! fail ("padarray (gpuArray (1), [1, 1], 'sideways')", "padarray");

%!testif ; has ("image")
%! pkg load image
%! for x = {I(1:9, 1:8), U(1:9, 1:8), single(rand (5, 6, 3)), I(1:2, 1:2)}
%!   for taps = {[1, 2; 3, 5; 7, 11] / 32, [1, 0, -3, 4] / 4, single(0.5)}
%!     for options = {{}, {"replicate"}, {"conv", "symmetric"}, {"circular", "same"}, {9}, {"full"}}
%!       agrees (@(x) imfilter (x, taps{1}, options{1}{:}), x, 8 * isfloat (x{1}));
%!     endfor
%!   endfor
%! endfor
%! agrees (@imfilter, {I(1:5, 1:4), [1, Inf; 2, 3]}, 8);

%!testif ; has ("image")
%! pkg load image
%! agrees_by_both (@(x) imerode (x, ones (7)), U);
%! agrees_by_both (@(x) imdilate (x, strel ("disk", 5, 0)), U);
%! agrees_by_both (@(x) imdilate (x, [1, 0, 0, 1; 0, 0, 1, 1], "full"), I);
%! agrees_by_both (@(x) imerode (x, [1, 0; 1, 1; 0, 1], "valid"), single (rand (70, 40, 2)));
%! agrees_by_both (@(x) imopen (x, ones (3)), I > 0.2);
%! agrees (@(x) [imopen(x, 1), imerode(x, 1), imdilate(x, true, "full")], {[1, NaN; -Inf, 3]});
%! agrees_by_both (@(x) imtophat (x, ones (15)), U);
%! for x = {U(1:9, 1:8), I(1:9, 1:8) > 0.4, int16(U(1:9, 1:8))}
%!   for f = {@imopen, @imclose, @imtophat, @imbothat}
%!     agrees (@(x) f{1} (x, [1, 1; 0, 1]), x);
%!   endfor
%! endfor

%!testif ; has ("image")
%! pkg load image
%! agrees_by_both (@medfilt2, U);
%! agrees_by_both (@(x) medfilt2 (x, [5, 5], "symmetric"), single (I));
%! agrees_by_both (@(x) ordfilt2 (x, 2, logical ([1, 0, 1; 1, 1, 0])), I);
%! agrees_by_both (@stdfilt, single (I), 2 ^ 32);
%! for options = {{[2, 2]}, {logical([1, 1; 0, 1]), "circular"}, {7, [1, 3]}}
%!   agrees (@(x) medfilt2 (x, options{1}{:}), {U(1:9, 1:8)});
%! endfor
%! agrees (@(x) stdfilt (x, ones (2, 3), "replicate"), {U(1:9, 1:8)}, 16);
%! assert (gather (medfilt2 (gpuArray (holed))), medfilt2 (holed));

%!test
%! gaps = v;
%! gaps([1, 1800, 1801]) = NaN;
%! agrees_by_both (@(x) movmean (x, 25), gaps, 16);
%! agrees_by_both (@(x) movmean (x, 25), [v; v]', 16);
%! agrees_by_both (@(x) movmax (x, 25), [gaps, v]);
%! agrees_by_both (@(x) movmedian (x, 5), gaps);
%! agrees_by_both (@(x) movvar (x, 3, 0, "dim", 2), holed, 16);

%!testif ; has ("signal")
%! pkg load signal
%! agrees_by_both (@(x) medfilt1 (x, 4), v, 1);
%! spiked = v;
%! spiked(2000) = Inf;
%! agrees_by_both (@(x) upfirdn (x, v(1:63), 3, 2), [v, spiked], 16);
%! agrees_by_both (@(x) upfirdn (x, v(1:600), 1, 8), [v; v]', 64);
%! agrees_by_both (@(x) upfirdn (x, v(1:5), 8, 7), v, 16);
%! agrees_by_both (@(x) upfirdn (x, v(1:600), 1, 1), v, 64);
%! for options = {{}, {16}, {15, 100}, {32, 8, 20}, {32, 8, hamming(9), 0}}
%!   agrees (@(x) specgram (x, options{1}{:}), {v(1:300)'}, 16, 3);
%! endfor
%! agrees (@(x) specgram (x, 16), {single(v(1:300))}, 2^31);
%! agrees (@(x) specgram (x, 16, 8, single (hamming (9))), {v(1:300)}, 2^31);

%!testif ; has ("image")
%! pkg load image
%! for x = {I(1:21, 1:19), single(rand (9, 11, 3)), U(1:21, 1:19), I(1, 1:7), I(1:2, 1), int32(U(1:9, 1:3))}
%!   for options = {{1.5, "bilinear"}, {0.4}, {[7, 30], "linear"}, {0.07, "bicubic"}, {[rows(x{1}), 5]}, {[NaN, 9]}}
%!     agrees (@(x) imresize (x, options{1}{:}), x, 2 * isfloat (x{1}));
%!   endfor
%! endfor

%!testif ; has ("image")
%! pkg load image
%! large = rand (250, 270);
%! agrees (@(x) imrotate (x, 31, "bilinear", "crop"), {single(large)}, 2);
%! agrees (@(x) imrotate (x, 17, "bicubic"), {large}, 4096);
%! agrees (@(x) imrotate (x, 17, "bilinear", "crop", 300), {uint8(255 * large)});
%! agrees (@(x) imrotate (x, 61, "nearest", "crop"), {int16(999 * large)});
%! agrees (@(x) imrotate (x, -100), {uint8(255 * large)});
%! agrees (@(x) imrotate (x, 200, "bilinear", "loose", 0.5), {rand(150, 150, 3)}, 4096);
%! agrees (@(x) imperspectivewarp (x, [1, 0.1, 3.3; 0, 0.9, 0.7; 1e-4, 0, 1.1], "linear", "same"), {large}, 4096);

%!testif ; has ("image")
%! pkg load image
%! for x = {rand(5, 4, 3), rand(5, 4, 3, "single"), uint8(255 * rand (5, 4, 3)), rand(6, 3)}
%!   agrees (@rgb2ycbcr, x, 4 * isfloat (x{1}));
%! endfor
%! fail ("rgb2ycbcr (gpuArray (2 * ones (2, 2, 3)))", "RGB image");

%!testif ; has ("statistics")
%! pkg load statistics
%! for x = {[v(1:40) * 9; NaN; Inf; -Inf; 0; 1], single([I(1:9), 0, 1])}
%!   for options = {{}, {1, 3}, {-1, 2}, {1, 0}, {Inf, 1}, {single(1), 2}}
%!     for f = {@normcdf, @normpdf, @norminv}
%!       agrees (@(x) f{1} (x, options{1}{:}), x, 8);
%!     endfor
%!   endfor
%! endfor

%!test
%! x = [0, 1e-300, logspace(-9, 2.8, 300), 2 - eps, 2, 2 + 2 * eps];
%! for order = [0, 1, -1]
%!   assert (gather (besselk (order, gpuArray (x))), real (besselk (order, x)), -64 * eps);
%! endfor
%! assert (gather (besselk (7, gpuArray (x(3:end)))), besselk (7, x(3:end)), -64 * eps);
%! agrees (@(x) besselk (2, x), {single([0.5, 3])}, 2);

## Each round of randg takes a normal number for every element from the stream, and then a uniform one.
%!test
%! for shape = {2.5, 0.3, 0.2 + I(1:20, 1:30) * 3}
%!   gpurng (4);
%!   [x, next] = deal (randg (gpuArray (shape{1}), 20, 30), gpuArray.rand ());
%!   gpurng (4);
%!   [d, want] = deal (shape{1} + (shape{1} < 1) - 1/3, NaN (20, 30));
%!   while (any (isnan (want(:))))
%!     [z, u] = deal (gather (gpuArray.randn (20, 30)), gather (gpuArray.rand (20, 30)));
%!     cube = max (1 + z ./ (3 * sqrt (d)), 0) .^ 3;
%!     is_taken = isnan (want) & log (u) < z .^ 2 / 2 + d .* (1 - cube + log (cube));
%!     want(is_taken) = (d .* cube)(is_taken);
%!   endwhile
%!   assert (gather (x), want .* gather (gpuArray.rand (20, 30)) .^ ((shape{1} < 1) ./ shape{1}), -1e-13);
%!   assert (gather (next), gather (gpuArray.rand ()));
%! endfor
%! assert (! any (isnan (randg (gpuArray (3), 1, 2 ^ 18 + 5))));

%!testif ; has ("statistics")
%! pkg load statistics
%! gpurng (4);
%! want = [3 * randg(gpuArray (2.5), 4, 5)(:); gpuArray.rand()];
%! gpurng (4);
%! assert (isequal ([gamrnd(gpuArray (2.5), 3, [4, 5])(:); gpuArray.rand()], want));

%!test
%! A = sprand (30, 40, 0.1);
%! A(:, 7) = 0;
%! for chosen = {[7, 3, 3, 40, 7, 1], 7, [2, 5; 9, 9]}
%!   agrees (@(a, k) a(:, k), {A, chosen{1}});
%!   agrees (@(a, k) a(:, k), {A * 1i, chosen{1}});
%!   agrees (@(a, k) a(:, k), {A > 0, chosen{1}});
%! endfor
%! fail ("gpuArray (A)(:, gpuArray (41))", "out of bound");

## A user's own function keeps its calls, with any outputs.
%!test
%! folder = tempname ();
%! mkdir (folder);
%! unwind_protect
%!   for name = {"normpdf", "imerode", "imgaussfilt"}
%!     file = fopen (fullfile (folder, [name{1}, ".m"]), "w");
%!     fprintf (file, "function [a, b] = %s (x, y)\n  a = class (x); b = y;\nend\n", name{1});
%!     fclose (file);
%!   endfor
%!   addpath (folder);
%!   assert ({normpdf(gpuArray (1), 2), imerode(gpuArray (1), 1), nthargout(2, @imgaussfilt, gpuArray (1), 2)},
%!           {"gpuArray", "gpuArray", 2});
%! unwind_protect_cleanup
%!   rmpath (folder);
%!   confirm_recursive_rmdir (false, "local");
%!   rmdir (folder, "s");
%! end_unwind_protect

## A replay follows its host arguments, and the stream.
%!testif ; has ("image") && has ("statistics")
%! pkg load image statistics
%! for f = {@(x, k) imfilter(x, [1, k]), @(x, k) imgaussfilt(x, k), @(x, k) normcdf(x, k, k), @(x, k) padarray(x, 1, k), ...
%!          @(x, k) imresize(medfilt2 (x), k), @(x, k) bwlabel(x > k / 4), @(x, k) gamrnd(x(1) + k, 2, 3, 3)}
%!   compiled = gpu_compile (f{1});
%!   for k = [1, 1, 2, 3, 2.5, 2.5]
%!     x = gpuArray (rand (6, 7));
%!     gpurng (2 * k);
%!     want = f{1} (x, k);
%!     gpurng (2 * k);
%!     assert (gather (compiled (x, k)), gather (want));
%!   endfor
%! endfor
