## Fourier transforms, against Octave's own.

%!test
%! randn ("state", 2);
%! for x = {randn(7, 6, 5), single(complex (randn (4, 9, 2, 3), randn (4, 9, 2, 3))), randn(1, 10)}
%!   for f = {@fft, @ifft, @fft2, @ifft2, @fftn, @ifftn, @(x) fft (x, 11), @(x) ifft (x, 3, 2), ...
%!            @(x) fft (x, [], ndims (x)), @(x) fft2 (x, 3, 8), @(x) fftn (x, size (x) + 1)}
%!     agrees (f{1}, x, 32);
%!   endfor
%! endfor

%!test agrees (@(x) [fftshift(x), ifftshift(x), fftshift(x, 2), ifftshift(x, 1)], {magic(5)(:, 1:3)})
%!test agrees (@fft, {int8([1, 2, 3])}, 4)
%!test agrees (@(x) fft (x, 1), {int8([1, 2, 3])})
%!test agrees (@(x) fft (x, 3), {5}, 4)
%!test agrees (@fft, {zeros(0, 3)})

## The input survives, and more lengths than the cache holds still work.
%!test
%! for n = [2:40, 1009, 4096, 2]
%!   x = randn (n, 2);
%!   g = gpuArray (x);
%!   assert (gather (fft (g)), fft (x), 1e-11);
%!   assert (gather (g), x);
%! endfor

%!error <DIM must be a valid dimension> fft (gpuArray (ones (2)), [], 3)
%!error <number of points> fft (gpuArray (ones (2)), -1)

## A large real (ifft (z)) works on half of each spectrum, whether or not Z is conjugate symmetric.
%!function y = through_variables (x, h)
%!  spectrum = fft2 (x);
%!  product = spectrum .* h;
%!  y = real (ifft2 (product)) + imag (spectrum) / 1e3 + real (product) / 1e3;
%!endfunction

%!test
%! randn ("state", 1);
%! for row = {[512, 512], "double"; [75, 60, 59], "single"; [1, 3 ^ 8, 41], "double"; [3, 90001], "double"}'
%!   [x, h] = deal (randn (row{:}), complex (randn (row{:}), randn (row{:})));
%!   for f = {@(x, h) real(ifft (h)), @(x, h) real(ifftn (fftn (x) .* h)), @(x, h) real(ifft (abs (fft (x)))), ...
%!            @(x, h) real(ifft2 (fft2 (x) .* conj (fft2 (x + 1)) ./ (9 + abs (h(:, 1))))), ...
%!            @(x, h) real(ifft2 (fft (x) .* h(1, :, :) + 2i)), @(x, h) real(ifft (fftshift (h) .* x)), @through_variables}
%!     [g, before] = deal ({gpuArray(x), gpuArray(h)}, __cuda__ ("rule_counts").real_of_inverse);
%!     [got, want] = deal (gather (f{1} (g{:})), f{1} (x, h));
%!     assert (class (got), class (want));
%!     assert (got, want, 50 * eps (max (abs (want(:)))));
%!     assert (gather (g{2}), h);
%!     assert (rows (x) == 1 || __cuda__ ("rule_counts").real_of_inverse == before + 1, func2str (f{1}));
%!   endfor
%! endfor

## An inverse that a variable holds is made once, whole.
%!test
%! z = ifft (gpuArray (complex (ones (512), 2)));
%! before = __cuda__ ("rule_counts").real_of_inverse;
%! assert (gather ([real(z)(1), imag(z)(1)]), [1, 2]);
%! assert (__cuda__ ("rule_counts").real_of_inverse, before);
