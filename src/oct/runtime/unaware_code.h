// Code that has never heard of gpuArrays: Octave's own, and that of an installed package which
// neither depends on cuda nor names gpuArray. It must meet what it would meet on the host.
#ifndef OCU_OCT_UNAWARE_CODE_H
#define OCU_OCT_UNAWARE_CODE_H

#include <string>

namespace ocu {

bool is_in_package(const std::string &folder);
bool is_unaware_file(const std::string &file);
// Whether the running Octave code is.
bool is_caller_unaware();
// The same, unless it only passes on a user's handle to FUNCTION.
bool is_asked_by_unaware_code(const std::string &function);
// Whose function a NAME means that is not core Octave's.
enum class owner { nobody, package, user };
owner owner_of(const std::string &name);
// When packages may have come or gone.
void forget_packages();

} // namespace ocu

#endif
