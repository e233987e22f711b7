// What median, mode and unique do with a long vector, in place of a sort. Each gives [] for other
// arguments, which its script in inst/private/methods then takes.
#include <cfloat>
#include <cmath>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "routines/sorting/sort.h"

namespace ocu {

enum { SHORTEST_COUNTED = 4096, SHORTEST_SELECTED = 8192 };

// Whether the arguments are a real gpuArray vector, and at most the dimension that it lies along.
static bool is_long_vector(const octave_value_list &args, int64_t shortest) {
  if (args.empty() || args.length() > 2 || !is_gpu(args(0)) || args(0).iscomplex())
    return false;
  const device_array &x = array_of(args(0));
  return x.is_vector() && x.count() >= shortest &&
         (args.length() == 1 || (!is_gpu(args(1)) && args(1).is_real_scalar() &&
                                 args(1).double_value() == (x.extent(0) == 1 ? 2 : 1)));
}

// As this version of Octave's median finds it.
static device_array halfway(const device_array &a, const device_array &b) {
  static const bool avoids_overflow =
      std::isfinite(call_host("median", ovl(Matrix(1, 2, DBL_MAX)), 1)(0).double_value());
  const auto half = [](const device_array &x) {
    return elementwise(OCU_OP_rdivide, {x, constant(2)});
  };
  const device_array sum = elementwise(OCU_OP_plus, {a, b});
  const bool is_integer = ocu_is_integer(a.type());
  if (!avoids_overflow) // by sum, which starts from +0
    return half(elementwise(OCU_OP_plus, {sum, constant(0)}));
  if (!is_integer && a.count() > 1)
    return half(sum);
  const device_array stepped =
      elementwise(OCU_OP_plus, {a, half(elementwise(OCU_OP_minus, {b, a}))});
  const auto both = [&](ocu_op each, ocu_op joining) {
    return elementwise(joining, {elementwise(each, {a}), elementwise(each, {b})});
  };
  return is_integer
             ? apply(OCU_OP_merge, sum.type(), {both(OCU_OP_sign, OCU_OP_eq), stepped, half(sum)})
             : apply(OCU_OP_merge, sum.type(), {both(OCU_OP_isinf, OCU_OP_or), sum, stepped});
}

INTERNAL_FUNCTION(halfway) {
  return wrap(halfway(array_argument(args, 0), array_argument(args, 1)));
}

INTERNAL_FUNCTION(selected_median) {
  if (!is_long_vector(args, SHORTEST_SELECTED) || !args(0).isfloat())
    return ovl(Matrix());
  const device_array &x = array_of(args(0));
  const device_array found =
      device_array::from(ocu_select, x.get(), (x.count() - 1) / 2, x.count() / 2);
  const device_array low = found.slice(0, {0, 1, 1});
  const device_array middle = x.count() % 2 == 1 ? low : halfway(low, found.slice(0, {1, 1, 1}));
  const device_array nan_or_zero = found.slice(0, {2, 1, 1});
  return wrap(elementwise(OCU_OP_plus, {middle, nan_or_zero}));
}

// For a long vector of small positive whole numbers, how often each of 1, 2, ... occurs.
static device_array count_labels(const octave_value_list &args) {
  if (!is_long_vector(args, SHORTEST_COUNTED) || args(0).islogical())
    return {};
  const device_array &x = array_of(args(0));
  const int64_t largest = largest_subscript(x);
  return largest <= x.count() ? count_bins(x, largest) : device_array();
}

// The mode and its frequency.
INTERNAL_FUNCTION(counted_mode) {
  const device_array counts = count_labels(args);
  if (!counts)
    return ovl(Matrix(), Matrix());
  const octave_value_list highest = call("max", ovl(wrap(counts)), 2);
  return ovl(wrap(to_device(highest(1)).cast(type_of(args(0)))), highest(0));
}

INTERNAL_FUNCTION(counted_unique) {
  const device_array counts = count_labels(args);
  if (!counts)
    return ovl(Matrix());
  const device_array labels = to_device(call("find", ovl(wrap(counts)))).cast(type_of(args(0)));
  return wrap(args(0).rows() == 1 ? labels.transpose() : labels);
}

} // namespace ocu
