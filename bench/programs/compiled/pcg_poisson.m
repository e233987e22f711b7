## ../pcg_poisson.m, with its loop compiled, some steps at a time.
function out = pcg_poisson (put, n)
  persistent fast = gpu_compile (@conjugate_steps);
  rand ("state", 8);
  h = 1 / (n + 1);
  x = put ((0:n+1)' * h);
  a = 2 + sin (2 * pi * x) * cos (3 * pi * x');
  f = put (1 + rand (n));
  ## Conductivities on the cell faces.
  ax = (a(1:end-1, 2:end-1) + a(2:end, 2:end-1)) / (2 * h ^ 2);
  ay = (a(2:end-1, 1:end-1) + a(2:end-1, 2:end)) / (2 * h ^ 2);
  edge = zeros (1, n);
  A = @(v) - diff (ax .* diff ([edge; v; edge], 1, 1), 1, 1) ...
           - diff (ay .* diff ([edge', v, edge'], 1, 2), 1, 2);
  M = ax(1:end-1, :) + ax(2:end, :) + ay(:, 1:end-1) + ay(:, 2:end);

  u = zeros (n, n, "like", f);
  r = f;
  p = r ./ M;
  rho = dot (r(:), p(:));
  tol = 1e-11 * norm (f(:));
  iter = 0;
  residual = norm (r(:));
  while (residual > tol && iter < 20 * n)
    [u, r, p, rho, residual, steps] = fast (u, r, p, rho, ax, ay, M, tol);
    iter += steps;
  endwhile
  out.u = u;
  out.peak = max (u(:));
  out.energy = h ^ 2 * sum (f(:) .* u(:)) / 2;
  out.converged = norm (f - A (u), "fro") < 1e-7 * norm (f, "fro");
endfunction

function [u, r, p, rho, residual, steps] = conjugate_steps (u, r, p, rho, ax, ay, M, tol)
  for steps = 1:50
    [u, r, p, rho, residual] = conjugate_step (u, r, p, rho, ax, ay, M);
    if (residual <= tol)
      break;
    endif
  endfor
endfunction

function [u, r, p, rho, residual] = conjugate_step (u, r, p, rho_old, ax, ay, M)
  edge = zeros (1, columns (p));
  q = - diff (ax .* diff ([edge; p; edge], 1, 1), 1, 1) ...
      - diff (ay .* diff ([edge', p, edge'], 1, 2), 1, 2);
  alpha = rho_old / (p(:)' * q(:));
  u += alpha * p;
  r -= alpha * q;
  z = r ./ M;
  rho = dot (r(:), z(:));
  residual = norm (r(:));
  p = z + (rho / rho_old) * p;
endfunction
