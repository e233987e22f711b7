// Octave narrows a complex result that has no imaginary part to a real one, which then has another
// order. A gpuArray's type cannot wait for its data, so a flag on the device chooses the answer.
#ifndef OCU_OCT_NARROWING_H
#define OCU_OCT_NARROWING_H

#include "oct/value/gpu_value.h"

namespace ocu {

// A logical scalar: whether Octave would hold VALUE as complex. Empty if its type already tells.
device_array complex_flag(const octave_value &value);
// Waits for the device if it must.
bool would_be_complex(const octave_value &value);
// VALUE's array, made real if Octave would have it so. For uses that a complex array does not have,
// which are worth the wait.
device_array narrowed(const octave_value &value);

// AS_COMPLEX where FLAG is true, and else AS_REAL, in the first one's type.
inline device_array by_flag(const device_array &flag, const device_array &as_complex,
                            const device_array &as_real) {
  return apply(OCU_OP_merge, as_complex.type(), {flag, as_complex, as_real});
}
inline device_array real_part(const device_array &z) {
  return z.cast(ocu_real_type(z.type()));
}

} // namespace ocu

#endif
