## R' R +- u u' is R' (I +- p p') R, and the factor of the middle matrix is known from running totals.
function [r, failure] = cholupdate (r, u = [], operation = "+")
  if (! (is_float_matrix (r) && issquare (r) && is_float_matrix (u) && iscolumn (u) && rows (u) == rows (r)
         && any (strcmp (operation, {"+", "-"}))))
    decline ();
  endif
  r = triu (gpuArray (r));
  pivots = diag (r);
  if (! (min (real (pivots)) > sqrt (eps (underlyingType (r))) * max (abs (r(:))) & ! any (imag (pivots))))
    decline ();
  endif
  warning ("off", "Octave:nearly-singular-matrix", "local");
  p = r' \ u;
  direction = merge (operation == "+", 1, -1);
  after = 1 + direction * cumsum (abs (p) .^ 2);
  if (! (after(end) > 0 & after(end) < Inf))
    decline ();
  endif
  before = [1; after(1:end-1)(:)];
  below = flipud (cumsum (flipud ([conj(p(2:end)(:)) .* r(2:end, :); zeros(1, rows (r))]), 1));
  r = sqrt (after ./ before) .* r + direction * p ./ (sqrt (after) .* sqrt (before)) .* below;
  failure = 0;
endfunction
