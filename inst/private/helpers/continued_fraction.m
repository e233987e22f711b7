## FIRST + a(1) / (b(1) + a(2) / (b(2) + ...)) at each element, where [a, b] = TERMS (n), by Lentz's method.

function value = continued_fraction (first, terms)
  away_from_zero = @(x) choose (x == 0, 1e-300, x);
  value = numerators = away_from_zero (first);
  denominators = 0;
  is_moving = true;
  for n = 1:100000
    [a, b] = terms (n);
    numerators = away_from_zero (b + a ./ numerators);
    denominators = 1 ./ away_from_zero (b + a .* denominators);
    change = choose (is_moving, numerators .* denominators, 1);
    value .*= change;
    is_moving = abs (change - 1) > eps;
    if (mod (n, 8) == 0 && ! any (is_moving(:)))
      return;
    endif
  endfor
  decline ();
endfunction
