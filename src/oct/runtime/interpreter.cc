#include "oct/runtime/interpreter.h"

#include <filesystem>
#include <iostream>

#include <octave/pt-all.h>
#include <octave/pt-walk.h>

namespace ocu {

void warn_without_error(const char *identifier, const char *message) {
  try {
    warning_with_id(identifier, "%s", message);
  } catch (const octave::execution_exception &) {
    interpreter().recover_from_exception();
    std::cerr << "warning: " << message << std::endl;
  }
}

bool is_within(const std::string &path, const std::string &folder) {
  return !folder.empty() && path.rfind(folder, 0) == 0 &&
         (path.size() == folder.size() || path[folder.size()] == '/');
}

std::vector<std::string> functions_in(const std::string &folder, const char *suffix) {
  std::vector<std::string> names;
  std::error_code unreadable;
  for (const auto &file : std::filesystem::directory_iterator(folder, unreadable))
    if (file.path().extension() == suffix)
      names.push_back(file.path().stem());
  return names;
}

namespace {
struct name_finder : octave::tree_walker {
  void visit_identifier(octave::tree_identifier &node) override { names.insert(node.name()); }
  void visit_fcn_handle(octave::tree_fcn_handle &node) override { names.insert(node.name()); }
  void visit_anon_fcn_handle(octave::tree_anon_fcn_handle &node) override {
    node.expression()->accept(*this);
  }
  void visit_binary_expression(octave::tree_binary_expression &node) override {
    if (!node.lhs()->is_constant() && !node.rhs()->is_constant())
      names.insert(octave_value::binary_op_fcn_name(node.op_type()));
    tree_walker::visit_binary_expression(node);
  }
  void visit_constant(octave::tree_constant &node) override {
    if (node.value().is_string() && node.value().rows() == 1)
      names.insert(node.value().string_value());
  }

  std::set<std::string> names;
};
} // namespace

std::set<std::string> names_in(octave_user_code &code) {
  name_finder finder;
  if (code.body())
    code.body()->accept(finder);
  if (code.is_user_function() && code.user_function_value()->parameter_list())
    code.user_function_value()->parameter_list()->accept(finder);
  return finder.names;
}

} // namespace ocu
