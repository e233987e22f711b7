#include "oct/functions/sparse.h"

#include <octave/oct.h>

#include <octave/ov-typeinfo.h>

#include "oct/dispatch/dispatch.h"
#include "oct/runtime/interpreter.h"
#include "ops/numerics/matrix.h"

namespace ocu {

static octave_value parentheses(const octave_value_list &idx) {
  Cell subscripts(idx);
  for (int k = 0; k < idx.length(); k++)
    subscripts(k) = idx(k).is_magic_colon() ? octave_value(":") : idx(k);
  octave_scalar_map description;
  description.assign("type", "()");
  description.assign("subs", subscripts);
  return description;
}

octave_value sparse_value::do_index_op(const octave_value_list &idx, bool) {
  return call("subsref", ovl(self(), parentheses(idx)));
}

octave_value sparse_value::subsasgn(const std::string &type, const index_list &idx,
                                    const octave_value &rhs) {
  if (type != "(")
    error_with_id("cuda:invalid-input", "a gpuArray can be assigned to only as X(...) = V");
  const host_trip trip(ovl(self(), rhs, Cell(idx.front())), "subsasgn");
  octave_value target = trip.arguments()(0);
  target = target.subsasgn(type, {octave_value_list(trip.arguments()(2).cell_value())},
                           rhs.isnull() ? rhs : trip.arguments()(1));
  trip.warn();
  return sparse_to_device(target);
}

octave_value sparse_value::map(unary_mapper_t mapper) const {
  return call(mapper == umap_signum ? "sign" : get_umap_name(mapper), self());
}

octave_value sparse_value::reshape(const dim_vector &to) const {
  return call("reshape", ovl(self(), to.as_array()));
}

octave_value sparse_value::resize(const dim_vector &to, bool) const {
  return call("resize", ovl(self(), to.as_array()));
}

octave_value sparse_value::full_value() const {
  return call("full", self());
}

static const sparse_value &sparse_argument(const octave_value &value) {
  require(is_gpu_sparse(value));
  return as_sparse(value);
}

static const compressed &rows_of(const octave_value &value) {
  sparse_matrix &a = sparse_argument(value).matrix();
  if (!a.by_rows.starts)
    a.by_rows = sparse_argument(call("sort_by_rows", value)).matrix().by_columns;
  return a.by_rows;
}

template <bool conjugates> static octave_value transpose_sparse(const octave_base_value &base) {
  const octave_value value(const_cast<octave_base_value *>(&base), true);
  compressed parts[] = {rows_of(value), sparse_argument(value).matrix().by_columns};
  if (conjugates && value.iscomplex())
    for (compressed &part : parts)
      part.values = apply(OCU_OP_conj, part.values.type(), {part.values});
  return wrap_sparse(parts[1].lines(), parts[0], parts[1]);
}

template <ocu_op op> static octave_value sparse_unary(const octave_base_value &a) {
  return call(ocu_operations[op].name, octave_value(const_cast<octave_base_value *>(&a), true));
}

// Sparse matrices meet neither single nor integer arrays in Octave.
static bool is_full_partner(const octave_value &b) {
  return is_array(b) && (b.is_double_type() || b.islogical()) && b.ndims() == 2 &&
         !b.is_diag_matrix() && !b.is_perm_matrix();
}

static device_array rows_times(compressed a, const device_array &b) {
  const bool is_complex = ocu_is_complex(a.values.type()) || ocu_is_complex(b.type());
  a.values = a.values.cast(is_complex ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE);
  const ocu_sparse view = a.view();
  return device_array::from(ocu_sparse_multiply, &view, b.cast(a.values.type()).get());
}

void install_sparse_operators() {
  octave::type_info &types = interpreter().get_type_info();
  const int id = sparse_type_id();
  types.install_unary_op(octave_value::op_transpose, id, transpose_sparse<false>);
  types.install_unary_op(octave_value::op_hermitian, id, transpose_sparse<true>);
  types.install_unary_op(octave_value::op_uminus, id, sparse_unary<OCU_OP_uminus>);
  types.install_unary_op(octave_value::op_uplus, id, sparse_unary<OCU_OP_uplus>);
  types.install_unary_op(octave_value::op_not, id, sparse_unary<OCU_OP_not>);
}

octave_value sparse_times_full(const octave_value &a, const octave_value &b) {
  if (a.issparse() == b.issparse() || !is_full_partner(a.issparse() ? b : a) ||
      a.columns() != b.rows() || a.numel() == 1 || b.numel() == 1)
    return {};
  if (a.issparse())
    return wrap(rows_times(rows_of(sparse_to_device(a)), to_device(b)));
  return wrap(
      rows_times(sparse_argument(sparse_to_device(b)).matrix().by_columns, to_device(a).transpose())
          .transpose());
}

// (rows, starts, indices, values), which sparse_from_sorted has made consistent.
INTERNAL_FUNCTION(sparse_from_parts) {
  require(args.length() == 4);
  const compressed parts = {array_argument(args, 1).column().cast(OCU_INT32),
                            array_argument(args, 2).column().cast(OCU_INT32),
                            array_argument(args, 3).column()};
  const int64_t rows = integer_argument(args(0));
  for (const int64_t length : {rows, parts.lines(), parts.values.count()})
    check(ocu_check_length(length));
  return wrap_sparse(rows, parts);
}

// With a second argument, the positions stay int32.
INTERNAL_FUNCTION(sparse_parts) {
  require(!args.empty());
  const compressed &parts = sparse_argument(args(0)).matrix().by_columns;
  const ocu_type type = args.length() > 1 ? OCU_INT32 : OCU_DOUBLE;
  return ovl(wrap(parts.starts.cast(type)), wrap(parts.indices.cast(type)), wrap(parts.values));
}

// A \ B for a triangular A with a full diagonal, or else [].
INTERNAL_FUNCTION(sparse_substitute) {
  require(args.length() == 2);
  sparse_matrix &a = sparse_argument(args(0)).matrix();
  if (a.structure.empty())
    a.structure = call("triangularity", args(0)).string_value();
  if (a.structure == "other" || !args(0).isfloat() || !is_full_partner(args(1)) ||
      args(1).isempty() || args(1).rows() != a.rows)
    return ovl(Matrix());
  const device_array b = to_device(args(1));
  const device_array &values = a.by_columns.values;
  const ocu_type type =
      args(0).iscomplex() || args(1).iscomplex() ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE;
  if (a.structure == "diagonal")
    return wrap(apply(OCU_OP_rdivide, type, {b, values}));
  const ocu_sparse view = rows_of(args(0)).view();
  const auto divide = [&](const device_array &part) {
    return device_array::from(ocu_sparse_solve, &view, a.structure == "upper", &a.analysis,
                              part.cast(values.type()).get());
  };
  if (type == values.type())
    return wrap(divide(b));
  return wrap(
      apply(OCU_OP_complex, type, {divide(b), divide(apply(OCU_OP_imag, OCU_DOUBLE, {b}))}));
}

} // namespace ocu
