## Linear algebra on pages gives each page's own answer, in a number of kernels that does not grow.

%!function x = random_pages (type, varargin)
%!  x = randn (varargin{:});
%!  if (startsWith (type, "complex"))
%!    x = complex (x, randn (varargin{:}));
%!  endif
%!  x = cast (x, strrep (type, "complex ", ""));
%!endfunction

%!function y = adjoint (x)
%!  y = conj (permute (x, [2, 1, 3:ndims(x)]));
%!endfunction

%!function near (got, want, ulps)
%!  got = gather (got);
%!  assert (class (got), class (want));
%!  assert (got, want, ulps * eps (class (want)) * max (abs (want(:))));
%!endfunction

## The COUNT outputs on the host, after a check that no page took a call of its own.
%!function outputs = batched (count, f, x, varargin)
%!  x = gpuArray (x);
%!  before = __cuda__ ("counters").download;
%!  [outputs{1:count}] = pagefun (f, x, varargin{:});
%!  assert (__cuda__ ("counters").download - before <= 3);
%!  outputs = cellfun (@(y) {gather(y)}, outputs);
%!endfunction

%!function is_unitary (q)
%!  near (pagemtimes (adjoint (q), q), repmat (eye (columns (q), class (q)), [1, 1, size(q)(3:end)]), 16 * rows (q));
%!endfunction

## The orders reach a thread, part of a warp, a block, and memory outside the chip for each page.
%!shared types, orders
%! randn ("state", 1);
%! types = {"double", "single", "complex double", "complex single"};
%! orders = {[1, 3, 7, 20, 80], [2, 40], [4, 9], [3, 17]};

%!test
%! for k = 1:4
%!   for n = orders{k}
%!     a = random_pages (types{k}, n, n, 5) + 3 * sqrt (n) * full (eye (n))(randperm (n), :);
%!     b = random_pages (types{k}, n, 2, 1, 2);
%!     near (batched (1, @mldivide, a, b){1}, pagefun (@mldivide, a, b), 64);
%!     near (batched (1, @mrdivide, adjoint (b), a(:, :, 1)){1}, pagefun (@mrdivide, adjoint (b), a(:, :, 1)), 64);
%!     near (batched (1, @inv, a){1}, pagefun (@inv, a), 64);
%!     near (batched (1, @det, a / sqrt (9 * n)){1}, pagefun (@det, a / sqrt (9 * n)), 16 * n);
%!     a = pagemtimes (adjoint (a), a);
%!     near (batched (1, @chol, a){1}, pagefun (@chol, a), 64);
%!     near (batched (1, @chol, a, "lower"){1}, pagefun (@chol, a, "lower"), 64);
%!   endfor
%! endfor

%!test
%! for k = 1:4
%!   for dims = {[3, 3], [9, 4], [2, 6], [1, 3], [40, 34]}(1:4 + (k == 1))
%!     a = random_pages (types{k}, [dims{1}, 4]);
%!     b = random_pages (types{k}, rows (a), 2, 4);
%!     near (batched (1, @mldivide, a, b){1}, pagefun (@mldivide, a, b), 1024);
%!     [q, r] = pagefun (@qr, a);
%!     cellfun (@(got, want) near (got, want, 256), batched (2, @qr, a), {q, r});
%!     a(:, end, 2) = a(:, 1, 2);
%!     a(:, :, 3) = 0;
%!     near (batched (1, @svd, a){1}, pagefun (@svd, a), 64);
%!     for options = {{}, {"econ"}}
%!       parts = batched (3, @svd, a, options{1}{:});
%!       [u, s, v] = parts{:};
%!       near (pagemtimes (pagemtimes (u, s), adjoint (v)), a, 256);
%!       cellfun (@is_unitary, {u, v});
%!       parts = batched (2, @qr, a, options{1}{:});
%!       [q, r] = parts{:};
%!       near (pagemtimes (q, r), a, 64);
%!       is_unitary (q);
%!     endfor
%!   endfor
%! endfor

%!test
%! for k = 1:4
%!   for n = orders{k}(orders{k} < 30)
%!     a = random_pages (types{k}, n, n, 6);
%!     a(:, :, 5:6) = cat (3, circshift (eye (n), 1), triu (ones (n)) + diag (1:n));
%!     h = a + adjoint (a);
%!     near (batched (1, @eig, h){1}, pagefun (@eig, h), 64);
%!     parts = batched (2, @eig, h);
%!     [v, d] = parts{:};
%!     near (pagemtimes (v, d), pagemtimes (h, v), 64 * n);
%!     is_unitary (v);
%!     parts = batched (2, @eig, a);
%!     [v, d] = parts{:};
%!     near (pagemtimes (v, d), pagemtimes (a, v), 64 * n);
%!     [got, want] = deal (batched (1, @eig, a){1}, pagefun (@eig, a));
%!     assert (max (min (abs (got - permute (want, [2, 1, 3])))(:)) < 256 * n * eps (class (a)));
%!     if (isreal (a))
%!       assert (sum (imag (got) == 0), sum (imag (want) == 0));
%!     endif
%!   endfor
%! endfor

## Extreme scales.
%!test
%! a = randn (3, 3, 2) .* cat (3, 1e-200, 1e200);
%! for f = {@svd, @(x) x; @eig, @(x) x + adjoint(x); @inv, @(x) x}'
%!   assert (batched (1, f{1}, f{2} (a)){1}, pagefun (f{1}, f{2} (a)), -1e-12);
%! endfor
%! assert (batched (1, @det, repmat (full (diag ([1e200, 1e200, 1e-300])), 1, 1, 2)){1}(:), [1e100; 1e100], -1e-15);

## A hard page gets the function's own answer, warning or error.
%!test
%! restore = silence_warnings ();
%! a = cat (3, magic (3), ones (3), [1, 2, 3; 4, 5, 6; 7, 8, 9], eye (3));
%! x = gather (pagefun (@mldivide, gpuArray (a), [1; 2; 3]));
%! for k = 1:4
%!   near (gpuArray (a(:, :, k)) \ [1; 2; 3], x(:, :, k), 64);
%! endfor
%! assert (gather (pagefun (@det, gpuArray (a))(2)), 0);
%!warning <singular> pagefun (@mldivide, gpuArray (cat (3, eye (2), ones (2))), [1; 2]);
%!error <positive definite> pagefun (@chol, gpuArray (cat (3, eye (2), ones (2))))
%!error <NaN|nan> pagefun (@svd, gpuArray (cat (3, eye (2), NaN (2))))
%!error <NaN|nan> pagefun (@eig, gpuArray (cat (3, eye (2), [1, NaN; 0, 1])))

%!test
%! [a, b] = deal (randn (3, 4, 5), randn (4, 2, 1, 2));
%! agrees (@pagemtimes, {a, b}, 8);
%! [a, b] = deal (gpuArray (a), gpuArray (b(:, :, 1)));
%! assert (work_of (@() pagefun (@sin, pagemtimes (a, b))).kernel, 1);
