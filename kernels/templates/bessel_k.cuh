// K of a whole order, the job's option, and a real argument that is not negative.
#pragma once

namespace ocu {

template <class... Rest> OCU_FN f64 horner(f64 t, f64 sum, Rest... rest) {
  ((sum = ::fma(sum, t, rest)), ...);
  return sum;
}

// The ascending series (DLMF 10.31.1), for X up to 2.
template <int ORDER> OCU_FN f64 ascending(f64 x) {
  constexpr int TERMS = 13;
  const f64 quarter = x * x / 4, lead = log(x / 2) + 0.57721566490153286;
  f64 plain = 0, weighted = 0, power = 1, coefficient = 1, harmonic = 0;
#pragma unroll
  for (int k = 1; k <= TERMS; k++) {
    plain = ::fma(coefficient, power, plain);
    weighted = ::fma(coefficient * (harmonic + ORDER * 0.5 / k), power, weighted);
    power *= quarter, coefficient /= k * (k + ORDER), harmonic += 1.0 / k;
  }
  return ORDER == 0 ? weighted - lead * plain : 1 / x + x / 2 * (lead * plain - weighted);
}

// The polynomials in 4 / X - 1 that equal sqrt (X) exp (X) K (X) at 23 Chebyshev points.
template <int ORDER> OCU_FN f64 scaled_beyond_two(f64 x) {
  const f64 root = ::rsqrt(x), t = 4 * root * root - 1;
  if (ORDER == 0)
    return root * horner(t, 9.815402008859526e-11, -1.7415792636713548e-10, -2.511583623750801e-10,
                         4.297822831935991e-10, 6.696909677353191e-10, -1.2154646925329214e-09,
                         2.3928247577454007e-10, -6.909445532095268e-10, 3.649704196745876e-09,
                         -8.004851515961861e-09, 1.713185600678902e-08, -4.106658027115221e-08,
                         1.0292557328065749e-07, -2.6897300718519323e-07, 7.427862249156294e-07,
                         -2.191167925216506e-06, 7.002244891192467e-06, -2.4735205374482363e-05,
                         9.95605474680701e-05, -0.00047976905673534966, 0.003032891810274143,
                         -0.031071461824889863, 1.2185953385133905);
  return root * horner(t, -1.0724391572705258e-10, 1.9076899650576552e-10, 2.7260400995214217e-10,
                       -4.671582670762342e-10, -7.347807544194839e-10, 1.3385849977465314e-09,
                       -2.915889725458638e-10, 8.254002611298962e-10, -4.159564044495663e-09,
                       9.191838293612963e-09, -1.990916912542139e-08, 4.8165011477502914e-08,
                       -1.2200063909110853e-07, 3.230534911986308e-07, -9.067153917791994e-07,
                       2.7300306911646126e-06, -8.961206568008175e-06, 3.2843866443823695e-05,
                       -0.0001395902196146278, 0.0007357241548745106, -0.005566729880073309,
                       0.1033497377538656, 1.363151890371342);
}

OCU_KERNEL(THREADS) whole_bessel_k(const f64 *arguments, f64 *y, const ocu_special_job job) {
  const i64 k = thread_number();
  if (k >= job.count)
    return;
  const f64 x = arguments[k];
  const bool is_near = x <= 2;
  f64 before = 0, own = 0;
  if (job.option != 1)
    before = own = is_near ? ascending<0>(x) : scaled_beyond_two<0>(x);
  if (job.option > 0)
    own = is_near ? ascending<1>(x) : scaled_beyond_two<1>(x);
  if (job.option > 1) {
    const f64 twice_inverse = 2 / x;
    for (int n = 1; n < job.option; n++) {
      const f64 next = before + twice_inverse * own * n;
      before = own, own = next;
    }
  }
  y[k] = x == 0 ? infinity() : is_near ? own : own * exp(-x);
}

} // namespace ocu
