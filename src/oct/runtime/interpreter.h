// The running interpreter, and the code that it has found.
#ifndef OCU_OCT_INTERPRETER_H
#define OCU_OCT_INTERPRETER_H

#include <set>
#include <string>
#include <vector>

#include <octave/octave-config.h>

#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>

namespace ocu {

inline octave::interpreter &interpreter() {
  return *octave::interpreter::the_interpreter();
}
inline octave::symbol_table &symbols() {
  return interpreter().get_symbol_table();
}

// For callers that cannot take an exception, since a warning may be set to be an error.
void warn_without_error(const char *identifier, const char *message);

// Whether PATH is FOLDER, or lies below it.
bool is_within(const std::string &path, const std::string &folder);
// The names of FOLDER's files that end in SUFFIX, without it.
std::vector<std::string> functions_in(const std::string &folder, const char *suffix);
// Whatever CODE may call by name: its identifiers, handles and strings, and the operators that have
// no literal operand.
std::set<std::string> names_in(octave_user_code &code);

} // namespace ocu

#endif
