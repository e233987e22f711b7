// Making arrays on the device: gpuArray.zeros (n), zeros (n, "gpuArray") and zeros (n, "like", g).
#ifndef OCU_OCT_CREATION_H
#define OCU_OCT_CREATION_H

#include <optional>
#include <string>

#include "oct/value/gpu_value.h"

namespace ocu {

// A creation function's arguments, without "gpuArray", the class and "like".
struct creation_request {
  octave_value_list args;
  std::optional<ocu_type> type;

  // From argument FIRST on, in any of the forms that zeros takes.
  ocu_shape shape(int first = 0) const;
};

using creator = octave_value (*)(const creation_request &request);
// Gives Octave's function NAME all three forms.
bool add_creator(const char *name, creator function) noexcept;

#define GPU_CREATOR(name)                                                                          \
  static octave_value create_##name(const creation_request &request);                              \
  static const bool creates_##name = add_creator(#name, create_##name);                            \
  static octave_value create_##name(const creation_request &request)

octave_value create_by_name(const std::string &name, const octave_value_list &args);

} // namespace ocu

#endif
