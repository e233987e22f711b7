#include "oct/dispatch/selections.h"

#include <algorithm>
#include <map>

#include <octave/octave.h>

#include "oct/dispatch/elementwise.h"
#include "oct/dispatch/host_call.h"
#include "oct/dispatch/registry.h"
#include "oct/runtime/unaware_code.h"
#include "run/recording.h"

namespace ocu {

template <class Function, class... Arguments>
static octave_value selection_from(Function function, Arguments... arguments) {
  ocu_selection *made = nullptr;
  check(function(arguments..., &made));
  return made ? octave_value(new gpu_value(made)) : octave_value();
}

octave_value index_by_mask(const device_array &x, const octave_value_list &idx) {
  if (idx.length() != 1 || !is_gpu(idx(0)) || !idx(0).islogical())
    return {};
  // The GUI asks for each variable's size from a thread of its own, which must list nothing.
  if (octave::application::is_gui_running() && !ocu_recorder.active)
    return {};
  return selection_from(ocu_selection_new, x.get(), array_of(idx(0)).get());
}

octave_value operate_on_selections(ocu_op op, const octave_value *operands) {
  const ocu_operation &row = ocu_operations[op];
  if (std::none_of(operands, operands + row.arity, selection_of))
    return {};
  // Such code may turn complex, which takes a wait in any case.
  if ((row.traits & OCU_BRANCH_CUT || op == OCU_OP_lgamma) && is_caller_unaware())
    return {};
  device_array scalars[OCU_MAX_ARITY];
  ocu_selection_operand parts[OCU_MAX_ARITY] = {};
  ocu_type types[OCU_MAX_ARITY] = {};
  unsigned are_scalars = 0;
  for (int k = 0; k < row.arity; k++) {
    if (!selection_of(operands[k])) {
      if (!is_array(operands[k]) || operands[k].numel() != 1 || operands[k].iscomplex())
        return {};
      scalars[k] = to_device(operands[k]);
      are_scalars |= 1U << k;
    }
    parts[k] = {selection_of(operands[k]), scalars[k].get()};
    types[k] = type_of(operands[k]);
  }
  const ocu_type type = result_type(op, types, are_scalars);
  if (ocu_is_complex(type))
    return {};
  return selection_from(ocu_selection_map, as_in_this_octave(op, type), type, parts);
}

static device_array spread(const octave_value &value, ocu_array *mask, const device_array &others) {
  return device_array::from(ocu_selection_spread, selection_of(value), mask, others.get());
}

static octave_value total_of(const std::string &name, const octave_value &value) {
  static const std::map<std::string, double> neutrals = {{"sum", 0}, {"sumsq", 0}, {"nnz", 0},
                                                         {"any", 0}, {"all", 1},   {"mean", 0}};
  const auto neutral = neutrals.find(name);
  const bool is_mean = name == "mean";
  if (neutral == neutrals.end() || (is_mean && !value.isfloat()))
    return {};
  // In Octave 7 the mean of an empty row is empty, so its size depends on the count.
  static const bool has_empty_mean = call_host("mean", ovl(Matrix(1, 0)), 1)(0).isempty();
  const ocu_array *const picks = ocu_selection_mask(selection_of(value));
  if (is_mean && has_empty_mean && picks && ocu_array_shape(picks)->extent[0] == 1)
    return {};
  const device_array whole = spread(value, nullptr, constant(neutral->second));
  if (!whole)
    return {};
  if (!is_mean)
    return find_entry(name)->native(wrap(whole.column()), 1)(0);
  device_array mask;
  *mask.slot() = ocu_array_retain(ocu_selection_mask(selection_of(value)));
  return wrap(apply(OCU_OP_rdivide, whole.type(),
                    {whole.reduce(OCU_REDUCE_Sum), mask.reduce(OCU_REDUCE_Count)}));
}

octave_value selection_version(const std::string &name, const octave_value_list &args,
                               int nargout) {
  if (nargout > 1 || args.empty() ||
      !(selection_of(args(0)) || selection_of(args(args.length() - 1))))
    return {};
  const function_entry *const entry = find_entry(name);
  const bool is_extreme = name == "min" || name == "max";
  if (entry && entry->op && (!entry->native || is_extreme) &&
      args.length() == ocu_operations[*entry->op].arity)
    return operate_on_selections(*entry->op, &args(0));
  return args.length() == 1 ? total_of(name, args(0)) : octave_value();
}

device_array assign_selection(const device_array &x, const octave_value &mask,
                              const octave_value &value) {
  if (!selection_of(value) || type_of(value) != x.type() || !is_gpu(mask) ||
      !ocu_shape_equal(&array_of(mask).shape(), &x.shape()))
    return {};
  return spread(value, array_of(mask).get(), x);
}

} // namespace ocu
