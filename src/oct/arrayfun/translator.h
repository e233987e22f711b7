// Translates a scalar Octave function, from Octave's own parse tree, into CUDA source for arrayfun.
#ifndef OCU_OCT_TRANSLATOR_H
#define OCU_OCT_TRANSLATOR_H

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oct/value/gpu_value.h"

#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>

namespace ocu {

// The value vID in the source.
struct term {
  int id;
  ocu_type type;
  std::optional<double> literal;
  bool stays_complex = false;
};
using terms = std::vector<term>;

// What every function of one kernel shares.
struct translation {
  // A new input of the kernel.
  int add_input(const device_array &array, bool as_table);

  std::vector<device_array> inputs;
  std::vector<char> is_table;
  std::map<std::string, int> captured; // inputs, by their function and name
  std::string functions;
  std::vector<const octave_user_function *> callers;
  int function_count = 0;
  // Which expects Octave's arrayfun, so whatever a kernel could refuse runs on the host.
  bool is_for_unaware_code = false;
  int depth = 0; // of the expression that is being translated
};

class translator {
public:
  // With no function, it writes the kernel's outermost body. FRAMES are as in a handle's workspace:
  // structs of variables, the innermost first.
  translator(translation &shared, octave_user_function *function, const Cell &frames);

  term input(int k);
  // FUNCTION is a handle or a name.
  terms call(const octave_value &function, const terms &arguments, int nargout);
  // Defines NAME (c, fault, results..., arguments...), whose body is what has been written.
  void define(const std::string &name, const std::vector<ocu_type> &results,
              const terms &arguments);
  std::vector<ocu_type> assign_results(const terms &results, int nargout);

private:
  // Where paths meet, and the types that the variables have there.
  struct variable {
    ocu_type type;
    std::optional<double> literal;
  };
  using variables = std::map<std::string, variable>;
  struct junction {
    const void *place;
    variables state;
  };
  struct start_again {};

  // translate_expressions.cc
  term expression(octave::tree_expression *node);
  terms values(octave::tree_expression *node, int nargout);
  terms call_named(const std::string &name, const terms &arguments, int nargout);
  terms call_function(octave_user_function *function, const Cell &frames, const terms &arguments,
                      int nargout);
  term operation(ocu_op op, terms operands);
  term by_complexity(const term &z, const term &as_complex, const term &as_real);
  term ordering(ocu_op op, ocu_type type, terms operands, size_t k);
  term binary(octave_value::binary_op op, const term &a, const term &b);
  term unary(octave::tree_unary_expression &node);
  term short_circuit(octave::tree_boolean_expression &node);
  term element(const std::string &name, const terms &subscripts);
  term literal(const octave_value &value);
  term convert(const term &value, ocu_type type);
  term declare(ocu_type type, const std::string &value);
  term write_operation(ocu_op op, ocu_type type, const terms &operands);
  int captured_input(const std::string &key, const octave_value &value, bool is_table);

  // translate_statements.cc
  std::vector<ocu_type> translate_body(const terms &arguments, int nargout);
  terms translate_pass(const terms &arguments, int nargout);
  void statements(octave::tree_statement_list *list);
  void command(octave::tree_command *node);
  void assignment(octave::tree_expression *node);
  void branch(octave::tree_if_command &node);
  terms range_of(octave::tree_expression *node);
  void for_loop(octave::tree_simple_for_command &node);
  void while_loop(octave::tree_while_command &node);
  void loop_body(const void *place, octave::tree_statement_list *body);
  void store(const std::string &name, const term &value);
  std::string storage(const std::string &name, ocu_type type);
  void leave_for(const void *place);
  void leave_function();
  void arrive_at(const void *place);
  variable merged(const std::string &name, const variable &a, const variable &b) const;

  [[noreturn]] void refuse(const std::string &what) const;
  void write(const std::string &line) { m_body += "  " + line + "\n"; }
  static std::string text(const term &value) { return "v" + std::to_string(value.id); }

  translation &m_shared;
  octave_user_function *m_function;
  Cell m_frames;
  octave_scalar_map m_captured;
  std::string m_body;
  std::map<std::string, ocu_type> m_storage;
  variables m_variables;
  std::vector<junction> m_junctions; // in the order that they were first met
  std::vector<const void *> m_loops;
  bool m_is_reachable = true;
  int m_next_id = 0;
  int m_line = 0;
};

} // namespace ocu

#endif
