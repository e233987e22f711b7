// Dense linear algebra. The scripts in inst/private/methods give the internal
// functions here Octave's options and outputs.
#include <octave/oct.h>

#include <octave/lo-array-errwarn.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/dispatch/scripts.h"
#include "oct/functions/sparse.h"
#include "oct/value/sparse_value.h"
#include "ops/numerics/factor.h"
#include "ops/numerics/product.h"
#include "ops/numerics/solve.h"
#include "ops/numerics/spectral.h"

namespace ocu {

static device_array matrix_argument(const octave_value_list &args, int k) {
  device_array a = array_argument(args, k);
  require(ocu_is_float(a.type()) && a.shape().rank == 2 && a.count() > 0);
  return a;
}

static device_array square_argument(const octave_value_list &args) {
  device_array a = matrix_argument(args, 0);
  require(a.extent(0) == a.extent(1));
  return a;
}

static device_array adjoint(const device_array &a) {
  return ocu_is_complex(a.type()) ? apply(OCU_OP_conj, a.type(), {a.transpose()}) : a.transpose();
}

static octave_value real_scalar(double value, const device_array &model) {
  return wrap(constant(value).cast(ocu_real_type(model.type())));
}

// Two operands in the type of their product. Octave has no matrix product of integers.
static std::pair<device_array, device_array> operands(const octave_value &a,
                                                      const octave_value &b) {
  for (const octave_value &x : {a, b})
    require((is_array(x) || x.is_char_matrix()) && !x.isinteger());
  const ocu_type real = a.is_single_type() || b.is_single_type() ? OCU_SINGLE : OCU_DOUBLE;
  const ocu_type type = a.iscomplex() || b.iscomplex() ? ocu_complex_type(real) : real;
  return {to_device(a).cast(type), to_device(b).cast(type)};
}

static device_array multiply(const device_array &a, const device_array &b) {
  return device_array::from(ocu_multiply, a.get(), b.get(), ocu_allows_tf32);
}

static bool has_scalar(const octave_value_list &args) {
  return args(0).numel() == 1 || args(1).numel() == 1;
}

GPU_FUNCTION(mtimes) {
  require(args.length() >= 2);
  if (args.length() > 2)
    return call("mtimes",
                args.slice(2, args.length() - 2).prepend(call("mtimes", args.slice(0, 2))));
  if (const octave_value product = sparse_times_full(args(0), args(1)); product.is_defined())
    return product;
  if (has_scalar(args))
    return wrap(elementwise(OCU_OP_times, args));
  const auto [a, b] = operands(args(0), args(1));
  require(a.shape().rank == 2 && b.shape().rank == 2);
  if (a.extent(1) != b.extent(0))
    octave::err_nonconformant("operator *", a.dims(), b.dims());
  return wrap(multiply(a, b));
}

INTERNAL_FUNCTION(tf32) {
  return ovl(std::exchange(ocu_allows_tf32, args.empty() ? ocu_allows_tf32 : args(0).is_true()));
}

static void warn_if_singular(const device_array &a, double rcond) {
  if (ocu_is_singular(a.type(), rcond))
    octave::warn_singular_matrix(rcond);
}

static device_array solve(const device_array &a, const device_array &b) {
  require(a.shape().rank == 2 && b.shape().rank == 2 && a.extent(0) == b.extent(0));
  if (a.count() == 0 || b.count() == 0)
    return constant(0).cast(a.type()).broadcast(ocu_shape_matrix(a.extent(1), b.extent(1)));
  device_array x;
  double rcond = 0;
  check(ocu_solve(a.get(), b.get(), x.slot(), &rcond));
  warn_if_singular(a, rcond);
  return x;
}

GPU_FUNCTION(mldivide) {
  require(args.length() == 2);
  if (args(0).numel() == 1)
    return wrap(elementwise(OCU_OP_ldivide, args));
  const auto [a, b] = operands(args(0), args(1));
  return wrap(solve(a, b));
}

GPU_FUNCTION(mrdivide) {
  require(args.length() == 2);
  if (args(1).numel() == 1)
    return wrap(elementwise(OCU_OP_rdivide, args));
  const auto [b, a] = operands(args(0), args(1));
  require(a.shape().rank == 2 && b.shape().rank == 2);
  return wrap(adjoint(solve(adjoint(a), adjoint(b))));
}

static device_array invert(const device_array &a, bool wants_rcond, double &rcond) {
  device_array x;
  check(ocu_invert(a.get(), wants_rcond, x.slot(), &rcond));
  require(!std::isinf(rcond)); // where its Inf and NaN lie decides what LAPACK gives
  if (std::isnan(rcond)) {
    // Versions of Octave differ on what this gives, and so do its real and complex code.
    const octave_value nans =
        octave::binary_op(octave_value::op_mul, sample_of(a.type(), true), Matrix(2, 2, NAN));
    const octave_value_list sample = call_host("inv", nans, 2);
    x = constant(sample(0).array_value(true)(0)).cast(ocu_real_type(a.type())).broadcast(a.shape());
    rcond = sample(1).double_value();
  }
  if (!wants_rcond)
    warn_if_singular(a, rcond);
  return x;
}

GPU_FUNCTION(inv) {
  const device_array a = square_argument(args);
  require(args.length() == 1 && nargout <= 2);
  if (a.count() == 1 && nargout <= 1)
    return wrap(elementwise(OCU_OP_rdivide, {constant(1), a}));
  // A scalar has rules of its own, and the estimate would wait for the device in any case.
  if (a.count() == 1) {
    const octave_value_list both = call_host("inv", gathered(args(0)), 2);
    return ovl(moved_to_device(both(0)), moved_to_device(both(1)));
  }
  double rcond = 0;
  const device_array x = invert(a, nargout == 2, rcond);
  return ovl(wrap(x), real_scalar(rcond, a));
}
GPU_FUNCTION(inverse) {
  return device_inv(args, nargout);
}

GPU_FUNCTION(rcond) {
  const device_array a = square_argument(args);
  require(args.length() == 1);
  double rcond = 0;
  check(ocu_rcond(a.get(), &rcond));
  return real_scalar(rcond, a);
}

GPU_FUNCTION(mpower) {
  require(args.length() == 2);
  if (args(0).numel() == 1 && args(1).numel() == 1)
    return wrap(elementwise(OCU_OP_power, args));
  const double exponent = args(1).numel() == 1 && args(1).isreal() ? scalar_argument(args(1)) : NAN;
  if (exponent != std::round(exponent) || std::fabs(exponent) > INT32_MAX)
    return call_script("matrix_power", args, 1);
  device_array base = square_argument(wrap(operands(args(0), args(1)).first));
  double rcond = 0;
  if (exponent == 0)
    return wrap(apply(OCU_OP_eq, OCU_LOGICAL,
                      {iota(ocu_shape_matrix(base.extent(0), 1)),
                       iota(ocu_shape_matrix(1, base.extent(0)))})
                    .cast(ocu_real_type(base.type())));
  if (exponent < 0)
    base = invert(base, false, rcond);
  device_array result;
  for (auto bits = static_cast<int64_t>(std::fabs(exponent)); bits > 0; bits /= 2) {
    if (bits % 2)
      result = result ? multiply(result, base) : base;
    if (bits > 1)
      base = multiply(base, base);
  }
  return wrap(result);
}

// The packed factors, the order of rows from 1, and that permutation's sign.
INTERNAL_FUNCTION(lu_factors) {
  ocu_lu_factors parts = {};
  const ocu_status status = ocu_lu(matrix_argument(args, 0).get(), &parts);
  device_array factors;
  device_array order;
  *factors.slot() = parts.factors;
  *order.slot() = parts.order;
  check(status);
  return ovl(wrap(factors), wrap(from_one(order)), parts.is_odd ? -1 : 1);
}

INTERNAL_FUNCTION(lower_cholesky) {
  device_array l;
  int failure = 0;
  check(ocu_lower_cholesky(square_argument(args).get(), l.slot(), &failure));
  return ovl(wrap(l), failure);
}

// The packed factors, the reflectors' scales, and the first args(1) columns of Q.
INTERNAL_FUNCTION(householder) {
  device_array packed;
  device_array tau;
  check(ocu_householder(matrix_argument(args, 0).get(), packed.slot(), tau.slot()));
  if (args.length() < 2)
    return ovl(wrap(packed), wrap(tau));
  const int64_t columns = integer_argument(args(1));
  require(columns >= tau.count() && columns <= packed.extent(0));
  return ovl(wrap(packed), wrap(tau),
             wrap(device_array::from(ocu_form_q, packed.get(), tau.get(), columns)));
}

// Every output is [] when the device has no answer.
static octave_value_list spectrum(std::initializer_list<device_array> parts) {
  octave_value_list results;
  for (const device_array &part : parts)
    results.append(*parts.begin() && part ? wrap(part) : octave_value(Matrix()));
  return results;
}

// (A, is economy) gives the values, U and V.
INTERNAL_FUNCTION(singular_values) {
  require(args.length() == 2);
  device_array values;
  device_array u;
  device_array v;
  check(ocu_svd(matrix_argument(args, 0).get(), args(1).is_true(), values.slot(),
                nargout > 1 ? u.slot() : nullptr, nargout > 1 ? v.slot() : nullptr));
  return spectrum({values, u, v});
}

// (A, is Hermitian) gives the values and the vectors.
INTERNAL_FUNCTION(eigenvalues) {
  require(args.length() == 2);
  device_array values;
  device_array vectors;
  check(ocu_eigen(square_argument(args).get(), args(1).is_true(), values.slot(),
                  nargout > 1 ? vectors.slot() : nullptr));
  return spectrum({values, vectors});
}

} // namespace ocu
