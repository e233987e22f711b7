// Statistics of sliding windows.
#ifndef OCU_OCT_WINDOWS_H
#define OCU_OCT_WINDOWS_H

#include <optional>

#include "oct/functions/padding.h"
#include "oct/functions/primitive.h"

namespace ocu {

struct window_shape {
  std::vector<steps> taps; // in the order of memory, within EXTENTS
  steps extents, before, after;

  // These may decline. The first has no margins.
  static window_shape of_mask(const octave_value &mask);
  static window_shape along(int dim, const std::vector<int64_t> &places, int64_t before,
                            int64_t after);
  ocu_shape result(const device_array &x) const;
};

struct window_statistic {
  ocu_primitive kernel;
  int64_t choice;                // as in the kernel's job
  std::optional<double> outside; // what the margins hold, if anything
  bool omits_nan;                // as the least and the greatest always do
};

// Wherever the window fits on the array with its margins. Moments are doubles. It may decline.
device_array statistic_of_windows(const window_statistic &statistic, const device_array &given,
                                  const window_shape &w);

} // namespace ocu

#endif
