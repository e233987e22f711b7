// The usual forms of movmean and its kin, and of medfilt1. Their scripts take the options.
#include <numeric>

#include "oct/functions/package_function.h"
#include "oct/functions/windows.h"

namespace ocu {

// Windows of LENGTH around each element, along the first dimension that is not a singleton.
static window_shape centred_line(const device_array &x, int64_t length) {
  constexpr int64_t longest = 257; // past which the scripts have quicker ways
  const int dim = x.extent(0) == 1 ? 1 : 0;
  require(x.shape().rank == 2 && length > 1 && length <= std::min(longest, x.extent(dim)));
  std::vector<int64_t> places(length);
  std::iota(places.begin(), places.end(), 0);
  return window_shape::along(dim, places, length / 2, (length - 1) / 2);
}

static octave_value moving(const window_statistic &statistic, const octave_value_list &args,
                           int nargout) {
  require(args.length() == 2 && nargout <= 1 && args(0).isfloat() && is_plain(args(1)));
  // Some versions of Octave give doubles for singles.
  static const bool widens =
      call_host("movsum", ovl(FloatColumnVector(3, 1), 3), 1)(0).is_double_type();
  const device_array x = image_argument(args, 0);
  return wrap(statistic_of_windows(statistic, x, centred_line(x, integer_argument(args(1))))
                  .cast(widens ? OCU_DOUBLE : x.type()));
}

GPU_FUNCTION(movsum) {
  return moving({OCU_PRIMITIVE_window_moment, OCU_WINDOW_SUM, {}, false}, args, nargout);
}
GPU_FUNCTION(movmean) {
  return moving({OCU_PRIMITIVE_window_moment, OCU_WINDOW_MEAN, {}, false}, args, nargout);
}
GPU_FUNCTION(movmedian) {
  return moving({OCU_PRIMITIVE_window_rank, OCU_MIDDLE_RANK, {}, false}, args, nargout);
}
GPU_FUNCTION(movmin) {
  return moving({OCU_PRIMITIVE_window_extreme, OCU_WINDOW_MIN, HUGE_VAL, true}, args, nargout);
}
GPU_FUNCTION(movmax) {
  return moving({OCU_PRIMITIVE_window_extreme, OCU_WINDOW_MAX, -HUGE_VAL, true}, args, nargout);
}

COMPILED_PACKAGE_FUNCTION(medfilt1) {
  require(args.length() <= 2 && args(0).isnumeric());
  const device_array x = image_argument(args, 0).cast(OCU_DOUBLE);
  return wrap(
      statistic_of_windows({OCU_PRIMITIVE_window_rank, OCU_MIDDLE_RANK, 0, false}, x,
                           centred_line(x, args.length() > 1 ? integer_argument(args(1)) : 3)));
}

} // namespace ocu
