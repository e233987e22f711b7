// The calls that take a selection (ops/selection.h) as it is. Each gives nothing where the usual
// version must list the elements.
#ifndef OCU_OCT_SELECTIONS_H
#define OCU_OCT_SELECTIONS_H

#include <string>

#include "oct/value/gpu_value.h"

namespace ocu {

inline ocu_selection *selection_of(const octave_value &value) {
  return is_gpu(value) ? as_gpu(value).as_selection() : nullptr;
}

octave_value index_by_mask(const device_array &x, const octave_value_list &idx);
octave_value operate_on_selections(ocu_op op, const octave_value *operands);
octave_value selection_version(const std::string &name, const octave_value_list &args, int nargout);
// X after X(MASK) = VALUE, where the two have one class.
device_array assign_selection(const device_array &x, const octave_value &mask,
                              const octave_value &value);

} // namespace ocu

#endif
