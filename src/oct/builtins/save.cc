// save writes gpuArrays as ordinary arrays, and so does the dump of the workspace at a fatal
// signal.
#include "oct/runtime/builtin_wrapper.h"

#include <array>
#include <csignal>

#include <octave/glob-match.h>
#include <octave/load-save.h>
#include <octave/quit.h>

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

namespace {
// Octave answers these at its next check for signals, and tells nobody which have come. It hears of
// one only when the stand-ins are in place, since making them may lead to another check.
struct fatal_signal {
  int number;
  const char *dump_setting;
  struct sigaction octaves;
  volatile std::sig_atomic_t has_come;
};
std::array<fatal_signal, 3> fatal_signals = {{{SIGTERM, "sigterm_dumps_octave_core", {}, 0},
                                              {SIGHUP, "sighup_dumps_octave_core", {}, 0},
                                              {SIGQUIT, "sigquit_dumps_octave_core", {}, 0}}};
void (*octaves_signal_hook)();
} // namespace

static void pass_on(const fatal_signal *signal) {
  if (signal)
    signal->octaves.sa_handler(signal->number);
  octaves_signal_hook();
}

static void answer_signals() {
  const fatal_signal *signal = nullptr;
  for (fatal_signal &each : fatal_signals)
    if (std::exchange(each.has_come, 0))
      signal = &each;
  octave::load_save_system &files = interpreter().get_load_save_system();
  if (!signal || !files.crash_dumps_octave_core() || !call_host(signal->dump_setting, {}, 1)(0).is_true())
    return pass_on(signal);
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
  pass_on(signal);
}

static void note_signal(int number) {
  if (octave_signal_hook && octave_signal_hook != answer_signals)
    octaves_signal_hook = std::exchange(octave_signal_hook, answer_signals);
  for (fatal_signal &each : fatal_signals)
    if (each.number == number)
      each.has_come = 1;
  octave_signal_caught = true;
}

static void watch_fatal_signals() {
  static bool is_watching;
  if (std::exchange(is_watching, true))
    return;
  for (fatal_signal &each : fatal_signals) {
    sigaction(each.number, nullptr, &each.octaves);
    struct sigaction ours = each.octaves;
    if (ours.sa_handler == SIG_DFL || ours.sa_handler == SIG_IGN || (ours.sa_flags & SA_SIGINFO))
      continue;
    ours.sa_handler = note_signal;
    sigaction(each.number, &ours, nullptr);
  }
}

WRAP_BUILTINS(save) {
  wrap_builtin("save", save);
  watch_fatal_signals();
}

} // namespace ocu
