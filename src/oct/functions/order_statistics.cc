// The usual forms of median, mode, unique and ismember. Their scripts in inst/private/methods take
// the others.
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

static device_array selected_median(const device_array &x) {
  const device_array found =
      device_array::from(ocu_select, x.get(), (x.count() - 1) / 2, x.count() / 2);
  const device_array low = found.slice(0, {0, 1, 1});
  const device_array middle = x.count() % 2 == 1 ? low : halfway(low, found.slice(0, {1, 1, 1}));
  const device_array nan_or_zero = found.slice(0, {2, 1, 1});
  return elementwise(OCU_OP_plus, {middle, nan_or_zero});
}

static device_array sorted_median(const device_array &x, int dim) {
  const device_array sorted = to_device(call("sort", ovl(wrap(x), dim + 1)));
  const int64_t length = x.extent(dim);
  const auto at = [&](int64_t k) { return sorted.slice(dim, {k, 1, 1}); };
  device_array middle =
      length % 2 == 1 ? at(length / 2) : halfway(at(length / 2 - 1), at(length / 2));
  if (ocu_is_float(x.type()))
    middle = apply(OCU_OP_merge, middle.type(),
                   {elementwise(OCU_OP_isnan, {at(length - 1)}), constant(NAN), middle});
  check(ocu_array_compute(middle.get())); // while it is pending, it keeps the sorted array alive
  return middle;
}

GPU_FUNCTION(median) {
  const device_array x = array_argument(args, 0);
  require(args.length() <= 2 && x.count() > 0 && x.type() != OCU_LOGICAL && nargout <= 1);
  const int dim = dim_argument(args, 1, x);
  return wrap(is_long_vector(args, SHORTEST_SELECTED) && args(0).isfloat() ? selected_median(x)
                                                                           : sorted_median(x, dim));
}

// For a long vector of small positive whole numbers, how often each of 1, 2, ... occurs.
static device_array count_labels(const octave_value_list &args) {
  if (!is_long_vector(args, SHORTEST_COUNTED) || args(0).islogical())
    return {};
  const device_array &x = array_of(args(0));
  const int64_t largest = largest_subscript(x);
  return largest <= x.count() ? count_bins(x, largest) : device_array();
}

// The mode and its frequency, or [] for other arguments.
INTERNAL_FUNCTION(counted_mode) {
  const device_array counts = count_labels(args);
  if (!counts)
    return ovl(Matrix(), Matrix());
  const octave_value_list highest = call("max", ovl(wrap(counts)), 2);
  return ovl(wrap(to_device(highest(1)).cast(type_of(args(0)))), highest(0));
}

// Of equal values, such as the two zeros, Octave keeps the last.
static device_array last_of_runs(const device_array &x) {
  const device_array sorted = to_device(call("sort", ovl(wrap(x.column()))));
  const int64_t steps = x.count() - 1;
  const device_array differs =
      elementwise(OCU_OP_ne, {sorted.slice(0, {0, 1, steps}), sorted.slice(0, {1, 1, steps})});
  const device_array is_last = join(sorted.shape(), 0, {differs, constant(1).cast(OCU_LOGICAL)});
  return sorted.gather(device_array::from(ocu_array_find, is_last.get()));
}

GPU_FUNCTION(unique) {
  require(args.length() == 1 && nargout <= 1 && is_gpu(args(0)) && args(0).numel() > 1 &&
          args(0).isreal());
  const device_array &x = array_of(args(0));
  const device_array counts = count_labels(args);
  const device_array values =
      counts ? to_device(call("find", ovl(wrap(counts)))).cast(x.type()) : last_of_runs(x);
  return wrap(x.is_vector() && x.extent(0) == 1 ? values.transpose() : values);
}

GPU_FUNCTION(ismember) {
  require(args.length() == 2 && nargout <= 1);
  const device_array x = array_argument(args, 0);
  device_array set = array_argument(args, 1).column();
  require(x.type() == set.type() && !ocu_is_complex(x.type()) && x.type() != OCU_LOGICAL &&
          x.count() > 0 && set.count() > 0);
  if (ocu_is_float(set.type())) // a NaN would lead the search astray
    set = apply(OCU_OP_merge, set.type(),
                {elementwise(OCU_OP_isnan, {set}), set.reduce(OCU_REDUCE_Smallest), set});
  return call("lookup", ovl(call("sort", ovl(wrap(set))), wrap(x), "b"));
}

} // namespace ocu
