// Tells the profiler which line of the user's code is running.
#include <octave/oct.h>

#include <octave/defaults.h>

#include <string>

#include "device/profiler/profiler.h"
#include "oct/dispatch/interpreter.h"
#include "oct/dispatch/scripts.h"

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

const struct lender {
  lender() noexcept { ocu_profiler_locate = locate; }
  ~lender() { ocu_profiler_locate = nullptr; }
} lend_while_loaded;

} // namespace
