## Forge's image, signal and statistics packages give the host's answers for gpuArrays.

%!function tf = has (name)
%!  tf = ! isempty (pkg ("list", name));
%!endfunction

## The package's section of call_forms.txt stays on the device, and the host accepts each form.
%!function assert_forms (name)
%!  [failures, ~, errors] = call_forms (name, {"double"});
%!  assert (strjoin ([failures, errors], "\n"), "");
%!endfunction

%!shared restore, I, U, BW, x
%! restore = silence_warnings ();
%! rand ("state", 1);
%! I = rand (10, 12);
%! U = uint8 (255 * I);
%! BW = logical (kron ([1, 0, 1; 0, 0, 0; 1, 0, 0], ones (3)));
%! x = sin ((1:48)' / 2) + rand (48, 1);

%!testif ; has ("image")
%! pkg load image
%! assert (disagreements ({@(put) imresize(put (U), 0.5), @(put) imrotate(put (uint16 (U)), 30), ...
%!                         @(put) padarray(put (single (I)), [1, 2], "symmetric"), @(put) im2uint16(put (U)), ...
%!                         @(put) imcomplement(put (U)), @(put) nthargout(1:2, @imhist, put (U)), ...
%!                         @(put) imfilter(put (U), ones (3) / 8, "replicate"), @(put) medfilt2(put (U)), ...
%!                         @(put) imdilate(put (BW), ones (3)), @(put) nthargout(1:2, @bwlabel, put (BW)), ...
%!                         @(put) bwdist(put (BW)), @(put) graythresh(put (U)), ...
%!                         @(put) regionprops(put (BW), {"Area", "Centroid", "FilledArea"})}, 16), "");
%! assert (isgpuarray (imerode (gpuArray (U), ones (3))) && isgpuarray (bwlabel (gpuArray (BW))));
%! assert_forms ("image");

%!testif ; has ("signal")
%! pkg load signal
%! [b, a] = butter (3, 0.3);
%! assert (disagreements ({@(put) sosfilt([1, 2, 1, 1, -0.5, 0.2], put (x)), @(put) filtfilt(b, a, put (x)), ...
%!                         @(put) medfilt1(put (single (x))), @(put) upfirdn(put (x), [1, 2, 1], 2, 3), ...
%!                         @(put) hilbert(put (x)), @(put) xcorr(put (x), 5), @(put) dct(put (x))}, 200), "");
%! assert (isgpuarray (medfilt1 (gpuArray (x))));
%! assert_forms ("signal");

## Half of each spectrum is enough for long real vectors.
%!testif ; has ("signal")
%! pkg load signal
%! long = rand (2^17, 1);
%! for f = {@(x) xcorr(x), @(x) xcorr(x, 1 - x)}
%!   before = __cuda__ ("rule_counts").real_of_inverse;
%!   assert (gather (f{1} (gpuArray (long))), f{1} (long), 1e-9);
%!   assert (__cuda__ ("rule_counts").real_of_inverse, before + 1);
%! endfor

%!testif ; has ("statistics")
%! pkg load statistics
%! assert (disagreements ({@(put) normcdf(put (single (x))), @(put) normpdf(put (single (x)), 1, 2), ...
%!                         @(put) expinv(put (single (I))), @(put) gampdf(put (x), 2, 3), ...
%!                         @(put) median(put (U), "native"), @(put) var(put (I), 0, [1, 2]), ...
%!                         @(put) geomean(put (I)), @(put) pdist(put (I))}, 200), "");
%! assert_forms ("statistics");

## The other order: the package is there before cuda's wrappers are.
%!testif ; has ("image")
%! code = ['__cuda__ ("unload"); pkg load image; __cuda__ ("load"); warning off all;', ...
%!         'y = imerode (gpuArray (uint8 (magic (4))), ones (3)); printf ("%s %s", class (y), underlyingType (y));'];
%! [~, text] = system (sprintf ("\"$TEST_OCTAVE\" --eval '%s' 2>/dev/null", code));
%! assert (text, "gpuArray uint8");

## Windows at every edge and in a middle dimension, long sides, and both kernels for ranks.
%!testif ; has ("image")
%! pkg load image
%! [T, wide] = deal (rand (5, 6, 3), int16 (1000 * rand (3, 40)));
%! for route = {"interpreted", "compiled"}
%!   earlier = __cuda__ ("route", route{1});
%!   agrees (@(x) medfilt2 (x, [5, 3]), {single(I)});
%!   __cuda__ ("route", earlier);
%! endfor
%! agrees (@(x) imerode (x, [1, 0, 1; 0, 1, 1]), {T});
%! agrees (@(x) imdilate (x, ones (1, 30)), {wide});
%! agrees (@(x) ordfiltn (x, 5, true (3, 3, 3)), {T});
%! agrees (@(x) bwlabeln (x, 6), {rand(40, 5, 4) > 0.5}, 0, 2);

## One component has so many runs that they are joined in rounds, and not in turn.
%!testif ; has ("image")
%! pkg load image
%! agrees (@bwlabel, {rand(300) > 0.45}, 0, 2);

## Sparse and dense masks, blobs, stripes, and shapes with a single row or column.
%!testif ; has ("image")
%! pkg load image
%! blobs = conv2 (rand (70, 90), ones (5), "same") > 13;
%! for bw = {rand(37, 41) > 0.7, rand(37, 41) > 0.4, blobs, true(5, 4), false(3, 4), rand(1, 600) > 0.5, ...
%!           rand(600, 1) > 0.5, logical(mod ((1:21)' + (1:18), 2)), [mod((1:30)', 2) > 0, true(30, 1)]}
%!   agrees (@(x) bwlabel (x, 4), bw, 0, 2);
%!   agrees (@(x) bwlabel (x, 8), bw, 0, 2);
%! endfor
%! assert (gather (bwlabel (gpuArray (true))), 1);   # where the package's own writes past its table

## Samples come from gpurng's stream, and large work arrays are made on the device.
%!testif ; has ("statistics")
%! pkg load statistics
%! one = gpuArray (1);
%! for draw = {@() normrnd(one, 2, 4, 1), @() exprnd(one, 4, 1), @() betarnd(one, 3, 4, 1), ...
%!             @() datasample(one * (1:999), 4), @() randsample(one * (1:999), 4)}
%!   gpurng (1);
%!   [first, second] = deal (draw{1} (), draw{1} ());
%!   gpurng (1);
%!   assert (isgpuarray (first) && isequal (first, draw{1} ()) && ! isequal (first, second));
%! endfor
%! z = gpuArray.rand (256);
%! assert (work_of (@() normcdf (z, 1, 2) + normpdf (z, 1, 2)).upload_bytes < 100);
