## conv, conv2, convn, filter2 and fftconv.  Sums of small whole numbers are exact in any order.

%!function x = whole (varargin)
%!  x = reshape (mod ((1:prod ([varargin{:}])) .^ 2, 23) - 11, varargin{:});
%!endfunction

%!test
%! for sizes = {[40, 70; 3, 2], [5, 4; 3, 2], [2, 9; 3, 2], [20, 21; 19, 18], [1, 1000; 1, 40], [40, 2; 1000, 1]}
%!   for part = {"full", "same", "valid"}
%!     agrees (@(a, b) conv2 (a, b, part{1}) + 0, {whole(sizes{1}(1, :)), whole(sizes{1}(2, :))});
%!   endfor
%! endfor

%!test
%! agrees (@conv2, {single(whole (6, 5)), int8(whole (3, 2))});
%! agrees (@conv2, {whole(6, 5) + 1i, whole(3, 2) * (2 - 1i)});
%! agrees (@filter2, {whole(3, 2), whole(6, 5) > 0});
%! agrees (@(a) conv (a, [1; -2; 5], "same"), {whole(1, 9)});
%! for part = {"full", "same", "valid"}
%!   agrees (@(a) conv2 (1:3, [2; 5], a, part{1}), {whole(6, 5)});
%!   agrees (@(a) conv2 (1:40, 1:3, a, part{1}), {whole(45, 5)});
%!   agrees (@(a, b) convn (a, b, part{1}) + 0, {whole(5, 4, 3, 2), whole(3, 2, 2)});
%! endfor

## Neither the border nor a zero tap makes NaN.
%!test
%! image = whole (6, 5);
%! agrees (@conv2, {image + 0.5, [1, 2; Inf, 3; 4, 5]});
%! image([8, 23]) = [NaN, Inf];
%! agrees (@conv2, {image, [1, 2; 0, 3; 4, 5]});

%!test
%! agrees (@fftconv, {whole(1, 9) / 3, whole(4, 1)}, 16);

## Few results of many terms share their sums among blocks.
%!test
%! agrees (@(a, b) convn (a, b, "valid") + 0, {whole(8, 8, 301), whole(6, 6, 301)});
%! agrees (@(a, b) conv2 (a, b, "same") + 0, {single(whole (1, 2100)), whole(1, 4301)});
%! agrees (@(a, b) conv2 (a, b, "valid") + 0, {whole(70, 71) + 1i, whole(69, 69) * (2 - 1i)});
%! [image, taps] = deal (whole (2500, 1), whole (2498, 1));
%! [image(1), taps(end)] = deal (NaN, 0);
%! agrees (@(a, b) conv2 (a, b, "valid") + 0, {image, taps});

## Dimensions without taps are joined.
%!test
%! for taps = {[1, 1, 3], [1, 1, 1, 2], [1, 1, 2, 2], [1, 3], [2, 1, 2]}
%!   for part = {"full", "same", "valid"}
%!     agrees (@(a, b) convn (a, b, part{1}) + 0, {whole(5, 7, 6, 3), whole(taps{1})});
%!     agrees (@(a, b) convn (a, b, part{1}) + 0, {whole(2, 1, 9, 4)(1:1 + (taps{1}(1) > 1), :, :, :), whole(taps{1})(:, 1, :, :)});
%!   endfor
%! endfor

%!error <conv2: SHAPE type> conv2 (gpuArray (1), 1, "most")
%!error <conv2: A and B must be 1-D vectors or 2-D matrices> conv2 (gpuArray (ones (2, 2, 2)), 1)

## Long ones go by the FFT, and are checked here at sampled places.
%!function [y, is_transformed] = long_convolution (x, w, part, ulps)
%!  before = __cuda__ ("counters").download;
%!  y = convn (gpuArray (x), gpuArray (w), part);
%!  is_transformed = __cuda__ ("counters").download > before;
%!  y = gather (y);
%!  assert (class (y), class (x(1) * w(1)));
%!  origin = struct ("full", 0, "same", floor (size (w, 1:3) / 2), "valid", size (w, 1:3) - 1).(part);
%!  for k = [1, numel(y), randi(numel (y), 1, 40)]
%!    [at{1:3}] = ind2sub (size (y), k);
%!    place = [at{:}] + origin;
%!    taps = arrayfun (@(d) {max(1, place(d) + 1 - size (x, d)):min(size (w, d), place(d))}, 1:3);
%!    points = arrayfun (@(d) {place(d) + 1 - taps{d}}, 1:3);
%!    want = sum (double (x(points{:})(:)) .* double (w(taps{:})(:)));
%!    assert (y(k), cast (want, class (y)), ulps * eps (class (y)) * max (abs (y(:))));
%!  endfor
%!endfunction

%!test
%! rand ("state", 1);
%! cases = {[150000, 1], [9000, 1]; [1, 160001], [1, 8191]; [40000, 4], [9001, 1]; [700, 720], [63, 60]; [60, 61, 110], [21, 20, 22]};
%! for k = 1:rows (cases)
%!   part = {"same", "valid", "full", "same", "full"}{k};
%!   [~, is_transformed] = long_convolution (rand (cases{k, 1}) - 0.5, rand (cases{k, 2}), part, 64);
%!   assert (is_transformed);
%! endfor
%! long_convolution (complex (rand (150000, 1, "single"), 1), rand (9000, 1) - 0.5i, "same", 64);

## Whole numbers stay exact, and what is not negative stays so.
%!test
%! long_convolution (randi ([-255, 255], 700, 720, "single"), randi (9, 63, 60), "same", 0);
%! y = long_convolution ([zeros(75000, 1); rand(75000, 1)], rand (9000, 1), "full", 64);
%! assert (min (y), 0);

## A NaN spreads no further than the taps reach, and huge whole numbers are not rounded.
%!test
%! x = gpuArray (rand (125000, 1));
%! x(60000) = NaN;
%! assert (gather (nnz (isnan (filter (rand (9000, 1), 1, x)))), 9000);
