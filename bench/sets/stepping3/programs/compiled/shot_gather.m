## ../shot_gather.m, with its loop body compiled.

function out = shot_gather (put, n)
  persistent fast = gpu_compile (@step);
  rand ("state", 32);
  steps = 700;
  h = 10;
  dt = 1.2e-3;
  f0 = 12;
  sponge = 20;

  ## Depth runs down the rows.
  z = (1:n)' / n;
  x = (1:n) / n;
  layer = floor (5 * min (max (z + 0.15 * (x - 0.5) + 0.02 * sin (9 * x), 0), 0.99));
  vp = (2400 + 400 * layer) .* (1 + 0.04 * (rand (n) - 0.5));
  rho = 310 * vp .^ 0.25;
  mu = rho .* vp .^ 2 / 3.2;
  lambda = rho .* vp .^ 2 - 2 * mu;
  taper = exp (-(0.015 * max (sponge + 1 - min (1:n, n:-1:1), 0)) .^ 2);
  phase = (pi * f0 * ((1:steps) * dt - 1.2 / f0)) .^ 2;
  ricker = single (1e6 * (1 - 2 * phase) .* exp (-phase));
  geophones = sponge+1:2:n-sponge;
  m.source_z = sponge + 8;
  m.source_x = round (n / 2);

  in = 3:n-2;
  m.buoyancy = put (single (dt / h ./ rho(in, in)));
  m.lambda = put (single (dt / h * lambda(in, in)));
  m.mu = put (single (dt / h * mu(in, in)));
  m.damp = put (single (taper' * taper));

  vx = vz = sxx = szz = sxz = zeros (n, n, "like", m.damp);
  shaking = zeros (n, n, "like", m.damp);
  traces = zeros (steps, numel (geophones), "like", m.damp);
  for k = 1:steps
    pulse = ricker(k);
    [vx, vz, sxx, szz, sxz] = fast (vx, vz, sxx, szz, sxz, pulse, m);
    traces(k, :) = vz(sponge + 2, geophones);
    shaking = max (shaking, vx .^ 2 + vz .^ 2);
  endfor

  out.traces = traces;
  out.peak_velocity = sqrt (shaking);
  out.rms_amplitude = sqrt (mean (traces .^ 2));
endfunction

function [vx, vz, sxx, szz, sxz] = step (vx, vz, sxx, szz, sxz, pulse, m)
  in = 3:rows (vx) - 2;
  vx(in, in) += m.buoyancy .* (d_x (sxx, in, in + 1) + d_z (sxz, in, in));
  vz(in, in) += m.buoyancy .* (d_x (sxz, in, in) + d_z (szz, in + 1, in));
  vx .*= m.damp;
  vz .*= m.damp;

  exx = d_x (vx, in, in);
  ezz = d_z (vz, in, in);
  dilation = m.lambda .* (exx + ezz);
  sxx(in, in) += dilation + 2 * m.mu .* exx;
  szz(in, in) += dilation + 2 * m.mu .* ezz;
  sxz(in, in) += m.mu .* (d_z (vx, in + 1, in) + d_x (vz, in, in + 1));
  sxx(m.source_z, m.source_x) += pulse;
  szz(m.source_z, m.source_x) += pulse;
  sxx .*= m.damp;
  szz .*= m.damp;
  sxz .*= m.damp;
endfunction

## Differences half a cell before the given points.
function d = d_x (f, i, j)
  d = 9 / 8 * (f(i, j) - f(i, j - 1)) - (f(i, j + 1) - f(i, j - 2)) / 24;
endfunction

function d = d_z (f, i, j)
  d = 9 / 8 * (f(i, j) - f(i - 1, j)) - (f(i + 1, j) - f(i - 2, j)) / 24;
endfunction
