// class, isa and their kin. To unaware code they describe a gpuArray's elements.
#ifndef OCU_OCT_CLASS_QUERIES_H
#define OCU_OCT_CLASS_QUERIES_H

#include <octave/octave-config.h>

#include <octave/ov.h>

namespace ocu {

// Whether unaware code is using the very string that class gave it for a gpuArray, as in
// zeros (n, class (x)).
bool is_class_of_gpu_array(const octave_value &name);

} // namespace ocu

#endif
