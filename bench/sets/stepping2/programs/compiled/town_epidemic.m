## ../town_epidemic.m, with its loop body compiled.

function out = town_epidemic (put, n)
  persistent fast = gpu_compile (@step);
  rand ("state", 23);
  steps = 730;
  p = struct ("dt", 0.5, "beta", 0.04, "season", 0.2, "latent", 3, "infectious", 5,
              "immune", 300, "impose", 0.02, "lift", 0.005, "cut", 0.45);

  place = 20 * sqrt (n) * rand (n, 2);
  people = 2000 * (0.002 + rand (n, 1)) .^ -0.8;
  distance = hypot (place(:, 1) - place(:, 1)', place(:, 2) - place(:, 2)');
  pull = people' ./ (5 + distance) .^ 3 .* ! eye (n);
  N = people .* [0.2, 0.27, 0.33, 0.2];
  seeded = rand (n, 1) < 0.02;
  seeded(1) = true;

  p.travel = put (0.9 * eye (n) + 0.1 * pull ./ sum (pull, 2));
  p.contacts = put ([8, 3, 2.5, 0.7; 2.2, 6, 3.5, 0.8; 1.5, 2.9, 4.5, 1.1; 0.7, 1.1, 1.8, 2.2]);
  p.severity = put ([0.002; 0.008; 0.03; 0.12]);
  p.N = put (N);
  I = put (1e-3 * seeded .* N);

  p.people = sum (p.N, 2);
  S = p.N - I;
  E = zeros (n, 4, "like", I);
  cases = zeros (n, 4, "like", I);
  restricted = sum (I, 2) ./ p.people > p.impose;
  days_restricted = zeros (n, 1, "like", I);
  admissions = zeros (steps, 1, "like", I);
  for k = 1:steps
    t = k * p.dt;
    [S, E, I, onset, restricted] = fast (S, E, I, restricted, t, p);

    cases += onset;
    days_restricted += p.dt * restricted;
    admissions(k) = sum (onset * p.severity) / p.dt;
  endfor

  out.admissions = admissions;
  out.attack_rate = cases ./ p.N;
  out.days_restricted = days_restricted;
  out.still_restricted = restricted;
endfunction

function [S, E, I, onset, restricted] = step (S, E, I, restricted, t, p)
  prevalence = sum (I, 2) ./ p.people;
  restricted = prevalence > p.impose | (restricted & prevalence > p.lift);
  rate = p.beta * (1 + p.season * cos (2 * pi * t / 365)) * (1 - p.cut * restricted);
  force = rate .* (p.travel * (I ./ p.N) * p.contacts');

  infected = S .* (1 - exp (-p.dt * force));
  onset = E * (1 - exp (-p.dt / p.latent));
  recovered = I * (1 - exp (-p.dt / p.infectious));
  waned = (p.N - S - E - I) * (1 - exp (-p.dt / p.immune));
  S += waned - infected;
  E += infected - onset;
  I += onset - recovered;
endfunction
