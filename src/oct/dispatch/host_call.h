// Calls of Octave's own functions, and the trips that take gpuArrays to them.
#ifndef OCU_OCT_HOST_CALL_H
#define OCU_OCT_HOST_CALL_H

#include <string>

#include "oct/value/nested.h"

namespace ocu {

// The function NAME if its arguments had no methods; an error if there is none.
octave_value host_function(const std::string &name);
// Octave's own function, whatever the arguments' classes.
octave_value_list call_host(const std::string &name, const octave_value_list &args, int nargout);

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

} // namespace ocu

#endif
