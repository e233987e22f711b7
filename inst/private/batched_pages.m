## The COUNT outputs of the function NAME for all pages of INPUTS, with the pages in dimension 3, from
## one kernel; or {} for a call that has no such form.  DOUBTFUL lists the pages that the function
## itself must do again: those that are singular, not finite or otherwise hard.

function [outputs, doubtful] = batched_pages (name, count, inputs, extents)
  [outputs, doubtful] = deal ({}, []);
  is_option = cellfun ("ischar", inputs);
  [arrays, options] = deal (inputs(! is_option), inputs(is_option));
  for x = arrays
    if (! isfloat (x{1}) || issparse (x{1}) || isempty (x{1}) || ! fits_kernel (x{1}))
      return;
    endif
  endfor
  if (is_option(1) || numel (arrays) != 1 + any (strcmp (name, {"mldivide", "mrdivide"})) || count > 3)
    return;
  elseif (numel (arrays) == 2)
    arrays = cellfun (@(x) {one_or_all_pages(x, extents)(:, :, :)}, arrays);
  endif
  a = gpuArray (arrays{1})(:, :, :);
  [m, n, ~] = size (a);
  is_doubtful = false;
  switch (sprintf ("%s ", name, options{:})(1:end-1))
    case "mldivide"
      if (count == 1 && m == rows (arrays{2}))
        [outputs{1}, is_doubtful] = solve (a, arrays{2});
      endif
    case "mrdivide"
      if (count == 1 && n == columns (arrays{2}))
        [x, is_doubtful] = solve (flipped (arrays{2}), flipped (a));
        outputs = {flipped(x)};
      endif
    case {"inv", "inverse"}
      if (count <= 2 && m == n)
        [x, condition] = __cuda__ ("pages", "solve_pages", n, a);
        outputs = {reshape(x, n, n, []), reshape(condition, 1, 1, [])};
        is_doubtful = ! (condition > eps (underlyingType (a)));
      endif
    case "det"
      if (count == 1 && m == n)
        outputs = {reshape(__cuda__ ("pages", "page_determinants", 0, a), 1, 1, [])};
      endif
    case {"chol", "chol upper", "chol lower"}
      if (count == 1 && m == n)
        orient = merge (any (strcmp (options, "lower")), @flipped, @(x) x);
        [r, is_doubtful] = __cuda__ ("pages", "cholesky_pages", n, orient (a));
        outputs = {orient(reshape (r, n, n, []))};
      endif
    case {"qr", "qr econ"}
      if (count == 2)
        [outputs{1:2}] = factor_qr (a, merge (isempty (options), m, min (m, n)));
      endif
    case {"svd", "svd econ"}
      [outputs, is_doubtful] = decompose (a, count > 1, ! isempty (options));
    case "eig"
      if (count <= 2 && m == n)
        [outputs, is_doubtful] = eigen (a, count == 2);
      endif
  endswitch
  if (isgpuarray (is_doubtful) && any (is_doubtful(:)))
    doubtful = gather (find (is_doubtful(:)'));
  endif
endfunction

## Past this the libraries are quicker, a page at a time.
function tf = fits_kernel (x)
  tf = rows (x) * columns (x) <= 128 ^ 2 && max (rows (x), columns (x)) <= 1024;
endfunction

function tf = is_finite (x)
  tf = all (isfinite (reshape (x, [], size (x, 3))), 1);
endfunction

function x = flipped (x)
  x = permute (x, [2, 1, 3]);
endfunction

## The rows of PACKED from FIRST on, as pages.
function x = unpack (packed, first, m, n)
  x = reshape (packed(first:first + m * n - 1, :), m, n, []);
endfunction

function [q, r] = factor_qr (a, k)
  packed = __cuda__ ("pages", "qr_pages", k, a);
  [q, r] = deal (unpack (packed, 1, rows (a), k), unpack (packed, 1 + rows (a) * k, k, columns (a)));
endfunction

function [x, is_doubtful] = solve (a, b)
  [m, n, ~] = size (a);
  if (m > n)
    [q, r] = factor_qr (gpuArray (a), n);
    [x, is_doubtful] = solve (r, pagemtimes (q, "ctranspose", b, "none"));
  elseif (m < n)
    [q, r] = factor_qr (conj (flipped (gpuArray (a))), m);
    [x, is_doubtful] = solve (conj (flipped (r)), b);
    x = pagemtimes (q, x);
  else
    [x, condition] = __cuda__ ("pages", "solve_pages", columns (b), a, b);
    x = reshape (x, n, columns (b), []);
    is_doubtful = ! (condition > 16 * eps (underlyingType (x)));
  endif
endfunction

function d = diagonal_pages (values, m, n)
  d = __cuda__ ("choose", gpuArray.colon (1, m)' == gpuArray.colon (1, n),
                reshape (resize (values, m, columns (values)), m, 1, []), 0);
endfunction

function [outputs, is_doubtful] = decompose (a, has_vectors, is_economy)
  is_wide = rows (a) < columns (a);
  if (is_wide)
    a = conj (flipped (a));
  endif
  [m, n, ~] = size (a);
  k = has_vectors * merge (is_economy, n, m);
  [packed, s] = __cuda__ ("pages", "svd_pages", k, a);
  is_doubtful = ! is_finite (a);
  if (! has_vectors)
    outputs = {reshape(s, n, 1, [])};
  elseif (is_wide)
    outputs = {unpack(packed, 1 + m * k, n, n), diagonal_pages(s, n, k), unpack(packed, 1, m, k)};
  else
    outputs = {unpack(packed, 1, m, k), diagonal_pages(s, k, n), unpack(packed, 1 + m * k, n, n)};
  endif
endfunction

function [outputs, is_doubtful] = eigen (a, has_vectors)
  n = rows (a);
  is_hermitian = all (reshape (a == conj (flipped (a)) & isfinite (a), n * n, []), 1);
  count = gather (nnz (is_hermitian));
  [values, vectors, is_doubtful] = deal (0, 0, false);
  if (count > 0)
    [vectors, values] = __cuda__ ("pages", "hermitian_eigen_pages", n * has_vectors, a);
  endif
  if (count < size (a, 3))
    [packed, is_doubtful] = __cuda__ ("pages", "eigen_pages", n * has_vectors, a);
    is_doubtful = (is_doubtful & ! is_hermitian) | ! is_finite (a);
    values = __cuda__ ("choose", is_hermitian, values, packed(1:n, :));
    vectors = __cuda__ ("choose", is_hermitian, vectors, packed(n+1:end, :));
    if (isreal (a) && ! any (imag (values)(:)))
      [values, vectors] = deal (real (values), real (vectors));
    endif
  endif
  if (has_vectors)
    outputs = {reshape(vectors, n, n, []), diagonal_pages(values, n, n)};
  else
    outputs = {reshape(values, n, 1, [])};
  endif
endfunction
