## A complex result with no imaginary part is ordered as the real one that Octave makes of it.

%!function cases = orderings (make)
%!  cases = {@(z) z < 1, @(z) 0 >= z, @(z) z > make (@(x) x)(end:-1:1, :) + [1i; 0; 0], @(z) z <= z(:, 1), ...
%!           @(z) max (z, -1), @(z) min (z(:, 1), z), @(z) nthargout (1:2, @max, z), @(z) min (z, [], 2), ...
%!           @(z) nthargout (1:2, @cummax, z), @(z) nthargout (1:2, @sort, z, 2, "descend"), ...
%!           @(z) sort (z(:)), @(z) sortrows (z), @(z) sortrows (z, [2, -1]), @(z) sortrows (z, -2), ...
%!           @(z) unique (z), @(z) median (z), @(z) range (z), @(z) lookup (sort (z(:)), z), ...
%!           @(z) issorted (sort (z(:))), @(z) issorted (z(:, 1)), @(z) ismember (z, z(1:4)), ...
%!           @(z) arrayfun (@(a) max (a, -1) + (a < 0), z), @(z) arg (-z), @(z) sqrt (-z), @(z) (-z) .^ 0.5};
%!  cases = cellfun (@(f) {@(put) f(make (put))}, cases);
%!endfunction

%!test
%! warning ("error", "cuda:host-fallback", "local");
%! x = [-5, 2, 0.5; 1, -3, 4; 3, -7, 1];
%! assert (disagreements (orderings (@(put) put (x + 1i) - 1i), 8), "");
%! ## One imaginary part anywhere keeps the whole array complex.
%! assert (disagreements (orderings (@(put) put (x + 1i) - 1i * (x != 4)), 8), "");

## What complex has made stays complex, until the next operation.
%!test
%! x = [1, -5, 2];
%! assert (disagreements ({@(put) max(complex (put (x))), @(put) sort(put (complex (x, 0))), ...
%!                         @(put) complex(put (x), 0) > 1.5, @(put) max(complex (put (x)) + 0), ...
%!                         @(put) max(complex (put (x))(:)), ...
%!                         @(put) arrayfun(@(a) complex (a) > 1.5, put (x))}), "");

## So it also goes where only a real array can.
%!test
%! warning ("error", "cuda:host-fallback", "local");
%! forms = {@(z) uint8 (3) + z, @(z) max (z, int8 (0)), @(z) mod (z, 3), @(z) int16 (z), @(z) erf (z), ...
%!          @(z) subsasgn (int8 (z), substruct ("()", {1:2}), z(2:3)), ...
%!          @(z) subsasgn (z, substruct ("()", {1}), 7) > 1};
%! assert (disagreements (cellfun (@(f) {@(put) f(put ([1, -5, 2] + 1i) - 1i)}, forms), 4), "");
%! assert (disagreements ({@(put) uint8(3) + (put ([1, -5]) + 1i)}), "");

## The only imaginary part may come last in a long array.
%!test
%! x = [-5; ones(3e5, 1)];
%! for last = [0, 1i]
%!   agrees (@(z) max (z - 1i), {x + 1i + [zeros(3e5, 1); last]});
%! endfor

%!test
%! z = gpuArray ([1, -5, 2] + 1i) - 1i;
%! work = work_of (@() {max(z), sort(z), z > 0, sqrt(z)});
%! assert (work.download, 0);

## FFTW's shortest transforms of real data always come back exactly real, and then so do ours.
## Longer ones do so by chance.
%!test
%! rand ("state", 1);
%! count = 0;
%! for n = [2:8, 12, 16, 20]
%!   a = rand (n) - 0.7;
%!   for f = {@(a) ifft2(fft2 (a)), @(a) ifft(fft (a, [], 2), [], 2), @(a) fft(ifft (a(:, 1)))}
%!     if (all (arrayfun (@(~) isreal (f{1} (rand (n) - 0.7)), 1:100)))
%!       agrees (@(a) max (f{1} (a)(:)), {a}, 16);
%!       count++;
%!     endif
%!   endfor
%! endfor
%! assert (count >= 9);
%! ## A column that is small beside the others keeps its imaginary part.
%! assert (imag (gather (ifft (fft (gpuArray ([1, 1e-20i; 2, 0; 3, 0; 4, 0])))))(1, 2), 1e-20, 1e-35);

## Inside Octave's own functions, values leave the reals and come back as they do on the host.
%!test
%! warning ("error", "cuda:host-fallback", "local");
%! assert (disagreements ({@(put) beta(put ([-0.5, 2, -2.5]), 1), @(put) realpow(put (1i), 2), ...
%!                         @(put) asind(put ([0.5, 2, Inf])), @(put) nthroot(put ([-8, 27]), 3), ...
%!                         @(put) realsqrt(put (-1)), @(put) reallog(put ([1, 2]))}, 64), "");
%!assert (isreal (asind (gpuArray (0.5))))
