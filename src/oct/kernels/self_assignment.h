// In y = feval (kernel, y), nothing can see the old y again, so the kernel may write it in place.
#ifndef OCU_OCT_SELF_ASSIGNMENT_H
#define OCU_OCT_SELF_ASSIGNMENT_H

#include <list>

#include "oct/kernels/kernel_value.h"

#include <octave/oct-lvalue.h>

namespace ocu {

// The running statement, if all that it does is assign the results of KERNEL to variables.
class self_assignment {
public:
  explicit self_assignment(const kernel_state &kernel);

  // Whether result OUTPUT replaces the one variable that holds ARGUMENT.
  bool replaces(int output, const octave_value &argument) const;
  // How many references the interpreter itself holds during a call depends on its version, so they
  // are counted once, on an ARGUMENT that is known to have no others.
  void calibrate(const octave_value &argument) const;

private:
  const std::list<octave::octave_lvalue> *m_targets = nullptr;
  bool m_uses_feval = false;
};

} // namespace ocu

#endif
