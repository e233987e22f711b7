// Device versions of the usual forms of Octave's m-files, whose own code works on a gpuArray too,
// but takes tens of microseconds.
#ifndef OCU_OCT_CORE_FUNCTION_H
#define OCU_OCT_CORE_FUNCTION_H

#include <octave/defaults.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/scripts.h"
#include "oct/runtime/interpreter.h"

namespace ocu {

// Octave's code gets what VERSION declines, and a function that shadows Octave's gets every call.
inline octave_value_list call_core_version(const char *name, device_function version,
                                           int most_outputs, const octave_value_list &args,
                                           int nargout) {
  const octave_value plain = symbols().find_function(name);
  require(plain.is_defined());
  const octave_function &code = *plain.function_value();
  // A user's subfunction goes before a method, so this one is a name bound in one of our scripts.
  const bool is_bound = code.is_subfunction();
  const auto usual = [&] {
    require(nargout <= most_outputs && !args.empty());
    return version(args, nargout);
  };
  const auto other = [&]() -> octave_value_list {
    if (is_bound)
      return call_script("octaves_own", ovl(name).append(args), nargout);
    return interpreter().feval(plain.function_value(), args, nargout);
  };
  static const std::string folder = octave::config::fcn_file_dir();
  return is_bound || is_within(code.fcn_file_name(), folder) ? usual_or_other(usual, other)
                                                             : other();
}

#define CORE_FUNCTION(name, most_outputs)                                                          \
  OCU_DEFINE_USUAL_FORMS(name, call_core_version, most_outputs)

} // namespace ocu

#endif
