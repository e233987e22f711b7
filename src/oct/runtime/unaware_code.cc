#include "oct/runtime/unaware_code.h"

#include <filesystem>
#include <map>
#include <regex.h>
#include <unordered_map>

#include <octave/defaults.h>

#include "core/text.h"
#include "oct/runtime/interpreter.h"

namespace ocu {
namespace {

using std::filesystem::path;

struct file_text {
  explicit file_text(const path &file) { ocu_text_read_file(&text, file.c_str()); }
  file_text(const file_text &) = delete;
  file_text &operator=(const file_text &) = delete;
  ~file_text() { ocu_text_free(&text); }
  bool has(std::string_view word) const {
    return memmem(text.data ? text.data : "", text.size, word.data(), word.size());
  }

  ocu_text text = {};
};

path description_in(const path &folder) {
  return folder / "packinfo" / "DESCRIPTION";
}

bool is_package_root(const path &folder) {
  std::error_code unreadable;
  return std::filesystem::exists(description_in(folder), unreadable);
}

// pkg may keep a package's compiled files apart, in NAME-VERSION/ARCH of another tree.
bool is_compiled_folder_of(const path &folder, const path &root) {
  return folder.filename().string().find("-api-v") != std::string::npos &&
         folder.parent_path().filename() == root.filename();
}

// Empty if FOLDER belongs to no installed package.
path package_root(const path &folder) {
  for (path up = folder; up.has_relative_path(); up = up.parent_path())
    if (is_package_root(up))
      return up;
  for (const std::string &other : interpreter().get_load_path().dir_list())
    if (is_compiled_folder_of(folder, other) && is_package_root(other))
      return other;
  return {};
}

bool depends_on_cuda(const path &root) {
  const file_text description(description_in(root));
  regex_t pattern;
  // A field goes on in lines that start with a space.
  if (regcomp(&pattern, "^depends[ \t]*:((.|\n[ \t])*[ \t,])?cuda([ \t\r,(]|$)",
              REG_EXTENDED | REG_ICASE | REG_NEWLINE | REG_NOSUB) != 0)
    throw std::bad_alloc();
  const bool is_found =
      description.text.data && !regexec(&pattern, description.text.data, 0, {}, 0);
  regfree(&pattern);
  return is_found;
}

bool names_gpu_arrays(const path &folder) {
  std::error_code unreadable;
  for (std::filesystem::recursive_directory_iterator each(folder, unreadable), end; each != end;
       each.increment(unreadable)) {
    const path suffix = each->path().extension();
    if (suffix != ".m" && suffix != ".oct" && suffix != ".mex")
      continue;
    const file_text code(each->path());
    if (code.has("gpuArray") || (suffix != ".m" && code.has("mxGPU")))
      return true;
  }
  return false;
}

bool is_aware_package(const path &root) {
  for (const std::string &other : interpreter().get_load_path().dir_list())
    if (is_compiled_folder_of(other, root) && names_gpu_arrays(other))
      return true;
  return depends_on_cuda(root) || names_gpu_arrays(root);
}

// Whether each file, and each package's root, is unaware.
std::unordered_map<std::string, bool> verdicts;

bool is_unaware_package(const path &root) {
  if (verdicts.count(root) == 0)
    verdicts.emplace(root, !is_aware_package(root));
  return verdicts.at(root);
}

// An anonymous function has its maker's.
std::string file_of(octave_user_code &code) {
  const std::string file = code.fcn_file_name();
  return file.empty() && code.is_anonymous_function() ? code.scope().fcn_file_name() : file;
}

bool mentions(octave_user_code &code, const std::string &name) {
  constexpr size_t most_kept = 256;
  // Each function is held, so that its address is not given to another. Never destroyed: the
  // interpreter has gone by the time that static objects are.
  static auto &known = *new std::map<const void *, std::pair<octave_value, std::set<std::string>>>;
  if (known.count(&code) == 0) {
    if (known.size() == most_kept)
      known.clear();
    known[&code] = {octave_value(&code, true), names_in(code)};
  }
  return known[&code].second.count(name) > 0;
}

octave_user_code *unaware_caller() {
  octave_user_code *code = interpreter().get_evaluator().current_user_code();
  return code && is_unaware_file(file_of(*code)) ? code : nullptr;
}

} // namespace

bool is_in_package(const std::string &folder) {
  return !is_within(folder, octave::config::fcn_file_dir()) && !package_root(folder).empty();
}

bool is_unaware_file(const std::string &file) {
  if (const auto found = verdicts.find(file); found != verdicts.end())
    return found->second;
  const bool is_octaves = is_within(file, octave::config::fcn_file_dir());
  const path root = is_octaves ? path() : package_root(path(file).parent_path());
  const bool is_unaware = is_octaves || (!root.empty() && is_unaware_package(root));
  verdicts.emplace(file, is_unaware);
  return is_unaware;
}

bool is_caller_unaware() {
  return unaware_caller();
}

bool is_asked_by_unaware_code(const std::string &function) {
  octave_user_code *code = unaware_caller();
  // These two are about the class itself.
  return code && code->name() != "methods" && code->name() != "ismethod" &&
         mentions(*code, function);
}

owner owner_of(const std::string &name) {
  // A search that fails reads the whole path again, which takes milliseconds.
  if (interpreter().get_load_path().find_fcn(name).empty() &&
      !symbols().find_cmdline_function(name).is_defined() &&
      interpreter().get_evaluator().lookup_autoload(name).empty())
    return owner::nobody;
  const octave_value found = symbols().builtin_find(name);
  if (!found.is_defined())
    return owner::nobody;
  return is_unaware_file(found.function_value()->fcn_file_name()) ? owner::package : owner::user;
}

void forget_packages() {
  verdicts.clear();
}

} // namespace ocu
