## A domain error belongs to the faulty value, and to what is computed from it.

%!function raises (x)
%!  for attempt = 1:2
%!    fail ("gather (x)", "sqrt of a real gpuArray has a complex result");
%!  endfor
%!endfunction

%!function x = faulty (varargin)
%!  x = sqrt (gpuArray (reshape ([-1, 2:prod([varargin{:}])], varargin{:})));
%!endfunction

## Both before the error is known, and after.
%!test
%! twice = gpu_kernel ("__global__ void twice (double *y, const double *x) { *y = 2 * x[1]; }");
%! for f = {@(x) x + 1, @(x) max(sum (x)), @(x) cumsum(x, 2), @(x) sort(x), @(x) x * x', @(x) fft(x), ...
%!          @(x) conv2(x, [1, 1]), @(x) filter(1, [1, 0.5], x), @(x) lookup([1, 2], x), @(x) gpu_square(x), ...
%!          @(x) arrayfun(@(v) 2 * v, x), @(x) twice(0, x), @(x) typecast(x(:), "uint8"), @(x) [x; x], ...
%!          @(x) subsasgn(gpuArray (magic (9)), substruct ("()", {1:9}), x(:)), ...
%!          @(x) subsasgn(gpuArray (magic (9)), substruct ("()", {[9, 1:8]}), x(:)), ...
%!          @(x) subsasgn(x, substruct ("()", {2}), 0), @(x) magic(3) \ x, @(x) rcond(x), @(x) x(x > 2)}
%!   x = faulty (3, 3);
%!   for attempt = 1:2
%!     fail ("gather (f{1} (x))", "sqrt of a real gpuArray");
%!     raises (x);
%!   endfor
%! endfor
%! wait (gpuDevice ());

## Neither what it was made from, nor what shares its kernel, nor other work.
%!test
%! a = log (gpuArray (1:4));
%! bad = sqrt (a - 1);
%! later = (bad - 1) / 2 + 3;
%! __cuda__ ("compute", bad);
%! assert (gather (a), log (1:4), 4 * eps);
%! raises (bad);
%! z = gpuArray ([1, 2]);
%! for k = 1:200
%!   z = z * 0.5 + 1;
%! endfor
%! assert (gather (sort (z) * z'), 8);
%! raises (later);

%!test
%! wait (gpuDevice ());
%! x = faulty (1, 4);
%! fail ("wait (gpuDevice ())", "sqrt of a real gpuArray");
%! wait (gpuDevice ());
%! raises (x);

## Overwriting clears it.
%!test
%! x = faulty (1, 4);
%! __cuda__ ("compute", x);
%! x = gpuArray (1);
%! wait (gpuDevice ());
%! x = faulty (1, 4);
%! raises (x);
%! x(:) = 1:4;
%! assert (gather (x), 1:4);

%!assert (gather (faulty (1, 4)(4)), 2)

%!test
%! scratch = enter_scratch_folder ();
%! write_lines ("two_roots.m", "function y = two_roots (x)", "  a = sqrt (x + 5);", "  b = a .* log (x);",
%!              "  y = sum (b > 0 & isfinite (a));", "end");
%! rehash ();
%! fail ("gather (two_roots (gpuArray ([1, -1])))", 'log of a real gpuArray .* \(line 3 of .*two_roots\.m\)');
%! fail ("gather (two_roots (gpuArray ([1, -9])))", 'sqrt of a real gpuArray .* \(line 2 of .*two_roots\.m\)');

## More checks than there are flags, and a longer chain of them than is kept.
%!test
%! [x, first] = deal (gpuArray ([4, 9]), faulty (1, 2));
%! __cuda__ ("compute", first);
%! for k = 1:5000
%!   x = sqrt (x) + 1;
%!   __cuda__ ("compute", x);
%! endfor
%! assert (gather (x), [1, 1] * (3 + sqrt (5)) / 2, 8 * eps);
%! raises (first);
