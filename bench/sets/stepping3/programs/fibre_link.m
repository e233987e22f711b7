## A dual-polarisation 16-QAM signal of n samples in ten amplified spans of optical fibre: the
## Manakov equation by the split-step Fourier method, then dispersion compensation and its errors.

function out = fibre_link (put, n)
  rand ("state", 33);
  ## In km, ps and W.
  p = struct ("spans", 10, "steps", 50, "dz", 1.6, "alpha", 0.046, "gamma", 1.3);
  beta2 = -21.7;
  beta3 = 0.13;
  samples = 4;
  period = 31.25;
  launch = 3e-3;
  rolloff = 0.2;

  f = [0:n/2-1, -n/2:-1]' * samples / (n * period);
  excess = min (max ((abs (f) * period - (1 - rolloff) / 2) / rolloff, 0), 1);
  shaping = cos (pi / 2 * excess);
  sent = complex (2 * randi (4, n / samples, 2) - 5, 2 * randi (4, n / samples, 2) - 5);
  impulses = zeros (n, 2);
  impulses(1:samples:end, :) = sent;
  A = samples * sqrt (launch / 20) * ifft (shaping .* fft (impulses));

  omega = put (2 * pi * f);
  shaping = put (shaping);
  sent = put (sent);
  A = put (A);

  dispersion = beta2 / 2 * omega .^ 2 - beta3 / 6 * omega .^ 3;
  linear = exp ((1i * dispersion - p.alpha / 2) * p.dz);
  kerr = 8 / 9 * p.gamma * (1 - exp (-p.alpha * p.dz)) / p.alpha;
  gain = exp (p.alpha * p.dz * p.steps / 2);
  peak = zeros (p.steps, p.spans, "like", real (A));
  for span = 1:p.spans
    for k = 1:p.steps
      intensity = sum (abs (A) .^ 2, 2);
      peak(k, span) = max (intensity);
      A = ifft (linear .* fft (A .* exp (1i * kerr * intensity)));
    endfor
    A *= gain;
  endfor

  ## The receiver: undo the dispersion, filter, sample, and take out the common gain and phase.
  A = ifft (shaping .* exp (-1i * dispersion * p.dz * p.steps * p.spans) .* fft (A));
  received = A(1:samples:end, :);
  received .*= sumsq (sent) ./ sum (conj (sent) .* received);

  out.received = received;
  out.evm = sqrt (sumsq (received - sent) ./ sumsq (sent));
  out.peak_power = peak;
endfunction
