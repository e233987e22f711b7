// save writes gpuArrays as ordinary arrays, and so does the dump of the workspace at a fatal
// signal.
#include "oct/runtime/builtin_wrapper.h"

#include <octave/glob-match.h>
#include <octave/load-save.h>
#include <octave/quit.h>

#include "device/context.h"
#include "oct/builtins/stand_ins.h"
#include "oct/dispatch/dispatch.h"
#include "oct/runtime/interpreter.h"

namespace ocu {

namespace {
struct save_call {
  explicit save_call(const octave_value_list &args) {
    bool has_file = false;
    for (int k = 0; k < args.length(); k++) {
      const std::string word = args(k).is_string() ? args(k).string_value() : "-?";
      const bool is_option = word.size() > 1 && word[0] == '-';
      if (word == "-struct" && k + 1 < args.length() && args(k + 1).is_string())
        struct_name = args(++k).string_value();
      else if (is_option || !has_file)
        settings.append(args(k));
      else
        patterns.push_back(word);
      has_file |= !is_option;
    }
  }

  bool saves(const std::string &name) const {
    return patterns.empty() ||
           std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string &pattern) { return glob_match(pattern).match(name); });
  }

  octave_value_list settings; // the file and the options
  std::vector<std::string> patterns;
  std::string struct_name;
};
} // namespace

// What the patterns choose among: the variables, or the fields of one.
static octave_scalar_map candidates(const save_call &request) {
  if (!request.struct_name.empty()) {
    const octave_value whole = interpreter().varval(request.struct_name);
    return whole.isstruct() && whole.numel() == 1 ? whole.scalar_map_value() : octave_scalar_map();
  }
  octave_scalar_map variables;
  for (const std::string &name : interpreter().variable_names())
    variables.assign(name, interpreter().varval(name));
  return variables;
}

static octave_value_list save(const wrapped_builtin &builtin, const octave_value_list &args,
                              int nargout) {
  const calling scope("save");
  const save_call request(args);
  stand_ins host(
      [](const char *identifier, const char *text) { warning_with_id(identifier, "%s", text); });
  const auto replace = [&](const std::string &name, const octave_value &value) {
    host.afterwards([name, old = interpreter().varval(name)] { interpreter().assign(name, old); });
    interpreter().assign(name, value);
  };
  octave_scalar_map values = candidates(request);
  octave_value_list saved_names;
  bool has_skipped = false;
  for (const std::string &name : values.keys().std_list()) {
    const octave_value value = values.getfield(name);
    if (!request.saves(name) || !value.is_defined())
      continue;
    const octave_value converted = host.storable(name, value);
    has_skipped |= !converted.is_defined();
    if (!converted.is_defined())
      continue;
    saved_names.append(octave_value(name));
    values.assign(name, converted);
    if (request.struct_name.empty() && !converted.is_copy_of(value))
      replace(name, converted);
  }
  octave_value_list others = request.settings;
  if (!request.struct_name.empty() && values.nfields() > 0) {
    replace(request.struct_name, values);
    others.append(ovl("-struct", request.struct_name));
  }
  if (has_skipped && saved_names.empty())
    return {};
  return builtin.call_original(has_skipped ? others.append(saved_names) : args, nargout);
}

WRAP_BUILTINS(save) {
  wrap_builtin("save", save);
}

static void dump_workspace(octave::load_save_system &files) {
  const calling scope("save");
  stand_ins host(warn_without_error);
  const double limit = 1024 * files.octave_core_file_limit();
  for (const std::string &name : interpreter().top_level_variable_names()) {
    const octave_value value = interpreter().top_level_varval(name);
    if (!value.is_defined() || (limit >= 0 && static_cast<double>(value.byte_size()) > limit))
      continue;
    host.afterwards([name, value] { interpreter().top_level_assign(name, value); });
    interpreter().top_level_assign(name, host.storable(name, value));
  }
  files.dump_octave_core();
}

static void (*octaves_signal_hook)();

// Octave tells nobody which signal has come, since a thread of its own takes them. But a dump
// starts by reading its options, so one that Octave does not know stops it before it touches the
// file.
static void answer_signals() {
  static const char stopper[] = "-gather-first";
  octave::load_save_system &files = interpreter().get_load_save_system();
  try {
    const octave::unwind_action restore(
        [&files, options = files.octave_core_file_options(stopper)] {
          files.octave_core_file_options(options);
        });
    octaves_signal_hook();
  } catch (const octave::execution_exception &failure) {
    if (failure.message().find(stopper) == std::string::npos)
      throw;
    dump_workspace(files);
    throw octave::exit_exception(1);
  }
}

// Not at loading, which may come before Octave sets its own hook.
static void watch_signals() {
  if (octave_signal_hook && octave_signal_hook != answer_signals)
    octaves_signal_hook = std::exchange(octave_signal_hook, answer_signals);
}

OCU_OBSERVE_CONTEXT(watch_signals, nullptr, nullptr, nullptr)

} // namespace ocu
