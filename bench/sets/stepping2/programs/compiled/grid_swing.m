## ../grid_swing.m, with its loop compiled.

function out = grid_swing (put, n)
  persistent fast = gpu_compile (@simulate);
  rand ("state", 24);
  p = struct ("steps", 800, "dt", 0.01, "trip_time", 0.205, "damping", 0.02, "droop", 0.08,
              "band", 0.05, "reserve", 0.1, "lag", 2);

  ## A ring of buses, each with a second line to one nearby, and some long ties.
  bus = (1:n)';
  ties = (1:10:n)';
  from = [bus; bus; ties];
  span = [ones(n, 1); randi([2, 30], n, 1); randi(n - 1, numel (ties), 1)];
  to = mod (from + span - 1, n) + 1;
  capacity = 1 + 2 * rand (size (from));
  theta = 0.3 * (rand (n, 1) - 0.5);

  p.from = put (from);
  p.to = put (to);
  p.capacity = put (capacity);
  p.inertia = put (2 * (3 + 5 * rand (n, 1)) / (100 * pi));
  p.lost = put (0.8 * (rand (n, 1) < 0.04));
  theta = put (theta);

  ## The dispatch is the one that the initial angles balance.
  p.dispatch = exports (theta, p);
  [frequency, nadir, loading] = fast (theta, p);

  out.frequency = frequency;
  out.nadir = nadir / (2 * pi);
  out.loading = loading;
  out.stressed_lines = sum (loading > 0.3);
endfunction

function [frequency, nadir, loading] = simulate (theta, p)
  omega = zeros (size (theta), "like", theta);
  governor = zeros (size (theta), "like", theta);
  nadir = zeros (size (theta), "like", theta);
  loading = zeros (size (p.capacity), "like", theta);
  frequency = zeros (p.steps, 1, "like", theta);
  weight = p.inertia / sum (p.inertia);
  h = p.dt / 2;
  for k = 1:p.steps
    t = (k - 1) * p.dt;
    tripped = t > p.trip_time;
    [accel, ramp, load_now] = rates (theta, omega, governor, tripped, p);
    omega_half = omega + h * accel;
    [accel, ramp] = rates (theta + h * omega, omega_half, governor + h * ramp, tripped, p);
    theta += p.dt * omega_half;
    omega += p.dt * accel;
    governor += p.dt * ramp;

    nadir = min (nadir, omega);
    loading = max (loading, abs (load_now));
    frequency(k) = weight' * omega / (2 * pi);
  endfor
endfunction

function [power, loading] = exports (theta, p)
  loading = sin (theta(p.from) - theta(p.to));
  flow = p.capacity .* loading;
  power = accumarray (p.from, flow, size (theta)) - accumarray (p.to, flow, size (theta));
endfunction

function [accel, ramp, loading] = rates (theta, omega, governor, tripped, p)
  [power, loading] = exports (theta, p);
  accel = (p.dispatch - tripped * p.lost + governor - power - p.damping * omega) ./ p.inertia;
  deviation = sign (omega) .* max (abs (omega) - p.band, 0);
  demand = min (max (-p.droop * deviation, -p.reserve), p.reserve);
  ramp = (demand - governor) / p.lag;
endfunction
