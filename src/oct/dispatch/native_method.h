// The methods of gpuArray. Octave calls them directly, where a method's file would cost five times
// more.
#ifndef OCU_OCT_NATIVE_METHOD_H
#define OCU_OCT_NATIVE_METHOD_H

namespace ocu {

// For each function of the registry that needs one and has none yet. They last as long as the value
// type does.
void install_native_methods();

} // namespace ocu

#endif
