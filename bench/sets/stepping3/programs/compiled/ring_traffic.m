## ../ring_traffic.m, with its loop body compiled.

function out = ring_traffic (put, n)
  persistent fast = gpu_compile (@step);
  rand ("state", 34);
  steps = 800;
  p = struct ("dt", 0.25, "jam_gap", 2, "comfort", 2, "hardest", 8, "grade", 0.02,
              "brake_from", 20, "brake_until", 35);
  crawl = 3;

  lorry = rand (n, 1) < 0.15;
  road = 36 * n;
  body = 4.5 + 9 * lorry;
  gap = 26 + 8 * rand (n, 1);
  gap *= (road - sum (body)) / sum (gap);
  spacing = gap + body;
  p.hills = 2 * pi * ceil (road / 3000) / road;

  p.desired = put ((33 - 9 * lorry) .* (0.9 + 0.2 * rand (n, 1)));
  p.headway = put (1.1 + 0.5 * lorry + 0.4 * rand (n, 1));
  p.accel = put (1.1 - 0.4 * lorry + 0.3 * rand (n, 1));
  p.mass = put (1500 + 16500 * lorry);
  p.brakes = put (rand (n, 1) < 0.01);
  x = put (cumsum (spacing) - spacing);
  gap = put (gap);
  v = put (16 + 2 * rand (n, 1));

  fuel = zeros (n, 1, "like", v);
  flow = zeros (steps, 1, "like", v);
  queued = zeros (steps, 1, "like", v);
  for k = 1:steps
    t = k * p.dt;
    [x, v, gap, fuel] = fast (x, v, gap, fuel, t, p);
    flow(k) = 3600 * sum (v) / road;
    queued(k) = sum (v < crawl);
  endfor

  out.flow = flow;
  out.queued = queued;
  out.fuel = fuel;
  out.speed = v;
  out.least_gap = min (gap);
endfunction

function [x, v, gap, fuel] = step (x, v, gap, fuel, t, p)
  ## Each vehicle follows the next.
  closing = v - circshift (v, -1);
  wanted = p.jam_gap + max (v .* (p.headway + closing ./ (2 * sqrt (p.accel * p.comfort))), 0);
  climb = 9.81 * p.grade * sin (p.hills * x);
  a = p.accel .* (1 - (v ./ p.desired) .^ 4 - (wanted ./ gap) .^ 2) - climb;
  if (t >= p.brake_from && t < p.brake_until)
    a(p.brakes) = min (a(p.brakes), -1.5);
  endif
  v_new = max (v + p.dt * max (a, -p.hardest), 0);
  moved = p.dt * (v + v_new) / 2;

  ## Litres: idling, and the work against inertia, slope, rolling and air.
  traction = p.mass .* ((v_new - v) / p.dt + climb + 0.1) + 0.5 * v .^ 2;
  fuel += 2e-4 * p.dt + max (traction, 0) .* moved / 1e7;
  x += moved;
  gap += circshift (moved, -1) - moved;
  v = v_new;
endfunction
