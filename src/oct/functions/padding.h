// Margins around an array, which fuse with the code that reads it.
#ifndef OCU_OCT_PADDING_H
#define OCU_OCT_PADDING_H

#include <array>

#include "oct/value/gpu_value.h"

namespace ocu {

// One number for each dimension.
using steps = std::array<int64_t, OCU_MAX_RANK>;

// From a list of whole numbers that are not negative.
steps margins_argument(const octave_value &list);
// PADDING is the margins' value, or "zeros", "replicate", "circular" or "symmetric". It may
// decline.
device_array with_padding(const device_array &x, const steps &before, const steps &after,
                          const octave_value &padding);
bool is_zero_padding(const octave_value &padding);

} // namespace ocu

#endif
