// Between Octave's own values and device arrays.
#ifndef OCU_OCT_HOST_VALUE_H
#define OCU_OCT_HOST_VALUE_H

#include <functional>

#include "oct/value/device_array.h"

#include <octave/error.h>
#include <octave/ov.h>

namespace ocu {

// Whether VALUE is a gpuArray, or a full numeric or logical host array.
bool is_array(const octave_value &value);
// For a value that is_array. Characters count as double.
ocu_type type_of(const octave_value &value);

// A gpuArray's own array, or a copy of a host array.
// A small operand whose elements are all the same is not sent.
device_array to_device(const octave_value &value, bool is_operand = true);
octave_value to_host(const device_array &array);
// VALUE gathered, and complex if complex () has just made it so.
octave_value as_on_host(const octave_value &value);
// The same for every gpuArray in VALUE, inside cells and structs too.
octave_value gather_nested(const octave_value &value);
// The same, with CONVERT in place of gathering. A value that holds no gpuArray is not copied.
// CONVERT also gets whatever else IS_WANTED accepts.
using value_test = bool (*)(const octave_value &);
octave_value replace_nested(const octave_value &value,
                            const std::function<octave_value(const octave_value &)> &convert,
                            value_test is_wanted = nullptr);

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
