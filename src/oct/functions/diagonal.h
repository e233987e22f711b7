// The operations in which Octave treats a diagonal matrix as more than its full form.
#ifndef OCU_OCT_DIAGONAL_H
#define OCU_OCT_DIAGONAL_H

#include "oct/value/gpu_value.h"

namespace ocu {

octave_value index_diagonal(const octave_value &matrix, const octave_value_list &idx);
// False unless it is one element of the diagonal that changes.
bool assign_on_diagonal(diagonal &matrix, const octave_value_list &idx, const octave_value &value);

} // namespace ocu

#endif
