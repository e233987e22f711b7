/* CUDA's maths functions that the C library lacks, worked out in long double. */
#include <float.h>
#include <math.h>

#include "include/emulator/ocu/extra_maths.h"

enum { MAX_NEWTON_STEPS = 30, FRACTION_TERMS = 60 };

static long double wide_rsqrt(long double x) {
  return 1 / sqrtl(x);
}

static long double wide_rcbrt(long double x) {
  return 1 / cbrtl(x);
}

static long double wide_sinpi(long double x) {
  const long double reduced = remainderl(x, 2);
  const long double folded = fabsl(reduced) > 0.5L ? copysignl(1, reduced) - reduced : reduced;
  return folded == 0 ? copysignl(0, x) : sinl(M_PIl * folded);
}

static long double wide_cospi(long double x) {
  return sinl(M_PIl * (0.5L - fabsl(remainderl(x, 2))));
}

static long double wide_erfcx(long double x) {
  if (!(x > 6))
    return expl(x * x) * erfcl(x);
  long double fraction = x;
  for (int k = FRACTION_TERMS; k > 0; k--)
    fraction = x + k / 2.0L / fraction;
  return M_2_SQRTPIl / 2 / fraction;
}

/* For |Y| <= 0.5, by Newton's method. */
static long double central_erfinv(long double y) {
  long double x = y / M_2_SQRTPIl;
  for (int k = 0; k < MAX_NEWTON_STEPS && y != 0; k++) {
    const long double step = (erfl(x) - y) * expl(x * x) / M_2_SQRTPIl;
    x -= step;
    if (fabsl(step) < 1e-10L * fabsl(x))
      break;
  }
  return x;
}

/* For Y <= 0.5. The logarithm of erfc is concave, so Newton's method cannot overshoot on it. */
static long double tail_erfcinv(long double y) {
  if (!(y > 0))
    return y == 0 ? INFINITY : NAN;
  long double x = sqrtl(-logl(y));
  for (int k = 0; k < MAX_NEWTON_STEPS; k++) {
    const long double tail = erfcl(x);
    const long double step = logl(tail / y) * tail * expl(x * x) / M_2_SQRTPIl;
    x += step;
    if (fabsl(step) < 1e-10L * x)
      break;
  }
  return x;
}

static long double wide_erfinv(long double y) {
  return fabsl(y) <= 0.5L ? central_erfinv(y) : copysignl(tail_erfcinv(1 - fabsl(y)), y);
}

static long double wide_erfcinv(long double y) {
  return y <= 0.5L ? tail_erfcinv(y) : wide_erfinv(1 - y);
}

static long double wide_normcdf(long double x) {
  return erfcl(-x / M_SQRT2l) / 2;
}

static long double wide_normcdfinv(long double p) {
  return 0 - M_SQRT2l * wide_erfcinv(2 * p);
}

/* The power series, whose terms all have one sign. */
static long double bessel_i(int order, long double x) {
  if (!(fabsl(x) < 720)) /* past the range of double */
    return (order ? x : fabsl(x)) * INFINITY;
  long double term = order ? x / 2 : 1;
  long double sum = term;
  for (int k = 1; fabsl(term) > LDBL_EPSILON * fabsl(sum); k++) {
    term *= x * x / (4.0L * k * (k + order));
    sum += term;
  }
  return sum;
}

static long double wide_cyl_bessel_i0(long double x) {
  return bessel_i(0, x);
}

static long double wide_cyl_bessel_i1(long double x) {
  return bessel_i(1, x);
}

#pragma GCC visibility push(default)
#define EXPORT(name)                                                                               \
  double ocu_emu_##name(double x) {                                                                \
    return (double)wide_##name(x);                                                                 \
  }                                                                                                \
  float ocu_emu_##name##f(float x) {                                                               \
    return (float)wide_##name(x);                                                                  \
  }
OCU_EXTRA_MATHS(EXPORT)
#pragma GCC visibility pop
