## Spinodal decomposition of a binary alloy as it cools: the Cahn-Hilliard equation on a periodic
## n by n grid, by a stabilised semi-implicit spectral method, with its energy and domain size.

function out = spinodal_quench (put, n)
  rand ("state", 22);
  steps = 600;
  every = 20;
  dt = 0.25;
  kappa = 1;
  stabiliser = 2;

  wave = 2 * pi / n * [0:n/2-1, -n/2:-1];
  k2 = put (wave' .^ 2 + wave .^ 2);
  c = put (-0.1 + 0.2 * (rand (n) - 0.5));

  gain = dt * k2 ./ (1 + dt * k2 .* (stabiliser + kappa * k2));
  stiffness = kappa * k2;
  c_hat = fft2 (c);
  energy = zeros (steps / every, 1, "like", c);
  domain = zeros (steps / every, 1, "like", c);
  for k = 1:steps
    undercooling = 1 - 0.5 * exp (-k * dt / 20);
    mu_hat = fft2 (c .^ 3 - undercooling * c) + stiffness .* c_hat;
    c_hat -= gain .* mu_hat;
    c = real (ifft2 (c_hat));

    if (mod (k, every) == 0)
      S = abs (c_hat) .^ 2 / n ^ 4;
      S(1, 1) = 0;
      bulk = c .^ 4 / 4 - undercooling * c .^ 2 / 2;
      energy(k / every) = mean (bulk(:)) + sum (stiffness(:) .* S(:)) / 2;
      domain(k / every) = 2 * pi * sum (S(:)) / sum (sqrt (k2(:)) .* S(:));
    endif
  endfor

  out.composition = c;
  out.energy = energy;
  out.domain = domain;
endfunction
