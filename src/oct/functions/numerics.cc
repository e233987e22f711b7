// Short formulas of real arrays. Each takes its steps in Octave's order, for the same rounding.
#include "oct/functions/core_function.h"
#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"

namespace ocu {

static device_array real_float_argument(const octave_value_list &args, int k) {
  require(k < args.length() && is_array(args(k)) && args(k).isfloat() && !args(k).isempty() &&
          !ocu_is_complex(type_of(args(k))));
  return to_device(args(k));
}

// The COUNT lines of X along DIM from FIRST on.
static device_array lines_from(const device_array &x, int dim, int64_t first, int64_t count) {
  return x.slice(dim, {first, 1, count});
}

// (Y), (Y, DIM), (X, Y) or (X, Y, DIM), where TOTAL is sum or cumsum. It sets DIM.
static device_array trapezoids(const char *total, const octave_value_list &args, int &dim) {
  require(args.length() <= 3);
  const bool has_x = args.length() == 3 || (args.length() == 2 && args(1).numel() != 1);
  const device_array y = real_float_argument(args, has_x);
  dim = dim_argument(args, has_x + 1, y);
  const int64_t count = y.extent(dim) - 1;
  require(count > 0);
  device_array areas = lines_from(y, dim, 1, count) + lines_from(y, dim, 0, count);
  device_array factor = constant(0.5);
  if (has_x) {
    device_array x = real_float_argument(args, 0);
    const ocu_shape scalar = ocu_shape_matrix(1, 1);
    if (x.count() == 1) {
      factor = x * factor;
    } else {
      require(x.is_vector() ? x.count() == count + 1 : x.dims() == y.dims());
      x = x.is_vector() ? x.reshape(ocu_shape_with(&scalar, dim, x.count())) : x;
      areas = (lines_from(x, dim, 1, count) - lines_from(x, dim, 0, count)) * areas;
    }
  }
  return factor * array_of(call(total, ovl(wrap(std::move(areas)), dim + 1)));
}

CORE_FUNCTION(trapz, 1) {
  int dim = 0;
  return wrap(trapezoids("sum", args, dim));
}

CORE_FUNCTION(cumtrapz, 1) {
  int dim = 0;
  const device_array sums = trapezoids("cumsum", args, dim);
  const device_array zeros =
      constant(0).cast(sums.type()).broadcast(ocu_shape_with(&sums.shape(), dim, 1));
  return wrap(join(ocu_shape_with(&sums.shape(), dim, sums.extent(dim) + 1), dim, {zeros, sums}));
}

// Half the second derivative along DIM, extrapolated to the ends. Octave stores it in doubles.
static device_array curvature(const device_array &x, int dim, double spacing) {
  const int64_t count = x.extent(dim) - 2;
  const device_array middle = lines_from(x, dim, 1, count);
  const auto slope = [&](int64_t first) {
    return (lines_from(x, dim, first, count) - middle) / constant(spacing);
  };
  const device_array inner = ((slope(0) + slope(2)) / constant(2 * spacing)).cast(OCU_DOUBLE);
  const auto beyond = [&](int64_t last, int64_t before) {
    return constant(2) * lines_from(inner, dim, last, 1) - lines_from(inner, dim, before, 1);
  };
  return join(x.shape(), dim, {beyond(0, 1), inner, beyond(count - 1, count - 2)});
}

CORE_FUNCTION(del2, 1) {
  require(args.length() <= 2);
  const device_array x = real_float_argument(args, 0);
  const double spacing = args.length() == 2 ? finite_argument(args(1)) : 1;
  require(spacing != 0 && std::isfinite(2 * spacing));
  device_array total = constant(0);
  for (int dim = 0; dim < x.shape().rank; dim++) {
    require(x.extent(dim) != 3);
    total = x.extent(dim) > 3 ? total + curvature(x, dim, spacing) : total;
  }
  require(total.count() == x.count() && x.count() > 1);
  return wrap(total / constant(x.shape().rank));
}

CORE_FUNCTION(polyval, 1) {
  require(args.length() == 2);
  octave_value p = args(0);
  require(is_array(p) && p.isfloat() && p.dims().isvector() && p.numel() > 1);
  const device_array x = real_float_argument(args, 1);
  // One at a time, so that those of the host become constants of the kernel.
  const auto coefficient = [&](int k) { return real_float_argument(p.index_op(ovl(k)), 0); };
  device_array y = coefficient(1);
  for (int k = 2; k <= p.numel(); k++)
    y = y * x + coefficient(k);
  return wrap(y);
}

CORE_FUNCTION(sinc, 1) {
  const device_array x = real_float_argument(args, 0);
  require(args.length() == 1);
  const device_array angle = constant(M_PI) * x;
  return wrap(choose(elementwise(OCU_OP_eq, {x, constant(0)}), constant(1),
                     (elementwise(OCU_OP_sin, {angle}) / angle).cast(OCU_DOUBLE)));
}

CORE_FUNCTION(trace, 1) {
  require(args.length() == 1 && is_gpu(args(0)) && args(0).ndims() == 2 && args(0).rows() > 1 &&
          args(0).rows() == args(0).columns());
  return call("sum", call("diag", args));
}

GPU_FUNCTION(cross) {
  const device_array x = real_float_argument(args, 0);
  const device_array y = real_float_argument(args, 1);
  int dim = args.length() == 3 ? dim_argument(args, 2, x) : 0;
  while (args.length() == 2 && dim < x.shape().rank && x.extent(dim) != 3)
    dim++;
  require(args.length() <= 3 && nargout <= 1 && x.extent(dim) == 3 && x.dims() == y.dims());
  const auto turned = [dim](const device_array &z, int by) {
    return join(z.shape(), dim, {lines_from(z, dim, by, 3 - by), lines_from(z, dim, 0, by)});
  };
  return wrap(turned(x, 1) * turned(y, 2) - turned(x, 2) * turned(y, 1));
}

GPU_FUNCTION(vecnorm) {
  require(!args.empty() && args.length() <= 3 && nargout <= 1 && args(0).isfloat() &&
          !args(0).isempty() && (args.length() == 1 || finite_argument(args(1)) == 2));
  const device_array x = array_argument(args, 0);
  const ocu_type type = ocu_real_type(x.type());
  return wrap(elementwise(
      OCU_OP_sqrt,
      {apply(OCU_OP_abs2, type, {x}).reduce(OCU_REDUCE_Sum, dim_argument(args, 2, x))}));
}

} // namespace ocu
