## expint (Z) * exp (Z), away from the origin and the negative axis.
function y = __expint__ (z)
  y = zeros (size (z), "like", z);
  if (! isempty (z))
    w = double (z);
    y = cast (1 ./ continued_fraction (w + 1, @(n) deal (-n ^ 2, w + (2 * n + 1))), underlyingType (z));
  endif
endfunction
