// Calls on gpuArrays: to a device version if there is one and it accepts, and else on the host.
#ifndef OCU_OCT_DISPATCH_H
#define OCU_OCT_DISPATCH_H

#include <list>
#include <optional>
#include <string>

#include "device/activity.h"
#include "oct/gpu_value.h"

namespace ocu {

// A device version throws this for arguments that it does not take, wrong ones included. The call
// then runs on the host, which either raises Octave's own error or gives the answer with a warning.
struct declined {};
inline void require(bool condition) {
  if (!condition)
    throw declined();
}

using device_function = octave_value_list (*)(const octave_value_list &args, int nargout);
bool add_function(const char *name, device_function function, bool is_method) noexcept;
// Octave's functions that have a device version here, and no other way to reach it.
std::list<std::string> method_names();

// Defines the device version of Octave's function NAME, which becomes a method. INTERNAL_FUNCTION
// defines one that is reached only as __cuda__ ("NAME", ...).
#define OCU_DEFINE_FUNCTION(name, is_method)                                                       \
  static octave_value_list device_##name(const octave_value_list &args, int nargout);              \
  static const bool has_##name = add_function(#name, device_##name, is_method);                    \
  static octave_value_list device_##name([[maybe_unused]] const octave_value_list &args,           \
                                         [[maybe_unused]] int nargout)
#define GPU_FUNCTION(name) OCU_DEFINE_FUNCTION(name, true)
#define INTERNAL_FUNCTION(name) OCU_DEFINE_FUNCTION(name, false)

// If ARGS come straight from the interpreter, their references tell variables from temporaries.
octave_value_list call(const std::string &name, const octave_value_list &args, int nargout,
                       bool is_from_interpreter = false);
inline octave_value call(const std::string &name, const octave_value_list &args) {
  return call(name, args, 1)(0);
}
// Octave's own function, whatever the arguments' classes.
octave_value_list call_host(const std::string &name, const octave_value_list &args, int nargout);
// Octave's own m-code, with the first argument on the device and scalar options on the host.
octave_value_list compose(const std::string &name, octave_value_list args, int nargout);
octave_value_list fall_back(const std::string &name, const octave_value_list &args, int nargout);

// Gathers arguments for an operation that has no device version, in sight of the profiler.
class host_trip {
public:
  host_trip(const octave_value_list &args, std::string function);
  host_trip(const host_trip &) = delete;
  host_trip &operator=(const host_trip &) = delete;
  const octave_value_list &arguments() const { return m_arguments; }
  // Call it once the host has accepted the arguments, since an error is no trip.
  void warn() const;

private:
  std::string m_function;
  octave_value_list m_arguments;
  uint64_t m_bytes = 0;
};
std::string running_function();

// Readers of arguments, which decline what they cannot take.
device_array array_argument(const octave_value_list &args, int k);
// A real scalar, which may be a gpuArray.
double scalar_argument(const octave_value &value);
int64_t integer_argument(const octave_value &value);
// From 0. Without argument K, the array's first dimension that is not a singleton.
int dim_argument(const octave_value_list &args, int k, const device_array &array);
// A vector of whole numbers, or several scalars, from argument FIRST on.
std::vector<int64_t> integer_list(const octave_value_list &args, int first);

} // namespace ocu

#endif
