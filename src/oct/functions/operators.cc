#include "oct/functions/operators.h"

#include <algorithm>

#include <octave/ov-typeinfo.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/dispatch/selections.h"
#include "oct/functions/sparse.h"
#include "oct/runtime/interpreter.h"
#include "oct/value/sparse_value.h"
#include "oct/value/traced_value.h"

namespace ocu {

static octave_value borrow(const octave_base_value &value) {
  return {const_cast<octave_base_value *>(&value), true};
}

// Without the look-up by name, since small arrays spend most of their time here.
static octave_value operate(ocu_op op, std::initializer_list<octave_value> operands) {
  if (std::any_of(operands.begin(), operands.end(), std::mem_fn(&octave_value::is_diag_matrix)))
    return call(ocu_operations[op].name, std::list<octave_value>(operands));
  const calling scope(ocu_operations[op].name);
  try {
    const octave_value picked = operate_on_selections(op, operands.begin());
    return picked.is_defined() ? picked : wrap(elementwise(op, operands.begin()));
  } catch (const declined &) {
    return fall_back(ocu_operations[op].name, std::list<octave_value>(operands), 1)(0);
  }
}

template <ocu_op op>
static octave_value binary(const octave_base_value &a, const octave_base_value &b) {
  return operate(op, {borrow(a), borrow(b)});
}

template <ocu_op op> static octave_value unary(const octave_base_value &a) {
  return operate(op, {borrow(a)});
}

static octave_value matrix_operator(bool is_elementwise, ocu_op op, const char *name,
                                    const octave_base_value &a, const octave_base_value &b) {
  return is_elementwise && !a.is_diag_matrix() && !b.is_diag_matrix()
             ? operate(op, {borrow(a), borrow(b)})
             : call(name, ovl(borrow(a), borrow(b)));
}

// The size of a selection is asked for last, since that lists it.
static bool has_one_element(const octave_base_value &a, const octave_base_value &b) {
  return selection_of(borrow(a)) ? b.numel() == 1 || a.numel() == 1
                                 : a.numel() == 1 || b.numel() == 1;
}

static octave_value mtimes(const octave_base_value &a, const octave_base_value &b) {
  // A sparse scalar times a full matrix is full, unlike their elementwise product.
  const bool has_scalar = has_one_element(a, b) && !a.issparse() && !b.issparse();
  return matrix_operator(has_scalar, OCU_OP_times, "mtimes", a, b);
}
static octave_value mrdivide(const octave_base_value &a, const octave_base_value &b) {
  return matrix_operator(b.numel() == 1 && !b.issparse(), OCU_OP_rdivide, "mrdivide", a, b);
}
static octave_value mldivide(const octave_base_value &a, const octave_base_value &b) {
  return matrix_operator(a.numel() == 1 && !a.issparse(), OCU_OP_ldivide, "mldivide", a, b);
}
static octave_value mpower(const octave_base_value &a, const octave_base_value &b) {
  return matrix_operator(a.numel() == 1 && b.numel() == 1, OCU_OP_power, "mpower", a, b);
}

static octave_value transpose(const octave_base_value &a) {
  return a.is_diag_matrix() ? call("transpose", borrow(a)) : wrap(array_of(borrow(a)).transpose());
}

static octave_value hermitian(const octave_base_value &a) {
  if (a.is_diag_matrix())
    return call("ctranspose", borrow(a));
  const device_array transposed = array_of(borrow(a)).transpose();
  return wrap(a.iscomplex() ? apply(OCU_OP_conj, transposed.type(), {transposed}) : transposed);
}

template <ocu_op op> static void step_by_one(octave_base_value &a) {
  auto &value = static_cast<gpu_value &>(a);
  value.reset(elementwise(op, {value.array(), constant(1)}));
}

static octave_base_value *move_to_device(const octave_base_value &host) {
  return new gpu_value(to_device(borrow(host)));
}

static octave_base_value *move_sparse_to_device(const octave_base_value &host) {
  return sparse_to_device(borrow(host)).get_rep().clone();
}

static void install_binary_operators(octave::type_info &types, int left, int right) {
  using ov = octave_value;
  static const std::pair<ov::binary_op, octave::type_info::binary_op_fcn> operators[] = {
      {ov::op_add, binary<OCU_OP_plus>},
      {ov::op_sub, binary<OCU_OP_minus>},
      {ov::op_el_mul, binary<OCU_OP_times>},
      {ov::op_el_div, binary<OCU_OP_rdivide>},
      {ov::op_el_ldiv, binary<OCU_OP_ldivide>},
      {ov::op_el_pow, binary<OCU_OP_power>},
      {ov::op_lt, binary<OCU_OP_lt>},
      {ov::op_le, binary<OCU_OP_le>},
      {ov::op_gt, binary<OCU_OP_gt>},
      {ov::op_ge, binary<OCU_OP_ge>},
      {ov::op_eq, binary<OCU_OP_eq>},
      {ov::op_ne, binary<OCU_OP_ne>},
      {ov::op_el_and, binary<OCU_OP_and>},
      {ov::op_el_or, binary<OCU_OP_or>},
      {ov::op_mul, mtimes},
      {ov::op_div, mrdivide},
      {ov::op_ldiv, mldivide},
      {ov::op_pow, mpower}};
  for (const auto &[op, function] : operators)
    types.install_binary_op(op, left, right, function);
}

// By name, because looking up some other types' prototypes aborts Octave.
static bool names_host_array(const std::string &name) {
  for (const char *word : {"matrix", "scalar", "range", "bool", "string"})
    if (name.find(word) != std::string::npos)
      return name.find("struct") == std::string::npos;
  return false;
}

void install_operators() {
  octave::type_info &types = interpreter().get_type_info();
  const int gpu = gpu_value::static_type_id();
  for (const int left : {gpu, sparse_type_id()})
    for (const int right : {gpu, sparse_type_id()})
      install_binary_operators(types, left, right);
  types.install_unary_op(octave_value::op_uminus, gpu, unary<OCU_OP_uminus>);
  types.install_unary_op(octave_value::op_uplus, gpu, unary<OCU_OP_uplus>);
  types.install_unary_op(octave_value::op_not, gpu, unary<OCU_OP_not>);
  types.install_unary_op(octave_value::op_transpose, gpu, transpose);
  types.install_unary_op(octave_value::op_hermitian, gpu, hermitian);
  types.install_non_const_unary_op(octave_value::op_incr, gpu, step_by_one<OCU_OP_plus>);
  types.install_non_const_unary_op(octave_value::op_decr, gpu, step_by_one<OCU_OP_minus>);
  install_sparse_operators();

  // In [g; 1, 2], Octave joins the host's row by looking for a horzcat method of its class.
  for (int type = 0; type < OCU_TYPE_COUNT; type++)
    if (!ocu_is_complex(static_cast<ocu_type>(type)))
      symbols().install_built_in_dispatch("horzcat", ocu_type_class(static_cast<ocu_type>(type)));
  for (const char *name : {"char", "cell"})
    symbols().install_built_in_dispatch("horzcat", name);

  const string_vector names = types.installed_type_names();
  std::vector<int> host_types;
  for (int host = 0; host < names.numel(); host++) {
    if (!names_host_array(names(host)))
      continue;
    host_types.push_back(host);
    for (const int device : {gpu, sparse_type_id()}) {
      install_binary_operators(types, device, host);
      install_binary_operators(types, host, device);
    }
    if (is_array(types.lookup_type(names(host)))) { // host(i) = g
      for (const int device : {gpu, sparse_type_id()})
        types.install_pref_assign_conv(host, device, gpu);
      types.install_widening_op(host, gpu, move_to_device);
    } else if (names(host).rfind("sparse", 0) == 0) {
      for (const int device : {gpu, sparse_type_id()})
        types.install_pref_assign_conv(host, device, sparse_type_id());
      types.install_widening_op(host, sparse_type_id(), move_sparse_to_device);
    }
  }
  install_traced_operators(host_types);
}

} // namespace ocu
