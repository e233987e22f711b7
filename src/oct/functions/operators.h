// Octave's operators, between gpuArrays and every kind of host array.
#ifndef OCU_OCT_OPERATORS_H
#define OCU_OCT_OPERATORS_H

namespace ocu {

void install_operators();

} // namespace ocu

#endif
