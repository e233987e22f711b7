// x(idx), x(idx) = value and x(idx) = [].
#ifndef OCU_OCT_INDEXING_H
#define OCU_OCT_INDEXING_H

#include "oct/value/gpu_value.h"

namespace ocu {

device_array index(const device_array &x, const octave_value_list &idx);
// After an error, these two leave X as it was.
void assign(device_array &x, const octave_value_list &idx, const octave_value &value);
void remove(device_array &x, const octave_value_list &idx);

} // namespace ocu

#endif
