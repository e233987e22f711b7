// The operations of operations.def, with Octave's classes and errors.
#ifndef OCU_OCT_ELEMENTWISE_H
#define OCU_OCT_ELEMENTWISE_H

#include <optional>
#include <string>

#include "oct/value/gpu_value.h"

namespace ocu {

std::optional<ocu_op> find_operation(const std::string &name);
// The row for OP with a result of TYPE, where versions of Octave differ.
ocu_op as_in_this_octave(ocu_op op, ocu_type type);

// These may decline. SCALARS has a bit for each operand that is one.
ocu_type result_type(ocu_op op, const ocu_type *types, unsigned scalars);
device_array elementwise(ocu_op op, const octave_value_list &args);
// As many as it takes. With MAY_WIDEN, and in unaware code, a result that leaves the reals is
// complex as in Octave, at the cost of a wait.
device_array elementwise(ocu_op op, const octave_value *operands, bool may_widen = false);
// Without Octave's narrowing of complex operands.
device_array elementwise(ocu_op op, std::initializer_list<device_array> operands);

inline device_array as_float(const device_array &x) {
  return ocu_is_float(x.type()) ? x : x.cast(OCU_DOUBLE);
}

} // namespace ocu

#endif
