// Methods of gpuArray that Octave calls directly, where a method's file would cost five times more.
#ifndef OCU_OCT_NATIVE_METHOD_H
#define OCU_OCT_NATIVE_METHOD_H

namespace ocu {

// For every function with a device version. They last as long as the value type does.
void install_native_methods();
// So that methods and ismethod know of them.
void wrap_method_list();

} // namespace ocu

#endif
