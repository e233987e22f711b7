// The CUDAKernel value type. It is native because a classdef's call costs ten launches.
#ifndef OCU_OCT_KERNEL_VALUE_H
#define OCU_OCT_KERNEL_VALUE_H

#include <memory>
#include <string>

#include "launch/user_kernel.h"
#include "oct/value/gpu_value.h"

namespace ocu {

struct kernel_state : ocu_user_kernel {
  kernel_state() : ocu_user_kernel() {}
  kernel_state(const kernel_state &) = delete;
  kernel_state &operator=(const kernel_state &) = delete;
  ~kernel_state() { ocu_user_kernel_end(this); }
  std::string entry_point;
};

// Copies share their state, as MATLAB's handles do.
octave_value wrap_kernel(std::shared_ptr<kernel_state> state);
// Null unless VALUE is a kernel.
kernel_state *kernel_of(const octave_value &value);

// Checks ARGS against the parameters, and launches.
octave_value_list run_kernel(kernel_state &kernel, const octave_value_list &args, int nargout);

} // namespace ocu

#endif
