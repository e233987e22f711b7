## Surge from a cyclone crossing a tidal shelf of n by n one-kilometre cells: the depth-averaged
## equations on a C grid, forward-backward in time, with Coriolis force and quadratic bed friction.

function out = storm_surge (put, n)
  rand ("state", 21);
  steps = 600;
  p = struct ("dx", 1000, "dt", 25, "g", 9.81, "f", 7e-5, "drag", 2.5e-3, "tide", 0.6,
              "omega", 2 * pi / 44712, "radius", 25e3, "wind", 38, "deficit", 0.45,
              "air", 2.4e-6, "ramp", 3600);
  L = n * p.dx;
  p.x0 = 0.7 * L - 60e3;
  p.y0 = 0.4 * L;
  p.cx = 5;
  p.cy = 1.5;

  ## The open sea is at x = 0.  The coast has headlands and an estuary.
  x = ((1:n)' - 0.5) * p.dx;
  y = x';
  coast = L * (0.8 + 0.04 * sin (6 * pi * y / L) + 0.13 * exp (-((y / L - 0.55) / 0.05) .^ 2));
  depth = 6 + 34 * max (1 - x ./ coast, 0) + 0.5 * rand (n);
  wet = x < coast;
  along = round (linspace (0.1, 0.9, 8) * n);
  gauges = sub2ind ([n, n], sum (wet(:, along)), along);

  p.x = put (x);
  p.y = put (y);
  p.depth = put (depth);
  p.open_u = put (wet(1:end-1, :) & wet(2:end, :));
  p.open_v = put (wet(:, 1:end-1) & wet(:, 2:end));
  gauges = put (gauges);

  eta = zeros (n, n, "like", p.depth);
  u = zeros (n + 1, n, "like", eta);
  v = zeros (n, n + 1, "like", eta);
  highest = zeros (n, n, "like", eta);
  levels = zeros (steps, numel (gauges), "like", eta);
  for k = 1:steps
    t = k * p.dt;
    ## The storm's wind stress, and the level that would balance its low pressure.
    ramp = tanh (t / p.ramp);
    rx = p.x - (p.x0 + p.cx * t);
    ry = p.y - (p.y0 + p.cy * t);
    r = sqrt (rx .^ 2 + ry .^ 2 + 1);
    wind = 2 * p.wind * p.radius * r ./ (p.radius ^ 2 + r .^ 2);
    stress = ramp * p.air * wind .^ 2 ./ r;
    dome = ramp * p.deficit * (1 - exp (-p.radius ./ r));
    head = eta - dome;

    H = max (p.depth + eta, 0.5);
    Hu = mean_x (H);
    Hv = mean_y (H);

    across = mean_x (mean_y (v));
    force = p.f * across - p.g / p.dx * diff (head, 1, 1) - mean_x (stress .* ry) ./ Hu;
    friction = p.drag * hypot (u(2:end-1, :), across) ./ Hu;
    u(2:end-1, :) = p.open_u .* (u(2:end-1, :) + p.dt * force) ./ (1 + p.dt * friction);

    across = mean_y (mean_x (u));
    force = -p.f * across - p.g / p.dx * diff (head, 1, 2) + mean_y (stress .* rx) ./ Hv;
    friction = p.drag * hypot (v(:, 2:end-1), across) ./ Hv;
    v(:, 2:end-1) = p.open_v .* (v(:, 2:end-1) + p.dt * force) ./ (1 + p.dt * friction);

    qx = u;
    qx(2:end-1, :) .*= Hu;
    qy = v;
    qy(:, 2:end-1) .*= Hv;
    eta -= p.dt / p.dx * (diff (qx, 1, 1) + diff (qy, 1, 2));
    eta(1, :) = dome(1, :) + p.tide * sin (p.omega * t);
    highest = max (highest, eta);
    levels(k, :) = eta(gauges);
  endfor

  out.levels = levels;
  out.highest = highest;
  out.volume = sum (eta(:)) * p.dx ^ 2;
endfunction

function m = mean_x (a)
  m = (a(1:end-1, :) + a(2:end, :)) / 2;
endfunction

function m = mean_y (a)
  m = (a(:, 1:end-1) + a(:, 2:end)) / 2;
endfunction
