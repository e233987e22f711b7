// Complex arithmetic, with C's rules for infinities and Octave's order.
#pragma once
#include "real.cuh"

namespace ocu {

#define OCU_COMPLEX template <class T> OCU_FN

template <class T> struct Cast<Complex<T>, int> {
  template <class From> static OCU_FN Complex<T> from(From a) { return {T(a), 0}; }
  template <class From> static OCU_FN Complex<T> from(Complex<From> a) {
    return {T(a.re), T(a.im)};
  }
};

OCU_COMPLEX T real(Complex<T> a) {
  return a.re;
}
OCU_COMPLEX T imag(Complex<T> a) {
  return a.im;
}
OCU_COMPLEX Complex<T> conj(Complex<T> a) {
  return {a.re, -a.im};
}
OCU_COMPLEX Complex<T> negate(Complex<T> a) {
  return {-a.re, -a.im};
}
OCU_COMPLEX T magnitude(Complex<T> a) {
  return hypotenuse(a.re, a.im);
}
OCU_COMPLEX T squared_magnitude(Complex<T> a) {
  return a.re * a.re + a.im * a.im;
}
// The squares decide, unless they are close, or the limit's could overflow or underflow.
OCU_COMPLEX T magnitude_beside(Complex<T> a, T limit) {
  const T square = limit * limit;
  const T excess = squared_magnitude(a) - square;
  if (limit > T(0x1p-40) && limit < T(0x1p40) && fabs(excess) > 16 * epsilon<T> * square)
    return excess < 0 ? 0 : T(0x1p40);
  return magnitude(a);
}
OCU_COMPLEX T argument(Complex<T> a) {
  return atan2(a.im, a.re);
}
OCU_COMPLEX bool is_nan(Complex<T> a) {
  return is_nan(a.re) || is_nan(a.im);
}
OCU_COMPLEX bool is_inf(Complex<T> a) {
  return is_inf(a.re) || is_inf(a.im);
}
OCU_COMPLEX bool is_finite(Complex<T> a) {
  return is_finite(a.re) && is_finite(a.im);
}
OCU_COMPLEX bool is_na(Complex<T> a) {
  return is_na(a.re) || is_na(a.im);
}
OCU_COMPLEX bool is_nonzero(Complex<T> a) {
  return a.re != 0 || a.im != 0;
}

#define OCU_ON_BOTH_PARTS(f)                                                                       \
  OCU_COMPLEX Complex<T> f(Complex<T> a) {                                                         \
    return {f(a.re), f(a.im)};                                                                     \
  }
// clang-format off
OCU_ON_BOTH_PARTS(floor) OCU_ON_BOTH_PARTS(ceil) OCU_ON_BOTH_PARTS(trunc) OCU_ON_BOTH_PARTS(round)
OCU_ON_BOTH_PARTS(rint)

OCU_COMPLEX Complex<T> plus(Complex<T> a, Complex<T> b) { return {a.re + b.re, a.im + b.im}; }
// clang-format on
OCU_COMPLEX Complex<T> plus(Complex<T> a, T b) {
  return {a.re + b, a.im};
}
OCU_COMPLEX Complex<T> plus(T a, Complex<T> b) {
  return {a + b.re, b.im};
}
OCU_COMPLEX Complex<T> minus(Complex<T> a, Complex<T> b) {
  return {a.re - b.re, a.im - b.im};
}
OCU_COMPLEX Complex<T> minus(Complex<T> a, T b) {
  return {a.re - b, a.im};
}
OCU_COMPLEX Complex<T> minus(T a, Complex<T> b) {
  return {a - b.re, -b.im};
}
OCU_COMPLEX Complex<T> times(Complex<T> a, T b) {
  return {a.re * b, a.im * b};
}
OCU_COMPLEX Complex<T> times(T a, Complex<T> b) {
  return times(b, a);
}
OCU_COMPLEX Complex<T> divide(Complex<T> a, T b) {
  return {a.re / b, a.im / b};
}

OCU_COMPLEX Complex<T> plain_product(Complex<T> a, Complex<T> b) {
  return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}
// An infinite value shrunk to its direction; any other with zeros for its NaNs.
OCU_COMPLEX T tamed(T part, bool is_of_infinite) {
  return is_of_infinite || is_nan(part) ? copysign(T(is_inf(part)), part) : part;
}
OCU_COMPLEX Complex<T> tamed(Complex<T> a) {
  return {tamed(a.re, is_inf(a)), tamed(a.im, is_inf(a))};
}
template <class T> OCU_LONG_FN Complex<T> times(Complex<T> a, Complex<T> b) {
  const Complex<T> product = plain_product(a, b);
  if (is_nan(product.re) && is_nan(product.im) &&
      (is_inf(a) || is_inf(b) || is_inf(a.re * b.re) || is_inf(a.im * b.im) ||
       is_inf(a.re * b.im) || is_inf(a.im * b.re)))
    return times(plain_product(tamed(a), tamed(b)), T(infinity()));
  return product;
}

// Octave divides singles by the plain formula in double.
OCU_RARE_FN c32 rare_quotient(c32 a, c32 b) {
  return cast<c32>(
      divide(plain_product(cast<c64>(a), conj(cast<c64>(b))), squared_magnitude(cast<c64>(b))));
}
// A * B + C * D to twice the precision, and the size of its terms.
struct WideSum {
  f32 high, low, size;
};
OCU_FN WideSum wide_sum(f32 a, f32 b, f32 c, f32 d) {
  const f32 p = a * b;
  const f32 q = c * d;
  const f32 high = p + q;
  const f32 of_q = high - p;
  const f32 lost = (p - (high - of_q)) + (q - of_q);
  return {high, lost + (fma(a, b, -p) + fma(c, d, -q)), fabs(p) + fabs(q)};
}
// Clears IS_SURE unless the quotient rounds one way whatever its error.
OCU_FN f32 wide_quotient(WideSum n, WideSum d, f32 reciprocal, bool &is_sure) {
  const f32 first = n.high * reciprocal;
  const f32 rest = fma(-first, d.low, fma(-first, d.high, n.high) + n.low) * reciprocal;
  const f32 doubt = fma(n.size * reciprocal, 0x1p-42f, 0x1p-140f);
  const f32 nearest = first + (rest + doubt);
  is_sure &= n.size == 0 || nearest == first + (rest - doubt);
  return n.size == 0 ? first : nearest;
}
OCU_FN bool is_moderate(f32 a) {
  return a == 0 || (fabs(a) > 0x1p-45f && fabs(a) < 0x1p45f);
}
OCU_LONG_FN c32 plain_quotient(c32 a, c32 b) {
  const WideSum d = wide_sum(b.re, b.re, b.im, b.im);
  const f32 reciprocal = 1 / d.high;
  bool is_sure = is_moderate(a.re) & is_moderate(a.im) & is_moderate(b.re) & is_moderate(b.im);
  const c32 quotient = {wide_quotient(wide_sum(a.re, b.re, a.im, b.im), d, reciprocal, is_sure),
                        wide_quotient(wide_sum(a.im, b.re, -a.re, b.im), d, reciprocal, is_sure)};
  return is_sure && d.high > 0 ? quotient : rare_quotient(a, b);
}
// Smith's method, scaled away from overflow and underflow.
OCU_LONG_FN c64 plain_quotient(c64 a, c64 b) {
  const f64 size = larger(fabs(b.re), fabs(b.im));
  const f64 scale = size >= 0x1p1023 ? 0.5 : size < 0x1p-52 ? 0x1p52 : 1;
  a = times(a, scale);
  b = times(b, scale);
  const bool is_steep = fabs(b.re) < fabs(b.im);
  const f64 major = is_steep ? b.im : b.re;
  const f64 minor = is_steep ? b.re : b.im;
  const f64 ratio = minor / major;
  const bool has_ratio = fabs(ratio) > 0x1p-1022;
  const f64 re = has_ratio ? a.re * ratio : minor * (a.re / major);
  const f64 im = has_ratio ? a.im * ratio : minor * (a.im / major);
  return divide(is_steep ? c64{re + a.im, im - a.re} : c64{im + a.re, a.im - re},
                minor * ratio + major);
}
OCU_COMPLEX Complex<T> divide(Complex<T> a, Complex<T> b) {
  const Complex<T> quotient = plain_quotient(a, b);
  if (!is_nan(quotient.re) || !is_nan(quotient.im))
    return quotient;
  if (!is_nonzero(b))
    return times(a, copysign(T(infinity()), b.re));
  if ((is_inf(a) && is_finite(b)) || (is_finite(a) && is_inf(b)))
    return times(plain_product(tamed(a), conj(tamed(b))), is_inf(a) ? T(infinity()) : T(0));
  return quotient;
}
OCU_COMPLEX Complex<T> divide(T a, Complex<T> b) {
  return divide(Complex<T>{a, 0}, b);
}

OCU_COMPLEX Complex<T> sign(Complex<T> a) {
  return is_nonzero(a) ? divide(a, magnitude(a)) : Complex<T>{0, 0};
}
OCU_COMPLEX Complex<T> smaller(Complex<T> a, Complex<T> b) {
  return magnitude(a) <= magnitude(b) || is_nan(a) ? a : b;
}
OCU_COMPLEX Complex<T> larger(Complex<T> a, Complex<T> b) {
  return magnitude(a) >= magnitude(b) || is_nan(a) ? a : b;
}

// By modulus, then by argument in (-pi, pi]. A real operand's argument counts as zero.
template <class A, class B> struct ComplexPair {
  A a;
  B b;
  template <class T> static OCU_FN T phase(T) { return 0; }
  template <class T> static OCU_FN T phase(Complex<T> z) {
    return argument(z) == T(-pi) ? T(pi) : argument(z);
  }
  OCU_FN auto keys() const {
    return magnitude(a) == magnitude(b) ? compare(phase(a), phase(b))
                                        : compare(magnitude(a), magnitude(b));
  }
  OCU_FN bool is_less() const { return keys().is_less(); }
  OCU_FN bool is_at_most() const { return keys().is_at_most(); }
  OCU_FN bool is_equal() const { return real(a) == real(b) && imag(a) == imag(b); }
};
template <class A, class B, OCU_IF((is_complex<A> || is_complex<B>))>
OCU_FN ComplexPair<A, B> compare(A a, B b) {
  return {a, b};
}

} // namespace ocu
