// The statistics package's normal distribution for scalar parameters, and gamma variates.
#include <octave/oct.h>

#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"
#include "oct/functions/primitive.h"
#include "oct/value/trace.h"

namespace ocu {

namespace {
// (X, [MEAN, DEVIATION])
struct normal_arguments {
  explicit normal_arguments(const octave_value_list &args) : x(image_argument(args, 0)) {
    require((args.length() == 1 || args.length() == 3) && ocu_is_float(x.type()));
    if (args.length() > 1) {
      mean = finite_argument(args(1));
      deviation = finite_argument(args(2));
    }
    require(deviation > 0);
  }

  device_array score() const { return (x - constant(mean)) / constant(deviation); }

  device_array x;
  double mean = 0;
  double deviation = 1;
};
} // namespace

PACKAGE_FUNCTION(normcdf) {
  const device_array z = normal_arguments(args).score();
  return wrap(constant(0.5) * elementwise(OCU_OP_erfc, {z / constant(-M_SQRT2)}));
}

PACKAGE_FUNCTION(normpdf) {
  const normal_arguments given(args);
  const device_array z = given.score();
  return wrap(constant(std::pow(2 * M_PI, -0.5)) *
              elementwise(OCU_OP_exp, {z * z * constant(-0.5)}) / constant(given.deviation));
}

PACKAGE_FUNCTION(norminv) {
  const auto [p, mean, deviation] = normal_arguments(args);
  const device_array z = constant(-M_SQRT2) * elementwise(OCU_OP_erfcinv, {constant(2) * p});
  return wrap(constant(mean) + constant(deviation) * z);
}

// Of the shape D + 1/3, which is at least 1. It waits, since the stream moves on by as many rounds
// as any element needed.
static device_array gamma_variates(const device_array &d, const std::vector<int64_t> &extents) {
  constexpr int64_t most_each = 16;
  constexpr int64_t least_threads = 1 << 18;
  require(extents.size() >= 2 && *std::min_element(extents.begin(), extents.end()) > 0);
  ocu_shape shape;
  check(ocu_shape_make(static_cast<int64_t>(extents.size()), extents.data(), &shape));
  const int64_t count = ocu_shape_count(&shape);
  require(d.count() == 1 || d.count() == count);
  const int64_t threads = std::max(std::min(count, least_threads), count / most_each);
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_gamma_variates, OCU_DOUBLE, threads);
  call.job.variates.count = count;
  call.job.variates.threads = threads;
  call.job.variates.step = d.count() > 1;
  const std::vector<device_array> parts =
      run_primitive(call, {d, stream_place(), stream_seed()},
                    {{OCU_DOUBLE, shape}, {OCU_INT32, ocu_shape_matrix(threads, 1)}});
  random_stream.drawn += 2 * count * parts[1].reduce(OCU_REDUCE_Largest).read<int32_t>();
  return parts[0];
}

// (D, SIZE)
INTERNAL_FUNCTION(gamma_variates) {
  require(args.length() == 2);
  return wrap(gamma_variates(array_argument(args, 0).cast(OCU_DOUBLE), integer_list(args, 1)));
}

PACKAGE_FUNCTION(gamrnd) {
  require(args.length() > 2 && args(0).is_double_type() && args(1).is_double_type() &&
          args(2).rows() == 1);
  const double shape = scalar_argument(args(0));
  const double scale = scalar_argument(args(1));
  require(shape >= 1 && scale > 0 && std::isfinite(shape + scale));
  const device_array x = gamma_variates(constant(shape - 1.0 / 3), integer_list(args, 2));
  random_stream.drawn += x.count(); // randg's for a shape under 1
  return wrap(constant(scale) * x);
}

} // namespace ocu
