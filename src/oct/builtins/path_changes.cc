// Gives each compiled function of an installed package a method, whenever that joins the path.
#include "device/device.h"
#include "oct/dispatch/native_method.h"
#include "oct/dispatch/registry.h"
#include "oct/runtime/builtin_wrapper.h"
#include "oct/runtime/interpreter.h"
#include "oct/runtime/unaware_code.h"

namespace ocu {

static void add_compiled_functions(const std::string &folder) {
  for (const char *suffix : {".oct", ".mex"})
    for (const std::string &name : functions_in(folder, suffix))
      add_function(name.c_str(), route::package);
  // One file may define several.
  octave::tree_evaluator &evaluator = interpreter().get_evaluator();
  for (const std::string &name : evaluator.autoloaded_functions())
    if (is_within(evaluator.lookup_autoload(name), folder))
      add_function(name.c_str(), route::package);
}

static void survey_path() {
  static std::set<std::string> surveyed;
  const std::list<std::string> folders = interpreter().get_load_path().dir_list();
  const std::set<std::string> earlier = std::exchange(surveyed, {folders.begin(), folders.end()});
  for (const std::string &folder : folders)
    if (earlier.count(folder) == 0 && is_in_package(folder)) {
      forget_packages();
      if (folder != ocu_library_folder())
        add_compiled_functions(folder);
    }
  install_native_methods();
}

WRAP_BUILTINS(path_changes) {
  const builtin_wrapper then_survey = [](const wrapped_builtin &builtin,
                                         const octave_value_list &args, int nargout) {
    octave_value_list results = builtin.call_original(args, nargout);
    if (!args.empty())
      survey_path();
    return results;
  };
  for (const char *name : {"addpath", "rmpath", "path"})
    wrap_builtin(name, then_survey);
  survey_path();
}

} // namespace ocu
