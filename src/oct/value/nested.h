// gpuArrays inside cells and structs.
#ifndef OCU_OCT_NESTED_H
#define OCU_OCT_NESTED_H

#include <functional>

#include "oct/value/sparse_value.h"

namespace ocu {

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

} // namespace ocu

#endif
