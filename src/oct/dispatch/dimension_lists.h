// Reductions over a list of dimensions, as in sum (x, [1, 2]): the list is folded into one.
#ifndef OCU_OCT_DIMENSION_LISTS_H
#define OCU_OCT_DIMENSION_LISTS_H

#include <functional>

#include "oct/dispatch/registry.h"

namespace ocu {

// The place in ARGS of such a list, or 0.
int find_dimension_list(const function_entry &entry, const octave_value_list &args);

// REDUCE runs the function NAME, given one dimension.
using reduction = std::function<octave_value_list(const octave_value_list &args)>;
octave_value_list reduce_over_list(const std::string &name, octave_value_list args, int place,
                                   const reduction &reduce);

} // namespace ocu

#endif
