// The Bessel functions of whole order and a real argument. CUDA's maths library has all but K.
#include <cmath>

#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/functions/primitive.h"
#include "ops/measure.h"

namespace ocu {

// CUDA states the accuracy of jn and yn for this order.
constexpr double highest_order = 128;

// Octave's answers outside LEAST to MOST are complex, or have lost their accuracy.
static octave_value bessel(ocu_op op, const octave_value_list &args, int nargout, double orders,
                           double least, double most) {
  require(args.length() == 2 && nargout <= 1);
  const device_array order = array_argument(args, 0);
  const device_array x = array_argument(args, 1);
  require(args(0).isreal() && args(1).isreal() && args(0).isfloat() && args(1).isfloat());
  const bool is_table =
      args(0).ndims() == 2 && order.extent(0) == 1 && args(1).ndims() == 2 && x.extent(1) == 1;
  require(is_table || order.count() == 1 || x.count() == 1 ||
          ocu_shape_equal(&order.shape(), &x.shape()));
  require(order.count() > 0 && x.count() > 0);
  const auto all_within = [](const device_array &values, double low, double high) {
    const device_array is_inside =
        elementwise(OCU_OP_and, {elementwise(OCU_OP_ge, {values, constant(low)}),
                                 elementwise(OCU_OP_le, {values, constant(high)})});
    return is_inside.reduce(OCU_REDUCE_All).read<bool>();
  };
  const device_array n = order.cast(OCU_DOUBLE);
  require(all_within(n, -orders, orders) && all_within(x, least, most) &&
          all_within(elementwise(OCU_OP_rem, {n, constant(1)}), 0, 0));
  const bool is_single = order.type() == OCU_SINGLE || x.type() == OCU_SINGLE;
  return wrap(apply(op, is_single ? OCU_SINGLE : OCU_DOUBLE, {n, x.cast(OCU_DOUBLE)}));
}

GPU_FUNCTION(besselj) {
  return bessel(OCU_OP_bessel_j, args, nargout, highest_order, -1e9, 1e9);
}
GPU_FUNCTION(bessely) {
  return bessel(OCU_OP_bessel_y, args, nargout, highest_order, 0, 1e9);
}
GPU_FUNCTION(besseli) {
  return bessel(OCU_OP_bessel_i, args, nargout, 1, -700, 700);
}

GPU_FUNCTION(besselk) {
  require(args.length() == 2 && nargout <= 1 && args(0).isfloat() && args(1).isfloat() &&
          args(1).isreal() && !args(1).isempty());
  const int64_t order = std::abs(integer_argument(args(0)));
  require(static_cast<double>(order) <= highest_order);
  const device_array x = array_argument(args, 1);
  check(ocu_array_compute(x.get())); // for both the check and the kernel
  ocu_measures measures;
  check(ocu_array_measure(x.get(), &measures));
  require(!measures.has_nan && measures.least >= 0 && measures.most <= 1e9);
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_whole_bessel_k, OCU_DOUBLE, x.count());
  call.job.special.count = x.count();
  call.job.special.option = static_cast<int>(order);
  return wrap(run_primitive(call, {x.cast(OCU_DOUBLE)}, {{OCU_DOUBLE, x.shape()}})[0].cast(
      args(0).is_single_type() ? OCU_SINGLE : x.type()));
}

} // namespace ocu
