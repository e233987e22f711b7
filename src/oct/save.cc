// save writes gpuArrays as ordinary arrays: host copies stand in for them while it runs.
#include "oct/builtin_wrapper.h"

#include <map>

#include <octave/glob-match.h>
#include <octave/interpreter.h>
#include <octave/ov-fcn-handle.h>
#include <octave/pt-eval.h>
#include <octave/unwind-prot.h>

#include "oct/sparse_value.h"

namespace ocu {

static bool is_dead(const octave_value &value) {
  const device_array *elements = elements_of(value);
  return elements && !ocu_array_exists(elements->get());
}

static bool is_handle(const octave_value &value) {
  return value.class_name().rfind("parallel.gpu.", 0) == 0;
}

// Octave would stop halfway through the file at such a function.
static bool captures_unsavable(const octave_value &value);

static bool needs_stand_in(const octave_value &value) {
  return is_handle(value) || captures_unsavable(value);
}

static bool captures_unsavable(const octave_value &value) {
  bool is_found = false;
  const auto note = [&](const octave_value &found) {
    is_found |= is_dead(found) || needs_stand_in(found);
    return found;
  };
  if (value.is_function_handle() && value.fcn_handle_value()->is_anonymous())
    replace_nested(value.fcn_handle_value()->workspace(), note, needs_stand_in);
  return is_found;
}

static octave_value storable(const std::string &name, const octave_value &value) {
  const auto convert = [&](const octave_value &found) {
    if (is_handle(found))
      warning_with_id("cuda:unsaved",
                      "save: a handle to a device or a kernel in '%s' is saved as []",
                      name.c_str());
    else if (found.is_function_handle())
      warning_with_id("cuda:unsaved",
                      "save: a function in '%s' holds a kernel, a device or a lost gpuArray, and "
                      "is saved as []",
                      name.c_str());
    else if (is_dead(found))
      warning_with_id("cuda:dead-array",
                      "save: a gpuArray in '%s' no longer exists on the device, and is saved as []",
                      name.c_str());
    else
      return gathered(found);
    return octave_value(Matrix());
  };
  return replace_nested(value, convert, needs_stand_in);
}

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
    if (!struct_name.empty())
      return name == struct_name;
    return patterns.empty() ||
           std::any_of(patterns.begin(), patterns.end(),
                       [&](const std::string &pattern) { return glob_match(pattern).match(name); });
  }

  octave_value_list settings; // the file and the options
  std::vector<std::string> patterns;
  std::string struct_name;
};
} // namespace

static octave_value_list save(const wrapped_builtin &builtin, const octave_value_list &args,
                              int nargout) {
  const calling scope("save");
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  const save_call request(args);
  std::map<std::string, octave_value> originals;
  const octave::unwind_action restore([&] {
    for (const auto &[name, value] : originals)
      interpreter.assign(name, value);
  });
  octave_value_list without_dead = request.settings;
  bool has_dead = false;
  for (const std::string &name : interpreter.variable_names()) {
    const octave_value value = interpreter.varval(name);
    if (!request.saves(name) || !value.is_defined())
      continue;
    if (is_dead(value)) {
      warning_with_id("cuda:dead-array",
                      "save: skipping '%s', which no longer exists on the device", name.c_str());
      has_dead = true;
      continue;
    }
    if (is_handle(value)) {
      warning_with_id("cuda:unsaved", "save: skipping '%s', a handle to a device or a kernel",
                      name.c_str());
      has_dead = true;
      continue;
    }
    without_dead.append(octave_value(name));
    const octave_value host = storable(name, value);
    if (!host.is_copy_of(value)) {
      originals[name] = value;
      interpreter.assign(name, host);
    }
  }
  if (has_dead && without_dead.length() == request.settings.length())
    return {};
  return builtin.call_original(has_dead ? without_dead : args, nargout);
}

void wrap_save() {
  wrap_builtin("save", save);
}

} // namespace ocu
