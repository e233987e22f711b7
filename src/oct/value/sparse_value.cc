#include "oct/value/sparse_value.h"

#include <memory>

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/ov-typeinfo.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/scripts.h"
#include "ops/numerics/matrix.h"
#include "ops/numerics/sparse.h"

namespace ocu {
namespace {

// Lines of a matrix, as columns of int32 positions from 0 and of values that are not zero.
struct compressed {
  device_array starts;
  device_array indices;
  device_array values;

  int64_t lines() const { return starts.count() - 1; }
  ocu_sparse view() const { return {starts.get(), indices.get(), values.get()}; }
};

// A matrix never changes, so what is learnt of it stays true.
struct sparse_matrix {
  sparse_matrix(int64_t rows, compressed by_columns, compressed by_rows = {})
      : rows(rows), by_columns(std::move(by_columns)), by_rows(std::move(by_rows)) {}
  sparse_matrix(const sparse_matrix &) = delete;
  sparse_matrix &operator=(const sparse_matrix &) = delete;
  ~sparse_matrix() {
    if (analysis.state)
      analysis.forget(analysis.state);
  }

  int64_t rows;
  compressed by_columns;
  compressed by_rows;    // made at first need
  std::string structure; // likewise: "diagonal", "upper", "lower" or "other"
  ocu_sparse_analysis analysis = {};
};

class sparse_value : public octave_base_value {
public:
  sparse_value() = default; // only the type table's prototype has no matrix
  explicit sparse_value(std::shared_ptr<sparse_matrix> matrix) : m_matrix(std::move(matrix)) {}
  sparse_matrix &matrix() const { return *m_matrix; }

  octave_base_value *clone() const override { return new sparse_value(m_matrix); }
  octave_base_value *empty_clone() const override { return host().empty_clone(); }
  int type_id() const override { return s_type_id; }
  std::string class_name() const override { return "gpuArray"; }
  dim_vector dims() const override { return {m_matrix->rows, m_matrix->by_columns.lines()}; }
  octave_idx_type nnz() const override { return values().count(); }
  octave_idx_type nzmax() const override { return std::max<octave_idx_type>(nnz(), 1); }
  std::size_t byte_size() const override {
    return ocu_array_bytes(values().get()) + sizeof(int32_t) * (nnz() + dims()(1) + 1);
  }

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override { return true; }
  bool issparse() const override { return true; }
  bool is_matrix_type() const override { return true; }
  bool islogical() const override { return values().type() == OCU_LOGICAL; }
  bool isnumeric() const override { return !islogical(); }
  bool isfloat() const override { return !islogical(); }
  bool is_double_type() const override { return !islogical(); }
  bool iscomplex() const override { return ocu_is_complex(values().type()); }
  bool isreal() const override { return !iscomplex(); }
  bool is_true() const override { return nnz() > 0 && nnz() == numel() && full_value().is_true(); }
  double double_value(bool force) const override { return full_value().double_value(force); }

  using index_list = std::list<octave_value_list>;
  octave_value subsref(const std::string &type, const index_list &idx) override {
    if (type[0] != '(')
      error_with_id("cuda:invalid-input", "gpuArray cannot be indexed with %c", type[0]);
    return do_index_op(idx.front(), false).next_subsref(type, idx);
  }
  octave_value_list subsref(const std::string &type, const index_list &idx, int) override {
    return subsref(type, idx);
  }
  octave_value do_index_op(const octave_value_list &idx, bool) override {
    return call("subsref", ovl(self(), parentheses(idx)));
  }
  octave_value subsasgn(const std::string &type, const index_list &idx,
                        const octave_value &rhs) override {
    if (type != "(")
      error_with_id("cuda:invalid-input", "a gpuArray can be assigned to only as X(...) = V");
    const host_trip trip(ovl(self(), rhs, Cell(idx.front())), "subsasgn");
    octave_value target = trip.arguments()(0);
    target = target.subsasgn(type, {octave_value_list(trip.arguments()(2).cell_value())},
                             rhs.isnull() ? rhs : trip.arguments()(1));
    trip.warn();
    return sparse_to_device(target);
  }
  octave_value map(unary_mapper_t mapper) const override {
    return call(mapper == umap_signum ? "sign" : get_umap_name(mapper), self());
  }
  octave_value reshape(const dim_vector &to) const override {
    return call("reshape", ovl(self(), to.as_array()));
  }
  octave_value resize(const dim_vector &to, bool) const override {
    return call("resize", ovl(self(), to.as_array()));
  }
  octave::idx_vector index_vector(bool require_integers) const override {
    return host().index_vector(require_integers);
  }
  octave_value squeeze() const override { return self(); }
  octave_value full_value() const override { return call("full", self()); }

  void print(std::ostream &out, bool as_read_syntax) override { host().print(out, as_read_syntax); }
  void print_raw(std::ostream &out, bool as_read_syntax) const override {
    host().print_raw(out, as_read_syntax);
  }

  // For a matrix that save's wrapper cannot reach, as in a function handle.
  std::string type_name() const override {
    return m_matrix ? host().type_name() : "sparse gpuArray";
  }
  bool save_ascii(std::ostream &out) override { return host().save_ascii(out); }
  bool save_binary(std::ostream &out, bool as_floats) override {
    return host().save_binary(out, as_floats);
  }
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override {
    return host().save_hdf5(location, name, as_floats);
  }

  const device_array &values() const { return m_matrix->by_columns.values; }
  octave_value host() const {
    const compressed &parts = m_matrix->by_columns;
    return host_sparse(m_matrix->rows, to_host(parts.starts), to_host(parts.indices),
                       to_host(parts.values));
  }

  static inline int s_type_id = -1;

private:
  octave_value self() const { return {const_cast<sparse_value *>(this), true}; }
  static octave_value parentheses(const octave_value_list &idx) {
    Cell subscripts(idx);
    for (int k = 0; k < idx.length(); k++)
      subscripts(k) = idx(k).is_magic_colon() ? octave_value(":") : idx(k);
    octave_scalar_map description;
    description.assign("type", "()");
    description.assign("subs", subscripts);
    return description;
  }

  std::shared_ptr<sparse_matrix> m_matrix;
};

const sparse_value &as_sparse(const octave_value &value) {
  require(is_gpu_sparse(value));
  return static_cast<const sparse_value &>(value.get_rep());
}

octave_value wrap_sparse(int64_t rows, const compressed &by_columns,
                         const compressed &by_rows = {}) {
  return {new sparse_value(std::make_shared<sparse_matrix>(rows, by_columns, by_rows))};
}

const compressed &rows_of(const octave_value &value) {
  sparse_matrix &a = as_sparse(value).matrix();
  if (!a.by_rows.starts)
    a.by_rows = as_sparse(call("sort_by_rows", value)).matrix().by_columns;
  return a.by_rows;
}

template <bool conjugates> octave_value turn_sparse(const octave_base_value &base) {
  const octave_value value(const_cast<octave_base_value *>(&base), true);
  compressed parts[] = {rows_of(value), as_sparse(value).matrix().by_columns};
  if (conjugates && value.iscomplex())
    for (compressed &part : parts)
      part.values = apply(OCU_OP_conj, part.values.type(), {part.values});
  return wrap_sparse(parts[1].lines(), parts[0], parts[1]);
}

template <ocu_op op> octave_value sparse_unary(const octave_base_value &a) {
  return call(ocu_operations[op].name, octave_value(const_cast<octave_base_value *>(&a), true));
}

// Sparse matrices meet neither single nor integer arrays in Octave.
bool is_full_partner(const octave_value &b) {
  return is_array(b) && (b.is_double_type() || b.islogical()) && b.ndims() == 2 &&
         !b.is_diag_matrix() && !b.is_perm_matrix();
}

device_array rows_times(compressed a, const device_array &b) {
  const bool is_complex = ocu_is_complex(a.values.type()) || ocu_is_complex(b.type());
  a.values = a.values.cast(is_complex ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE);
  const ocu_sparse view = a.view();
  return device_array::from(ocu_sparse_multiply, &view, b.cast(a.values.type()).get());
}

template <class Matrix, class Values> octave_value upload_sparse(const Matrix &host) {
  const auto positions = [](const octave_idx_type *first, octave_idx_type count) {
    int32NDArray narrow(dim_vector(count, 1));
    std::copy_n(first, count, narrow.fortran_vec());
    return to_device(narrow);
  };
  Values values(dim_vector(host.nnz(), 1));
  std::copy_n(host.data(), host.nnz(), values.fortran_vec());
  return wrap_sparse(host.rows(), {positions(host.cidx(), host.cols() + 1),
                                   positions(host.ridx(), host.nnz()), to_device(values)});
}

template <class Matrix, class Values>
octave_value assemble_on_host(int64_t rows, const int32NDArray &starts, const int32NDArray &indices,
                              const Values &values) {
  Matrix host(rows, starts.numel() - 1, values.numel());
  std::copy_n(starts.data(), starts.numel(), host.cidx());
  std::copy_n(indices.data(), indices.numel(), host.ridx());
  std::copy_n(values.data(), values.numel(), host.data());
  return host;
}

} // namespace

void install_sparse_type() {
  octave::type_info &types = octave::interpreter::the_interpreter()->get_type_info();
  const int id = types.register_type("sparse gpuArray", "gpuArray", new sparse_value());
  sparse_value::s_type_id = id;
  types.install_unary_op(octave_value::op_transpose, id, turn_sparse<false>);
  types.install_unary_op(octave_value::op_hermitian, id, turn_sparse<true>);
  types.install_unary_op(octave_value::op_uminus, id, sparse_unary<OCU_OP_uminus>);
  types.install_unary_op(octave_value::op_uplus, id, sparse_unary<OCU_OP_uplus>);
  types.install_unary_op(octave_value::op_not, id, sparse_unary<OCU_OP_not>);
}

int sparse_type_id() {
  return sparse_value::s_type_id;
}

const device_array *elements_of(const octave_value &value) {
  return is_gpu(value)          ? &as_gpu(value).elements()
         : is_gpu_sparse(value) ? &as_sparse(value).values()
                                : nullptr;
}

octave_value gathered(const octave_value &value) {
  return is_gpu(value)          ? as_gpu(value).host()
         : is_gpu_sparse(value) ? as_sparse(value).host()
                                : value;
}

octave_value sparse_to_device(const octave_value &value) {
  if (is_gpu_sparse(value))
    return value;
  for (const int64_t length : {value.rows(), value.columns(), value.nnz()})
    check(ocu_check_length(length));
  if (value.islogical())
    return upload_sparse<SparseBoolMatrix, boolNDArray>(value.sparse_bool_matrix_value());
  if (value.iscomplex())
    return upload_sparse<SparseComplexMatrix, ComplexNDArray>(value.sparse_complex_matrix_value());
  return upload_sparse<SparseMatrix, NDArray>(value.sparse_matrix_value());
}

octave_value host_sparse(int64_t rows, const octave_value &starts, const octave_value &indices,
                         const octave_value &values) {
  const int32NDArray first = starts.int32_array_value();
  const int32NDArray places = indices.int32_array_value();
  if (values.islogical())
    return assemble_on_host<SparseBoolMatrix>(rows, first, places, values.bool_array_value());
  if (values.iscomplex())
    return assemble_on_host<SparseComplexMatrix>(rows, first, places, values.complex_array_value());
  return assemble_on_host<SparseMatrix>(rows, first, places, values.array_value());
}

octave_value sparse_times_full(const octave_value &a, const octave_value &b) {
  if (a.issparse() == b.issparse() || !is_full_partner(a.issparse() ? b : a) ||
      a.columns() != b.rows() || a.numel() == 1 || b.numel() == 1)
    return {};
  if (a.issparse())
    return wrap(rows_times(rows_of(sparse_to_device(a)), to_device(b)));
  return wrap(
      rows_times(as_sparse(sparse_to_device(b)).matrix().by_columns, to_device(a).transpose())
          .transpose());
}

std::optional<octave_value_list> call_sparse(const std::string &name, const octave_value_list &args,
                                             int nargout) {
  bool has_sparse = false;
  for (int k = 0; k < args.length(); k++)
    has_sparse |= args(k).issparse();
  if (!has_sparse)
    return std::nullopt;
  const Cell results =
      call_script("sparse_operation", ovl(name, nargout, Cell(args)), 1)(0).cell_value();
  return results.isempty() ? std::nullopt : std::optional(octave_value_list(results));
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

INTERNAL_FUNCTION(sparse_parts) {
  require(args.length() == 1);
  const compressed &parts = as_sparse(args(0)).matrix().by_columns;
  return ovl(wrap(parts.starts.cast(OCU_DOUBLE)), wrap(parts.indices.cast(OCU_DOUBLE)),
             wrap(parts.values));
}

// A \ B for a triangular A with a full diagonal, or else [].
INTERNAL_FUNCTION(sparse_substitute) {
  require(args.length() == 2);
  sparse_matrix &a = as_sparse(args(0)).matrix();
  if (a.structure.empty())
    a.structure = call("triangular_form", args(0)).string_value();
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
