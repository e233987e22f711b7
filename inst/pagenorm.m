## -*- texinfo -*-
## @deftypefn  {} {@var{n} =} pagenorm (@var{x})
## @deftypefnx {} {@var{n} =} pagenorm (@var{x}, @var{p})
## Find the matrix norm of each page of @var{x}.
##
## @var{p} is 1, 2 (the default), @code{Inf} or @qcode{"fro"}.
##
## @example
## n = pagenorm (gpuArray (rand (3, 3, 100)), "fro");
## @end example
## @seealso{pagesvd, pagefun}
## @end deftypefn

function n = pagenorm (x, p = 2)
  if (nargin < 1)
    print_usage ();
  endif
  page_options ("pagenorm", x, {}, {});
  pages = size (x)(3:end);
  if (! any (cellfun (@(choice) isequal (p, choice), {1, 2, Inf, "fro"})))
    error ("cuda:invalid-input", 'pagenorm: P must be 1, 2, Inf or "fro"');
  elseif (isempty (x))
    n = real (zeros ([1, 1, pages], "like", x));
    return;
  endif
  x = x(:, :, :);
  if (isequal (p, 2) && min (rows (x), columns (x)) > 1)
    total = sum (reshape (abs (x), [], 1, size (x, 3)), 1);
    is_finite = all (reshape (isfinite (x), [], 1, size (x, 3)), 1);
    x(! isfinite (x)) = 0;
    n = merge (is_finite, pagesvd (x)(1, 1, :), total);
  elseif (isequal (p, 2) || ischar (p))
    n = norm (reshape (x, [], size (x, 3)), 2, "columns");
  else
    sums = reshape (sum (abs (x), merge (p == 1, 1, 2)), [], size (x, 3));
    n = merge (any (isnan (sums), 1), NaN, max (sums, [], 1));
  endif
  n = reshape (n, [1, 1, pages]);
endfunction

%!test
%! x = cat (3, [3, 0; 0, -4], [1, 2; 2, 4], [1, Inf; 0, 0], [NaN, 0; 0, 1]);
%! for row = {1, 2, Inf, "fro"; [4, 6], [4, 5], [4, 6], [5, 5]}
%!   assert (gather (pagenorm (gpuArray (x), row{1}))(:)', [row{2}, Inf, NaN], 8 * eps);
%!   assert (pagenorm (x, row{1})(:)', [row{2}, Inf, NaN], 8 * eps);
%! endfor

%!error <P must be 1, 2, Inf> pagenorm (1, 3)
