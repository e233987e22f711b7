// Sparse gpuArrays: a second value type of the same class. inst/private/sparse has most operations.
#ifndef OCU_OCT_SPARSE_VALUE_H
#define OCU_OCT_SPARSE_VALUE_H

#include <optional>

#include "oct/value/gpu_value.h"

namespace ocu {

void install_sparse_type();
int sparse_type_id();
inline bool is_gpu_sparse(const octave_value &value) {
  return value.type_id() == sparse_type_id();
}

// The stored elements of either kind of gpuArray, or null for a host value.
const device_array *elements_of(const octave_value &value);
// Either kind of gpuArray on the host. Other values pass through.
octave_value gathered(const octave_value &value);
octave_value sparse_to_device(const octave_value &value);
// From compressed columns on the host, with int32 positions from 0.
octave_value host_sparse(int64_t rows, const octave_value &starts, const octave_value &indices,
                         const octave_value &values);

// Undefined, unless one is a sparse matrix and the other a full one that it can multiply.
octave_value sparse_times_full(const octave_value &a, const octave_value &b);
// Nothing, unless an argument is sparse and the device has a version for these arguments.
std::optional<octave_value_list> call_sparse(const std::string &name, const octave_value_list &args,
                                             int nargout);

} // namespace ocu

#endif
