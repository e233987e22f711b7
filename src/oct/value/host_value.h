// Between Octave's own values and device arrays.
#ifndef OCU_OCT_HOST_VALUE_H
#define OCU_OCT_HOST_VALUE_H

#include <functional>

#include "oct/value/device_array.h"

#include <octave/error.h>
#include <octave/ov.h>

namespace ocu {

// For a full numeric or logical host array. Characters count as double.
ocu_type host_type_of(const octave_value &value);
// An operand, unlike what the user sends to the device, need not be sent if it is small and has
// been sent before, or if its elements are all the same.
device_array upload(const octave_value &value, bool is_operand);
octave_value to_host(const device_array &array);

// A host array whose elements FILL writes. They are not cleared first.
octave_value new_host(ocu_type type, const dim_vector &dims,
                      const std::function<void(void *)> &fill);
// A small host value of TYPE, to ask Octave about classes and errors.
octave_value sample_of(ocu_type type, bool is_scalar);

// FIRST + k * STEP for COUNT values of k, and never past LAST, without a transfer.
device_array arithmetic_sequence(ocu_type type, double first, double step, double last,
                                 int64_t count);

} // namespace ocu

#endif
