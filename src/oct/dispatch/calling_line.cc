// Tells the profiler and the domain checks which line of the user's code is running.
#include <octave/oct.h>

#include <octave/defaults.h>

#include <string>
#include <unordered_map>

#include "device/profiler/profiler.h"
#include "oct/dispatch/scripts.h"
#include "oct/runtime/interpreter.h"
#include "run/domain.h"

namespace {

// The package's functions and Octave's only pass the user's request on.
bool is_users(const std::string &file) {
  return !file.empty() && !ocu::is_within(file, ocu::package_folder()) &&
         !ocu::is_within(file, octave::config::fcn_file_dir());
}

const char *locate(int *line) noexcept {
  static std::string file;
  try {
    for (const auto &frame : ocu::interpreter().get_evaluator().backtrace_info()) {
      file = frame.file_name();
      if (frame.line() > 0 && is_users(file)) {
        *line = frame.line();
        return file.c_str();
      }
    }
  } catch (...) {
    return nullptr;
  }
  return nullptr;
}

// For every operation that may leave its domain, so the usual case takes no backtrace.
ocu_source_line running_line() noexcept {
  try {
    // Never destroyed, since the library keeps the names.
    static auto &files = *new std::unordered_map<std::string, bool>;
    octave::tree_evaluator &evaluator = ocu::interpreter().get_evaluator();
    const octave_user_code *code = evaluator.current_user_code();
    if (!code)
      return {};
    auto found = files.find(code->fcn_file_name());
    if (found == files.end())
      found = files.emplace(code->fcn_file_name(), is_users(code->fcn_file_name())).first;
    int line = evaluator.debug_user_code_line();
    if (!found->second || line <= 0) {
      const char *file =
          found->first.empty() && !code->is_anonymous_function() ? nullptr : locate(&line);
      if (!file)
        return {};
      found = files.emplace(file, true).first;
    }
    return {found->first.c_str(), line};
  } catch (...) {
    return {};
  }
}

const struct lender {
  lender() noexcept {
    ocu_profiler_locate = locate;
    ocu_host.running_line = running_line;
  }
  ~lender() {
    ocu_profiler_locate = nullptr;
    ocu_host.running_line = nullptr;
  }
} lend_while_loaded;

} // namespace
