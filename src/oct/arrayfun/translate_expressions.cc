#include "oct/arrayfun/translator.h"

#include <algorithm>
#include <cstring>
#include <set>

#include <octave/ov-fcn-handle.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/runtime/interpreter.h"
#include "ops/custom.h"

namespace ocu {

void translator::refuse(const std::string &what) const {
  require(!m_shared.is_for_unaware_code);
  const std::string where = !m_function                           ? ""
                            : m_function->is_anonymous_function() ? " in the anonymous function"
                                                                  : " in " + m_function->name();
  error_with_id("cuda:arrayfun", "arrayfun: cannot compile %s%s%s", what.c_str(), where.c_str(),
                m_line > 0 ? (", line " + std::to_string(m_line)).c_str() : "");
}

term translator::declare(ocu_type type, const std::string &value) {
  const term result = {m_next_id++, type, std::nullopt};
  write(std::string(ocu_type_kernel_name(type)) + " " + text(result) + " = " + value + ";");
  return result;
}

term translator::input(int k) {
  return declare(m_shared.inputs[k].type(), "c.x" + std::to_string(k));
}

term translator::write_operation(ocu_op op, ocu_type type, const terms &operands) {
  ocu_type types[OCU_MAX_ARITY] = {};
  int ids[OCU_MAX_ARITY] = {};
  for (size_t k = 0; k < operands.size(); k++) {
    types[k] = operands[k].type;
    ids[k] = operands[k].id;
  }
  require(!m_shared.is_for_unaware_code || op == OCU_OP_logical ||
          !ocu_may_leave_domain(op, type, types));
  ocu_text lines = {};
  ocu_write_operation(&lines, op, type, types, ids, m_next_id, "if (!fault) fault");
  const bool has_failed = lines.failed;
  m_body += has_failed ? "" : lines.data;
  ocu_text_free(&lines);
  check(has_failed ? ocu_fail_host_memory() : OCU_OK);
  return {m_next_id++, type, std::nullopt};
}

term translator::convert(const term &value, ocu_type type) {
  return value.type == type
             ? value
             : write_operation(type == OCU_LOGICAL ? OCU_OP_logical : OCU_OP_cast, type, {value});
}

term translator::operation(ocu_op op, terms operands) {
  const ocu_operation &row = ocu_operations[op];
  if (static_cast<int>(operands.size()) != row.arity)
    refuse(std::string(row.name) + " with " + std::to_string(operands.size()) + " arguments");
  ocu_type types[OCU_MAX_ARITY] = {};
  for (size_t k = 0; k < operands.size(); k++) {
    if (row.rule == OCU_RULE_TRUTH)
      operands[k] = convert(operands[k], OCU_LOGICAL);
    types[k] = operands[k].type;
  }
  ocu_type type = OCU_DOUBLE;
  try {
    type = result_type(op, types, 0);
  } catch (const declined &) {
    refuse(std::string(row.name) + " of a complex value");
  }
  if (op == OCU_OP_power && operands[1].literal == 2.0)
    return write_operation(OCU_OP_square, type, {operands[0]});
  if (row.traits & OCU_BRANCH_CUT && ocu_is_complex(types[0]))
    operands[0] =
        by_complexity(operands[0], operands[0], convert(operands[0], ocu_real_type(types[0])));
  return row.traits & OCU_ORDERS ? ordering(op, type, operands, 0)
                                 : write_operation(as_in_this_octave(op, type), type, operands);
}

// Octave narrows each scalar by itself, unless it is what complex has just made.
term translator::by_complexity(const term &z, const term &as_complex, const term &as_real) {
  if (z.stays_complex)
    return as_complex;
  const term has_imaginary = declare(OCU_LOGICAL, "imag(" + text(z) + ") != 0");
  return write_operation(OCU_OP_merge, as_complex.type, {has_imaginary, as_complex, as_real});
}

term translator::ordering(ocu_op op, ocu_type type, terms operands, size_t k) {
  if (k == operands.size()) {
    const bool has_complex = ocu_is_complex(operands[0].type) || ocu_is_complex(operands[1].type);
    return write_operation(op, has_complex ? type : ocu_real_type(type), operands);
  }
  const term z = operands[k];
  const term as_given = ordering(op, type, operands, k + 1);
  if (!ocu_is_complex(z.type))
    return as_given;
  operands[k] = convert(z, ocu_real_type(z.type));
  return by_complexity(z, as_given, ordering(op, type, operands, k + 1));
}

// Doubles go into the source as their bits, so that none is rounded on the way.
term translator::literal(const octave_value &value) {
  if (!is_array(value) || value.numel() != 1)
    refuse("a value that is not a numeric scalar");
  const auto bits = [](double x) {
    int64_t word = 0;
    std::memcpy(&word, &x, sizeof word);
    return "__longlong_as_double(" + std::to_string(static_cast<uint64_t>(word)) + "ULL)";
  };
  const ocu_type type = type_of(value);
  if (type == OCU_INT64 || type == OCU_UINT64)
    return declare(type,
                   type == OCU_INT64
                       ? std::to_string(static_cast<uint64_t>(value.int64_scalar_value().value())) +
                             "ULL"
                       : std::to_string(value.uint64_scalar_value().value()) + "ULL");
  const Complex z = value.iscomplex() ? value.complex_value() : Complex(value.double_value());
  if (value.iscomplex())
    return convert(declare(OCU_COMPLEX_DOUBLE, "{" + bits(z.real()) + ", " + bits(z.imag()) + "}"),
                   type);
  term result = declare(type, bits(z.real()));
  result.literal = z.real();
  return result;
}

term translator::binary(octave_value::binary_op op, const term &a, const term &b) {
  static const std::map<std::string, std::string> elementwise_names = {
      {"mtimes", "times"}, {"mrdivide", "rdivide"}, {"mldivide", "ldivide"}, {"mpower", "power"}};
  const std::string name = octave_value::binary_op_fcn_name(op);
  const auto found = elementwise_names.find(name);
  return call_named(found == elementwise_names.end() ? name : found->second, {a, b}, 1)[0];
}

term translator::unary(octave::tree_unary_expression &node) {
  const term a = expression(node.operand());
  switch (node.op_type()) {
  case octave_value::op_not: return operation(OCU_OP_not, {a});
  case octave_value::op_uplus: return operation(OCU_OP_uplus, {a});
  case octave_value::op_transpose: return a;
  case octave_value::op_hermitian: return ocu_is_complex(a.type) ? operation(OCU_OP_conj, {a}) : a;
  case octave_value::op_uminus: break;
  default: refuse("'" + node.oper() + "' inside an expression");
  }
  term result = operation(OCU_OP_uminus, {a});
  if (a.literal && a.type == OCU_DOUBLE)
    result.literal = -*a.literal;
  return result;
}

term translator::short_circuit(octave::tree_boolean_expression &node) {
  const term result = declare(OCU_LOGICAL, text(convert(expression(node.lhs()), OCU_LOGICAL)));
  write((node.op_type() == octave::tree_boolean_expression::bool_and ? "if (" : "if (!") +
        text(result) + ") {");
  write(text(result) + " = " + text(convert(expression(node.rhs()), OCU_LOGICAL)) + ";");
  write("}");
  return result;
}

// Captured values are arguments of the kernel, so new values need no new kernel.
int translator::captured_input(const std::string &key, const octave_value &value, bool is_table) {
  if (!is_array(value))
    refuse("the captured " + value.class_name() + " '" + key + "'");
  // A value is told from another of the same name by where it lies.
  const std::string identity = key + (is_table ? "(" : " ") +
                               std::to_string(reinterpret_cast<uintptr_t>(
                                   &m_captured.getfield(key.substr(0, key.find('#'))).get_rep()));
  const auto [place, is_new] = m_shared.captured.emplace(identity, 0);
  if (is_new)
    place->second = m_shared.add_input(to_device(value), is_table);
  return place->second;
}

term translator::element(const std::string &name, const terms &subscripts) {
  const octave_value array = m_captured.getfield(name);
  const int k = captured_input(name, array, true);
  const std::string table = "c.x" + std::to_string(k);
  const dim_vector dims = array.dims();
  const term position = declare(OCU_INT64, "0");
  const term is_inside = declare(OCU_LOGICAL, "true");
  const int count = static_cast<int>(subscripts.size());
  for (int dim = count - 1; dim >= 0; dim--) {
    if (ocu_is_complex(subscripts[dim].type) || subscripts[dim].type == OCU_LOGICAL)
      refuse("a complex or logical subscript of '" + name + "'");
    const int64_t extent = dim >= dims.ndims() ? 1 : dim == count - 1 ? dims.numel(dim) : dims(dim);
    const int limit = captured_input(name + "#" + std::to_string(dim) + "/" + std::to_string(count),
                                     octave_int64(extent), false);
    write(text(is_inside) + " &= " + table + ".step(subscript(" + text(subscripts[dim]) + "), c.x" +
          std::to_string(limit) + ", " + text(position) + ");");
  }
  write("fault = fault || " + text(is_inside) +
        " ? fault : " + std::to_string(OCU_OP_subscript + 1) + ";");
  const ocu_type type = m_shared.inputs[k].type();
  return declare(type, text(is_inside) + " ? " + table + ".data[" + text(position) +
                           "] : " + ocu_type_kernel_name(type) + "()");
}

// What FUNCTION can read of FRAMES: an anonymous one its own, and a nested one its parents'.
static octave_scalar_map visible_variables(octave_user_function &function, const Cell &frames) {
  if (function.is_anonymous_function())
    return frames(0).scalar_map_value();
  octave_scalar_map visible;
  for (const auto &[name, symbol] : function.scope().symbols())
    for (octave_idx_type k = frames.numel() - 1; symbol.frame_offset() > 0 && k >= 0; k--)
      if (const octave_value value = frames(k).scalar_map_value().getfield(name);
          value.is_defined())
        visible.assign(name, value);
  return visible;
}

translator::translator(translation &shared, octave_user_function *function, const Cell &frames)
    : m_shared(shared), m_function(function), m_frames(frames),
      m_captured(function ? visible_variables(*function, frames) : octave_scalar_map()) {}

terms translator::call_function(octave_user_function *function, const Cell &frames,
                                const terms &arguments, int nargout) {
  enum { MAX_CALL_DEPTH = 32 };
  auto &callers = m_shared.callers;
  if (std::count(callers.begin(), callers.end(), function) > 0 || callers.size() == MAX_CALL_DEPTH)
    refuse("a recursive call");
  callers.push_back(function);
  translator callee(m_shared, function, frames);
  const std::vector<ocu_type> types = callee.translate_body(arguments, nargout);
  callers.pop_back();
  const std::string name = "f" + std::to_string(m_shared.function_count++);
  callee.define(name, types, arguments);
  terms results;
  std::string list;
  for (const ocu_type type : types) {
    results.push_back(declare(type, "{}"));
    list += ", " + text(results.back());
  }
  for (const term &argument : arguments)
    list += ", " + text(argument);
  write(name + "(c, fault" + list + ");");
  return results;
}

terms translator::call(const octave_value &function, const terms &arguments, int nargout) {
  if (function.is_string())
    return call_named(function.string_value(), arguments, nargout);
  octave_fcn_handle *handle = function.fcn_handle_value();
  if (handle->is_anonymous() || handle->is_nested())
    return call_function(handle->user_function_value(), handle->workspace().cell_value(), arguments,
                         nargout);
  const octave_value target =
      find_operation(handle->fcn_name()) ? octave_value() : handle->fcn_val();
  return target.is_user_function()
             ? call_function(target.user_function_value(), {}, arguments, nargout)
             : call_named(handle->fcn_name(), arguments, nargout);
}

terms translator::call_named(const std::string &name, const terms &arguments, int nargout) {
  static const std::set<std::string> constants = {
      "pi",  "e",  "i",   "j",    "I",     "J",       "Inf",     "inf",     "NaN",
      "nan", "NA", "eps", "true", "false", "realmax", "realmin", "flintmax"};
  static const std::map<std::string, std::string> other_names = {
      {"angle", "arg"},     {"gammaln", "lgamma"},   {"ifelse", "merge"},
      {"realsqrt", "sqrt"}, {"reallog", "log"},      {"realpow", "power"},
      {"mtimes", "times"},  {"mrdivide", "rdivide"}, {"mpower", "power"}};
  const octave_value found = symbols().find_function(
      name, octave_value_list(), m_function ? m_function->scope() : symbols().current_scope());
  const bool is_users =
      found.is_user_function() && !found.user_function_value()->is_system_fcn_file();
  const auto other = other_names.find(name);
  const std::optional<ocu_op> op =
      find_operation(other == other_names.end() ? name : other->second);
  ocu_type type = OCU_DOUBLE;
  if (!is_users && nargout <= 1) {
    if (arguments.empty() && constants.count(name))
      return {literal(call_host(name, {}, 1)(0))};
    if (name == "complex") {
      term z = arguments.size() == 1 ? convert(arguments[0], ocu_complex_type(arguments[0].type))
                                     : operation(OCU_OP_complex, arguments);
      z.stays_complex = true;
      return {z};
    }
    if (arguments.size() == 1 && ocu_type_of_class(name.c_str(), &type)) {
      const bool stays_complex = ocu_is_complex(arguments[0].type) && ocu_is_float(type);
      return {convert(arguments[0], stays_complex ? ocu_complex_type(type) : type)};
    }
    if (op)
      return {operation(*op, arguments)};
  }
  if (!is_users)
    refuse(found.is_defined() ? "the call to " + name : "the undefined name '" + name + "'");
  octave_user_function *function = found.user_function_value();
  if (!function->is_nested_function())
    return call_function(function, {}, arguments, nargout);
  // Its parent's variables would have to be this function's, which change from element to element.
  if (m_function && !m_function->is_anonymous_function() &&
      function->scope().parent_scope() == m_function->scope().get_rep())
    for (const auto &[shared_name, symbol] : function->scope().symbols())
      require(symbol.frame_offset() != 1 || m_variables.count(shared_name) == 0);
  const Cell frames =
      m_function ? m_frames
                 : interpreter().get_evaluator().current_user_frame()->workspace().cell_value();
  return call_function(function, frames, arguments, nargout);
}

terms translator::values(octave::tree_expression *node, int nargout) {
  terms arguments;
  octave::tree_expression *head = node;
  if (node->is_index_expression()) {
    auto &index = static_cast<octave::tree_index_expression &>(*node);
    head = index.expression();
    if (index.type_tags() != "(" || !head->is_identifier())
      refuse("the indexing in " + node->str_print_code());
    if (octave::tree_argument_list *list = index.arg_lists().front())
      for (octave::tree_expression *argument : *list)
        arguments.push_back(expression(argument));
  }
  if (!head->is_identifier())
    return {expression(node)};
  const std::string name = head->name();
  if (const auto found = m_variables.find(name); found != m_variables.end()) {
    if (!arguments.empty())
      refuse("indexing of the scalar '" + name + "'");
    term copy = declare(found->second.type, storage(name, found->second.type));
    copy.literal = found->second.literal;
    return {copy};
  }
  if (!m_captured.isfield(name))
    return call_named(name, arguments, nargout);
  const octave_value value = m_captured.getfield(name);
  if (value.is_function_handle())
    return call(value, arguments, nargout);
  if (!arguments.empty())
    return {element(name, arguments)};
  if (value.numel() != 1)
    refuse("the whole of the captured array '" + name + "'");
  return {input(captured_input(name, value, false))};
}

term translator::expression(octave::tree_expression *node) {
  enum { MAX_DEPTH = 1000 };
  m_line = node->line() > 0 ? node->line() : m_line;
  const octave::unwind_protect_var<int> deeper(m_shared.depth, m_shared.depth + 1);
  if (m_shared.depth > MAX_DEPTH)
    refuse("an expression more than " + std::to_string(MAX_DEPTH) + " operations deep");
  if (node->is_identifier() || node->is_index_expression())
    return values(node, 1)[0];
  if (node->is_constant())
    return literal(static_cast<octave::tree_constant *>(node)->value());
  if (node->is_boolean_expression())
    return short_circuit(static_cast<octave::tree_boolean_expression &>(*node));
  if (node->is_unary_expression())
    return unary(static_cast<octave::tree_unary_expression &>(*node));
  if (!node->is_binary_expression())
    refuse("the expression " + node->str_print_code());
  auto &both = static_cast<octave::tree_binary_expression &>(*node);
  const term left = expression(both.lhs());
  return binary(both.op_type(), left, expression(both.rhs()));
}

} // namespace ocu
