// Functions that compare arrays and find elements.
#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/value/sparse_value.h"

#include <octave/Cell.h>

namespace ocu {

GPU_FUNCTION(find) {
  const device_array x = array_argument(args, 0);
  require(args.length() <= 3 && nargout <= 3 && x.count() > 0);
  const int64_t wanted = args.length() > 1 ? integer_argument(args(1)) : x.count();
  const std::string end = args.length() < 3     ? "first"
                          : args(2).is_string() ? args(2).string_value()
                                                : "";
  require(wanted >= 1 && (end == "first" || end == "last"));
  device_array positions = device_array::from(ocu_array_find, x.get());
  const int64_t count = std::min(wanted, positions.count());
  const bool is_row = x.shape().rank == 2 && x.extent(0) == 1;
  positions = positions.slice(0, {end == "last" ? positions.count() - count : 0, 1, count})
                  .reshape(x.count() == 1 ? ocu_shape_matrix(count, count)
                           : is_row       ? ocu_shape_matrix(1, count)
                                          : ocu_shape_matrix(count, 1));
  if (nargout <= 1)
    return wrap(from_one(positions));
  const device_array columns =
      apply(OCU_OP_quotient, OCU_INT64, {positions, integer_constant(x.extent(0))});
  const device_array rows = from_one(advance(positions, columns, -x.extent(0)));
  ocu_array_note_subscripts(rows.get(), x.extent(0));
  octave_value_list results = ovl(wrap(rows), wrap(from_one(columns)));
  if (nargout == 3)
    results(2) = wrap(x.gather(positions));
  return results;
}

static bool are_equal(const octave_value &a, const octave_value &b) {
  require(!is_gpu_sparse(a) && !is_gpu_sparse(b));
  if (!is_gpu(a) && !is_gpu(b))
    return call_host("isequal", ovl(a, b), 1)(0).is_true();
  if (!is_array(a) || !is_array(b) || (a.iscomplex() && b.isinteger()) ||
      (a.isinteger() && b.iscomplex()))
    return call_host("isequal", ovl(gather_nested(a), gather_nested(b)), 1)(0).is_true();
  return a.dims() == b.dims() &&
         (a.isempty() || elementwise(OCU_OP_eq, ovl(a, b)).reduce(OCU_REDUCE_All).read<bool>());
}

GPU_FUNCTION(isequal) {
  require(args.length() >= 2);
  for (int k = 1; k < args.length(); k++)
    if (!are_equal(args(0), args(k)))
      return ovl(false);
  return ovl(true);
}

// (X, [ENOUGH]) as ocu_array_largest_subscript, with Inf if any element is no subscript at all.
INTERNAL_FUNCTION(largest_subscript) {
  const device_array x = array_argument(args, 0);
  const int64_t largest =
      ocu_is_complex(x.type()) || x.type() == OCU_LOGICAL
          ? INT64_MAX
          : largest_subscript(x, args.length() > 1 ? integer_argument(args(1)) : 0);
  return ovl(largest == INT64_MAX ? octave::numeric_limits<double>::Inf()
                                  : static_cast<double>(largest));
}

} // namespace ocu
