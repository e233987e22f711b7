// The operations on sparse gpuArrays that are not in inst/private/sparse.
#ifndef OCU_OCT_SPARSE_H
#define OCU_OCT_SPARSE_H

#include "oct/value/sparse_value.h"

namespace ocu {

// Undefined, unless one is a sparse matrix and the other a full one that it can multiply.
octave_value sparse_times_full(const octave_value &a, const octave_value &b);
void install_sparse_operators();

} // namespace ocu

#endif
