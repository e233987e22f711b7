// Stands in front of built-in functions that dispatch cannot reach, such as zeros (n, "gpuArray").
#ifndef OCU_OCT_BUILTIN_WRAPPER_H
#define OCU_OCT_BUILTIN_WRAPPER_H

#include <string>

#include <octave/octave-config.h>

#include <octave/ovl.h>

namespace ocu {

class wrapped_builtin {
public:
  virtual const std::string &name() const = 0;
  virtual octave_value_list call_original(const octave_value_list &args, int nargout) const = 0;

protected:
  ~wrapped_builtin() = default;
};

using builtin_wrapper = octave_value_list (*)(const wrapped_builtin &builtin,
                                              const octave_value_list &args, int nargout);

// Does nothing if NAME is not built in.
void wrap_builtin(const std::string &name, builtin_wrapper wrapper);

// Defines a function that wraps some, and that runs whenever the package is loaded.
#define WRAP_BUILTINS(name)                                                                        \
  static void wrap_##name();                                                                       \
  static const bool wraps_##name = add_wrapping(wrap_##name);                                      \
  static void wrap_##name()
bool add_wrapping(void (*wrap)()) noexcept;
void wrap_builtins();
void unwrap_builtins();

} // namespace ocu

#endif
