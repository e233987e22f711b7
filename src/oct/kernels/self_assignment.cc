#include "oct/kernels/self_assignment.h"

#include <algorithm>
#include <map>
#include <tuple>

#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-assign.h>
#include <octave/pt-cmd.h>
#include <octave/pt-eval.h>
#include <octave/pt-id.h>
#include <octave/pt-idx.h>
#include <octave/pt-stmt.h>
#include <octave/pt-walk.h>

namespace ocu {

namespace {

// Finds the name that is called in the statement "... = name (...)" at one place.
struct callee_finder : octave::tree_walker {
  callee_finder(int at_line, int at_column) : line(at_line), column(at_column) {}

  void visit_statement(octave::tree_statement &statement) override {
    if (statement.is_command())
      return statement.command()->accept(*this);
    octave::tree_expression *expression = statement.expression();
    if (!expression || statement.line() != line || statement.column() != column)
      return;
    octave::tree_expression *right = nullptr;
    if (auto *one = dynamic_cast<octave::tree_simple_assignment *>(expression))
      right = one->op_type() == octave_value::op_asn_eq ? one->right_hand_side() : nullptr;
    else if (auto *several = dynamic_cast<octave::tree_multi_assignment *>(expression))
      right = several->right_hand_side();
    auto *call = dynamic_cast<octave::tree_index_expression *>(right);
    const bool is_call = call && call->type_tags() == "(" && call->expression()->is_identifier();
    callee = is_call && matches == 0 ? call->expression()->name() : "";
    matches++;
  }
  void visit_function_def(octave::tree_function_def &) override {}

  int line, column, matches = 0;
  std::string callee;
};

struct site {
  octave_value code; // held, so that its address is not given to other code
  std::string callee;
};

const std::string &callee_at(octave_user_code *code, int line, int column) {
  constexpr size_t most_sites = 256;
  // Never destroyed: the interpreter has gone by the time that static objects are.
  static auto &sites = *new std::map<std::tuple<const void *, int, int>, site>;
  const auto place = std::make_tuple(code, line, column);
  if (const auto found = sites.find(place); found != sites.end())
    return found->second.callee;
  if (sites.size() == most_sites)
    sites.clear();
  callee_finder finder(line, column);
  code->body()->accept(finder);
  return (sites[place] = {octave_value(code, true), finder.callee}).callee;
}

bool is_indexed(const octave::octave_lvalue &target) {
  return !target.index_type().empty();
}

} // namespace

self_assignment::self_assignment(const std::function<bool(const octave_value &)> &is_callee,
                                 reference_counts &own_references) {
  octave::tree_evaluator &evaluator = octave::interpreter::the_interpreter()->get_evaluator();
  // Calls inside an argument list have no targets.
  const std::list<octave::octave_lvalue> *targets = evaluator.lvalue_list();
  if (!targets || evaluator.in_debug_repl())
    return;
  if (targets->empty() || is_indexed(targets->front()))
    return;
  octave_user_code *code = evaluator.debug_user_code();
  const int line = evaluator.debug_user_code_line();
  // The text that eval runs also starts at line 1.
  if (!code || !code->body() || line <= 1)
    return;
  const std::string &callee = callee_at(code, line, evaluator.debug_user_code_column());
  m_own_references = &own_references[callee == "feval"];
  if (callee == "feval" || (!callee.empty() && is_callee(evaluator.varval(callee))))
    m_targets = targets;
}

bool self_assignment::replaces(int output, const octave_value &argument) const {
  if (!m_targets || output >= static_cast<int>(m_targets->size()) ||
      argument.get_count() != *m_own_references)
    return false;
  // An indexed assignment may fail, and then those after it are not made.
  const auto target = std::next(m_targets->begin(), output);
  return std::none_of(m_targets->begin(), std::next(target), is_indexed) &&
         !target->is_black_hole() && target->value().is_copy_of(argument);
}

bool self_assignment::replaces_with_any(const octave_value &argument, int outputs) const {
  const int targets = m_targets ? static_cast<int>(m_targets->size()) : 0;
  for (int k = 0; k < targets && targets <= outputs; k++)
    if (replaces(k, argument))
      return true;
  return false;
}

void self_assignment::calibrate(const octave_value &argument) const {
  if (m_targets)
    *m_own_references = argument.get_count();
}

} // namespace ocu
