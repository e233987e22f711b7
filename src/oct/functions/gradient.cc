// gradient of an array, as one formula for each dimension.
#include "oct/dispatch/dispatch.h"
#include "oct/functions/formula.h"

namespace ocu {

// Each element's next neighbour along DIM less its previous one. An end stands in for the one that
// it lacks.
static device_array spans(const device_array &x, int dim) {
  const int64_t length = x.extent(dim);
  return join(x.shape(), dim,
              {x.slice(dim, {1, 1, length - 1}), x.slice(dim, {length - 1, 1, 1})}) -
         join(x.shape(), dim, {x.slice(dim, {0, 1, 1}), x.slice(dim, {0, 1, length - 1})});
}

// SPACING is a step, or the coordinates.
static device_array slope(const device_array &x, int dim, const octave_value &spacing) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  const int64_t length = x.extent(dim);
  const ocu_shape line = ocu_shape_with(&scalar, dim, length);
  require(length > 1 && is_array(spacing) && spacing.isfloat() &&
          (spacing.numel() == 1 || spacing.numel() == length));
  const device_array step = to_device(spacing);
  if (step.count() > 1)
    return spans(x, dim) / spans(step.reshape(line), dim);
  const device_array twice = (step + step).broadcast(ocu_shape_with(&scalar, dim, length - 2));
  return spans(x, dim) / join(line, dim, {step, twice, step});
}

static octave_value_list usual_gradient(const octave_value_list &args, int nargout) {
  const formula scope;
  const device_array x = array_argument(args, 0);
  const int rank = x.is_vector() ? 1 : x.shape().rank;
  require(ocu_is_float(x.type()) && nargout <= rank);
  require(args.length() == 1 || args.length() == rank + 1 ||
          (args.length() == 2 && args(1).numel() == 1));
  octave_value_list results;
  for (int k = 0; k < std::max(nargout, 1); k++) {
    const int dim = rank == 1 ? x.extent(0) == 1 : k < 2 ? 1 - k : k;
    const device_array result =
        slope(x, dim, args.length() == 1 ? octave_value(1) : args(args.length() == 2 ? 1 : k + 1));
    results(k) = wrap(result.cast(ocu_in_precision_of(x.type(), result.type())));
  }
  return results;
}

GPU_FUNCTION(gradient) {
  require(!args.empty());
  if (args(0).is_function_handle())
    return call_host("gradient", args, nargout);
  require(is_array(args(0)));
  return usual_or_other([&] { return usual_gradient(args, nargout); },
                        [&] { return compose("gradient", args, nargout); });
}

} // namespace ocu
