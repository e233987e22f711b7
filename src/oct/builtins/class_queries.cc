#include "oct/builtins/class_queries.h"

#include <algorithm>
#include <array>

#include <octave/Cell.h>
#include <octave/ov-fcn-handle.h>

#include "oct/dispatch/dispatch.h"
#include "oct/runtime/builtin_wrapper.h"
#include "oct/runtime/interpreter.h"
#include "oct/runtime/unaware_code.h"
#include "oct/value/narrowing.h"
#include "oct/value/sparse_value.h"

namespace ocu {

// Never destroyed: the interpreter has gone by the time that static objects are.
static std::array<octave_value, OCU_TYPE_COUNT> &class_names() {
  static auto &names = *new std::array<octave_value, OCU_TYPE_COUNT>;
  return names;
}

bool is_class_of_gpu_array(const octave_value &name) {
  return name.is_string() &&
         std::any_of(class_names().begin(), class_names().end(),
                     [&](const octave_value &given) { return given.is_copy_of(name); }) &&
         is_caller_unaware();
}

// A host value for which QUERY gives what it would for the gpuArray VALUE on the host.
static octave_value stand_in_for(const std::string &query, const octave_value &value) {
  const ocu_type type = elements_of(value)->type();
  const bool asks_of_parts = query == "isreal" || query == "iscomplex";
  return sample_of(asks_of_parts && !would_be_complex(value) ? ocu_real_type(type) : type, true);
}

static bool asks_about_elements(const wrapped_builtin &builtin, const octave_value_list &args,
                                int count) {
  return args.length() == count && elements_of(args(0)) && is_asked_by_unaware_code(builtin.name());
}

static octave_value_list ask(const wrapped_builtin &builtin, const octave_value_list &args,
                             int nargout) {
  if (!asks_about_elements(builtin, args, 1))
    return builtin.call_original(args, nargout);
  return builtin.call_original(stand_in_for(builtin.name(), args(0)), nargout);
}

static octave_value_list ask_class(const wrapped_builtin &builtin, const octave_value_list &args,
                                   int nargout) {
  if (!asks_about_elements(builtin, args, 1))
    return builtin.call_original(args, nargout);
  const ocu_type type = elements_of(args(0))->type();
  octave_value &name = class_names().at(type);
  return name.is_defined() ? name : name = octave_value(ocu_type_class(type), '"');
}

static octave_value_list ask_isa(const wrapped_builtin &builtin, const octave_value_list &args,
                                 int nargout) {
  octave_value_list as_given = builtin.call_original(args, nargout);
  if (!asks_about_elements(builtin, args, 2))
    return as_given;
  const octave_value of_elements =
      builtin.call_original(ovl(stand_in_for("isa", args(0)), args(1)), nargout)(0);
  return octave::binary_op(octave_value::op_el_or, as_given(0), of_elements);
}

static bool holds_gpu_arrays(const octave_value_list &args) {
  for (int k = 1; k < args.length(); k++) {
    const Cell cells = args(k).iscell() ? args(k).cell_value() : Cell();
    if (std::any_of(cells.data(), cells.data() + cells.numel(), elements_of))
      return true;
  }
  return false;
}

// cellfun answers two of these questions itself, and finds no method for a function's name.
static octave_value_list ask_of_cells(const wrapped_builtin &builtin, const octave_value_list &args,
                                      int nargout) {
  if (args.length() < 2 || !args(1).iscell())
    return builtin.call_original(args, nargout);
  const std::string query = args(0).is_function_handle() ? args(0).fcn_handle_value()->fcn_name()
                            : args(0).is_string() && args(0).rows() == 1 ? args(0).string_value()
                                                                         : "";
  octave_value_list replaced = args;
  const function_entry *entry = args(0).is_string() ? find_entry(query) : nullptr;
  if (entry && entry->needs_method() && holds_gpu_arrays(args)) {
    replaced(0) = interpreter().make_function_handle(query);
  } else if ((query == "isclass" || query == "isreal") && is_asked_by_unaware_code(query)) {
    Cell cells = args(1).cell_value();
    for (octave_idx_type i = 0; i < cells.numel(); i++)
      if (elements_of(cells(i)))
        cells(i) = stand_in_for(query, cells(i));
    replaced(1) = cells;
  }
  return builtin.call_original(replaced, nargout);
}

static octave_value_list list_methods(const wrapped_builtin &builtin, const octave_value_list &args,
                                      int nargout) {
  octave_value_list results = builtin.call_original(args, nargout);
  if ((args(0).is_string() ? args(0).string_value() : args(0).class_name()) != "gpuArray")
    return results;
  std::list<std::string> ours;
  for (const auto &[name, entry] : registry())
    if (entry.needs_method() && entry.how != route::package && entry.how != route::composed)
      ours.push_back(name);
  string_vector names = results(0).string_vector_value();
  results(0) = Cell(names.append(string_vector(ours)).sort(true));
  results(1) = true; // in newer versions, whether the class was found
  return results;
}

WRAP_BUILTINS(class_queries) {
  for (const char *name : {"isobject", "isreal", "iscomplex"})
    wrap_builtin(name, ask);
  wrap_builtin("class", ask_class);
  wrap_builtin("isa", ask_isa);
  wrap_builtin("cellfun", ask_of_cells);
  wrap_builtin("__methods__", list_methods);
}

} // namespace ocu
