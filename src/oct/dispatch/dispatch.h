// Calls on gpuArrays: to a device version if there is one and it accepts, and else on the host.
#ifndef OCU_OCT_DISPATCH_H
#define OCU_OCT_DISPATCH_H

#include <string>

#include "oct/dispatch/arguments.h"
#include "oct/dispatch/host_call.h"
#include "oct/dispatch/registry.h"

namespace ocu {

// If ARGS come straight from the interpreter, their references tell variables from temporaries.
octave_value_list call(const std::string &name, const octave_value_list &args, int nargout,
                       bool is_from_interpreter = false);
inline octave_value call(const std::string &name, const octave_value_list &args) {
  return call(name, args, 1)(0);
}
// Octave's own m-code, with the first argument on the device and scalar options on the host.
octave_value_list compose(const std::string &name, octave_value_list args, int nargout);
// Calls OTHER if USUAL declines.
template <class Usual, class Other> octave_value_list usual_or_other(Usual usual, Other other) {
  try {
    return usual();
  } catch (const declined &) {
    return other();
  }
}
octave_value_list fall_back(const std::string &name, const octave_value_list &args, int nargout);

// Defines NAME, whose usual forms follow. CALLER decides when they run, and is also given OPTION.
#define OCU_DEFINE_USUAL_FORMS(name, caller, option)                                               \
  static octave_value_list usual_##name(const octave_value_list &args, int nargout);               \
  GPU_FUNCTION(name) {                                                                             \
    return caller(#name, usual_##name, option, args, nargout);                                     \
  }                                                                                                \
  static octave_value_list usual_##name(const octave_value_list &args, [[maybe_unused]] int nargout)

} // namespace ocu

#endif
