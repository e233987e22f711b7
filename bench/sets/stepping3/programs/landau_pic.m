## Landau damping of a Langmuir wave: an electrostatic particle-in-cell model with n electrons on a
## periodic line, with linear weighting, a spectral field solver and a leapfrog push.

function out = landau_pic (put, n)
  rand ("state", 31);
  steps = 400;
  p = struct ("cells", 128, "L", 4 * pi, "dt", 0.1);
  p.dx = p.L / p.cells;
  p.weight = p.cells / n;

  ## Evenly spaced electrons, displaced to make the wave, with Maxwellian velocities.
  x = ((1:n)' - 0.5) * p.L / n;
  x = mod (x + 0.3 * sin (x / 2), p.L);
  v = sqrt (2) * erfinv (2 * rand (n, 1) - 1);
  wave = 2 * pi / p.L * [1:p.cells/2-1, -p.cells/2:-1]';

  p.inverse_k = put ([0; 1 ./ wave]);
  x = put (x);
  v = put (v);

  field_energy = zeros (steps, 1, "like", x);
  kinetic_energy = zeros (steps, 1, "like", x);
  for k = 1:steps
    s = x / p.dx;
    node = floor (s);
    w = s - node;
    left = mod (node, p.cells) + 1;
    right = mod (left, p.cells) + 1;
    density = accumarray (left, 1 - w, [p.cells, 1]) + accumarray (right, w, [p.cells, 1]);
    E = real (ifft (-1i * p.inverse_k .* fft (1 - p.weight * density)));

    v_old = v;
    v -= p.dt * ((1 - w) .* E(left) + w .* E(right));
    x = mod (x + p.dt * v, p.L);
    kinetic = p.L * mean (v_old .* v) / 2;
    field_energy(k) = p.dx * sumsq (E) / 2;
    kinetic_energy(k) = kinetic;
  endfor

  out.field_energy = field_energy;
  out.kinetic_energy = kinetic_energy;
  out.field = E;
  out.heat_flux = mean (v .^ 3);
endfunction
