// Device versions of the usual forms of functions that are not core Octave's. A user's own function
// of such a name keeps its calls.
#ifndef OCU_OCT_PACKAGE_FUNCTION_H
#define OCU_OCT_PACKAGE_FUNCTION_H

#include "oct/dispatch/dispatch.h"
#include "oct/runtime/unaware_code.h"

namespace ocu {

// What VERSION declines goes to the script of that name, or else to the package's own code: on the
// device, unless it IS_COMPILED.
inline octave_value_list call_package_version(const char *name, device_function version,
                                              bool is_compiled, const octave_value_list &args,
                                              int nargout) {
  if (owner_of(name) == owner::user)
    return call_host(name, args, nargout);
  const auto usual = [&] {
    require(nargout <= 1 && !args.empty());
    return version(args, nargout);
  };
  if (is_compiled || find_entry(name)->how == route::script)
    return usual();
  return usual_or_other(usual, [&] { return call_host(name, args, nargout); });
}

#define PACKAGE_FUNCTION(name) OCU_DEFINE_USUAL_FORMS(name, call_package_version, false)
#define COMPILED_PACKAGE_FUNCTION(name) OCU_DEFINE_USUAL_FORMS(name, call_package_version, true)

// A real array that has elements.
inline device_array image_argument(const octave_value_list &args, int k) {
  require(k < args.length() && is_array(args(k)) && args(k).isreal() && !args(k).isempty());
  return array_argument(args, k);
}

// Real doubles of the host, as options nearly always are.
inline bool is_plain(const octave_value &value) {
  return value.is_double_type() && !is_gpu(value) && is_array(value) && value.isreal();
}

inline double finite_argument(const octave_value &value) {
  require(is_plain(value) && value.numel() == 1 && std::isfinite(value.double_value()));
  return value.double_value();
}

} // namespace ocu

#endif
