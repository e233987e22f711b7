function y = ppval (pp, xi)
  is_pieces = isstruct (pp) && isscalar (pp) && all (isfield (pp, {"form", "breaks", "coefs", "dim"}));
  if (is_pieces)
    [pp.breaks, pp.coefs] = deal (gpuArray (pp.breaks), gpuArray (pp.coefs));
  endif
  if (! is_pieces || ! strcmp (pp.form, "pp") || ! isequal (pp.dim, 1) || isempty (xi)
      || ! is_float_matrix (pp.coefs) || rows (pp.coefs) != numel (pp.breaks) - 1)
    y = builtin ("ppval", pp, xi);
    return;
  endif
  piece = lookup (pp.breaks, xi, "lr");
  at = @(table, offset) reshape (table(piece + offset), size (xi));
  distance = xi - at (pp.breaks, 0);
  y = at (pp.coefs, 0);
  for k = 1:columns (pp.coefs) - 1
    y = y .* distance + at (pp.coefs, k * rows (pp.coefs));
  endfor
endfunction
