## Diagonal matrices keep Octave's rules, and take the memory of their diagonal.

%!function results = with_kind (x)
%!  results = {x, double(typeinfo (gather (x)))};
%!endfunction

%!test
%! restore = silence_warnings ();
%! warning ("error", "cuda:host-fallback");
%! [v, m] = deal ([2; -4; 0; 8], [1, Inf, 0, 2; 0, 3, 0, 0; 4, 0, 5, NaN; 0, 0, 6, 7]);
%! forms = {@(D, S, M) D * S, @(D, S, M) S * D, @(D, S, M) D \ S, @(D, S, M) S / D, @(D, S, M) D - S, ...
%!          @(D, S, M) S + 2 * D', @(D, S, M) D * M, @(D, S, M) M / D, @(D, S, M) D \ M(:, 1), ...
%!          @(D, S, M) D * D / 4 - D, @(D, S, M) D \ -D, @(D, S, M) inv (D), @(D, S, M) pinv (D), ...
%!          @(D, S, M) inv (D + eye (4)) * S, @(D, S, M) (D - eye (4)) ^ -0.5, @(D, S, M) sqrt (abs (D)), ...
%!          @(D, S, M) D ^ 2, @(D, S, M) D + 1, @(D, S, M) D .* M, @(D, S, M) D + M, @(D, S, M) full (D), ...
%!          @(D, S, M) sparse (D), @(D, S, M) [D, S], @(D, S, M) kron (D, D), @(D, S, M) diag (D), ...
%!          @(D, S, M) diag (D, 1), @(D, S, M) D(2, 2) + D(1, 2), @(D, S, M) D(1:3, :) * S, ...
%!          @(D, S, M) S * D(:, 1:2), @(D, S, M) D(1:2, :)' * M(1:2, :), @(D, S, M) D(:, 2), ...
%!          @(D, S, M) det (D), @(D, S, M) single (D) * single (M), @(D, S, M) 1i * D * S(:, 1), ...
%!          @(D, S, M) subsasgn (D, substruct ("()", {3, 3}), 9), ...
%!          @(D, S, M) subsasgn (D, substruct ("()", {3, 1}), 9), @(D, S, M) D(5, 5), @(D, S, M) D * M(1, :)};
%! for f = forms
%!   cases = {@(put) with_kind(f{1} (diag (put (v)), put (sparse (m)), put (m))), ...
%!            @(put) with_kind(f{1} (put (diag (v)), sparse (m), m))};
%!   text = disagreements (cases, 2);
%!   assert (isempty (text), "%s: %s", func2str (f{1}), text);
%! endfor

%!assert (disagreements ({@(put) with_kind(diag (1:3) * put (speye (3))), @(put) with_kind(diag (put (int8 (1:3))))}), "")
%!assert (issparse (eye (3, "gpuArray") + speye (3)))

## A full matrix of this order would take 720 GB.
%!test
%! warning ("error", "cuda:host-fallback", "local");
%! n = 3e5;
%! [v, S] = deal (1 + mod ((1:n)', 7), spdiags (ones (n, 2), [0, 3], n, n));
%! agrees (@(v, S) find (diag (v) ^ -1 * S * diag (v) + 2 * diag (v)), {v, S}, 2, 3);
%! agrees (@(v) find (sparse (diag (v))), {v}, 0, 3);
%! agrees (@(v) diag (v) \ v + eye (n) * v, {v});
%! assert (diag (gather (diag (gpuArray (v)))), v);

## A kernel that changes one in place leaves a full matrix.
%!test
%! bump = gpu_kernel ("__global__ void bump (double *x) { x[1] += 5; }");
%! d = eye (2, "gpuArray");
%! d = bump (d);
%! assert (gather (d * [1; 1]), [1; 6]);
