## {A \ B} by parallel cyclic reduction, or {} unless A is tridiagonal and needs no pivoting.

function results = solve_tridiagonal (a, b)
  results = {};
  n = rows (a);
  if (! issquare (a) || n < 2 || nnz (a) > 3 * n || ! is_sparse_partner (b) || issparse (b)
      || isempty (b) || rows (b) != n)
    return;
  endif
  [i, j, v] = sparse_triplets (a);
  if (any (abs (j - i) > 1))
    return;
  endif
  bands = zeros (n, 3, "gpuArray");
  bands(i + n * (j - i + 1)) = v;
  [below, middle, above] = deal (bands(:, 1), bands(:, 2), bands(:, 3));
  scale = abs (middle);
  if (! all (scale * (1 + 4 * eps) >= abs (below) + abs (above)))
    return;
  endif
  ## Each step rids every equation of its two neighbours, and couples it to those twice as far.
  x = double (gpuArray (b));
  for reach = 2 .^ (0:nextpow2 (n) - 1)
    before = max (gpuArray.colon (1 - reach, n - reach)', 1);
    after = min (gpuArray.colon (1 + reach, n + reach)', n);
    [down, up] = deal (-below ./ middle(before), -above ./ middle(after));
    x += down .* x(before, :) + up .* x(after, :);
    middle += down .* above(before) + up .* below(after);
    [below, above] = deal (down .* below(before), up .* above(after));
    cellfun (@(part) __cuda__ ("compute", part), {x, below, middle, above});
  endfor
  ## The host warns of a matrix that is singular, or nearly so.
  if (all (abs (middle) > 4 * n * eps * scale))
    results = {x ./ middle};
  endif
endfunction
