// Calls on gpuArrays: to a device version if there is one and it accepts, and else on the host.
#ifndef OCU_OCT_DISPATCH_H
#define OCU_OCT_DISPATCH_H

#include <string>

#include "device/activity.h"
#include "oct/dispatch/registry.h"
#include "oct/value/gpu_value.h"

namespace ocu {

// A device version throws this for arguments that it does not take, wrong ones included. The call
// then runs on the host, which either raises Octave's own error or gives the answer with a warning.
struct declined {};
inline void require(bool condition) {
  if (!condition)
    throw declined();
}

// If ARGS come straight from the interpreter, their references tell variables from temporaries.
octave_value_list call(const std::string &name, const octave_value_list &args, int nargout,
                       bool is_from_interpreter = false);
inline octave_value call(const std::string &name, const octave_value_list &args) {
  return call(name, args, 1)(0);
}
// The function NAME if its arguments had no methods; an error if there is none.
octave_value host_function(const std::string &name);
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
