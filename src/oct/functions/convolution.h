// The choice between direct and transformed convolution.
#ifndef OCU_OCT_CONVOLUTION_H
#define OCU_OCT_CONVOLUTION_H

#include "oct/value/device_array.h"
#include "routines/filters/convolve.h"

namespace ocu {

// As ocu_convolve. With many taps it waits, to see whether the values allow the FFT.
device_array convolve(const device_array &image, const device_array &taps,
                      const ocu_convolution &how);

} // namespace ocu

#endif
