## The product of A's factors from NAME, below it the Gram matrix of the unitary factor, and below
## that the magnitudes of the other.  All three are unique.

function y = refactored (name, a)
  switch (name)
    case "qr"
      [u, middle] = qr (a, 0);
      product = u * middle;
    case "svd"
      [u, middle, v] = svd (a, "econ");
      product = u * middle * v';
    case "eig"
      [u, middle] = eig (a);
      product = u * middle * u';
  endswitch
  y = [product(:); (u' * u)(:); abs(middle(:))];
endfunction
