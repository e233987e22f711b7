#include "oct/value/traced_value.h"

#include <cstring>

#include <octave/oct.h>

#include <octave/ov-typeinfo.h>

#include "oct/runtime/interpreter.h"

namespace ocu {
namespace {

class traced_value : public octave_base_value {
public:
  explicit traced_value(octave_value value = 0.0, int step = no_step)
      : value(std::move(value)), m_step(step),
        m_recording(trace::active() ? trace::active()->commands.number : 0) {}

  int step() const {
    return trace::active() && trace::active()->commands.number == m_recording ? m_step : no_step;
  }
  const octave_value &guarded() const {
    if (step() != no_step && !trace::active()->steps[m_step].is_guard) {
      trace::active()->steps[m_step].is_guard = true;
      trace::active()->steps[m_step].guarded_at = ocu_running_line();
    }
    return value;
  }
  void become(const octave_value &other) {
    value = untraced(other);
    m_step = step_of(other);
  }
  octave_value self() const { return {const_cast<traced_value *>(this), true}; }

  octave_base_value *clone() const override { return new traced_value(value, step()); }
  octave_base_value *empty_clone() const override { return value.empty_clone(); }
  int type_id() const override { return traced_type_id; }
  std::string type_name() const override { return value.type_name(); }
  std::string class_name() const override { return value.class_name(); }
  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  type_conv_info numeric_conversion_function() const override {
    return {[](const octave_base_value &own) {
              return static_cast<const traced_value &>(own).guarded().clone();
            },
            value.type_id()};
  }

#define OCU_OWN_RESULT(name, ...) decltype(std::declval<octave_base_value>().name(__VA_ARGS__))
#define OCU_ASK(name)                                                                              \
  OCU_OWN_RESULT(name) name() const override {                                                     \
    return value.get_rep().name();                                                                 \
  }
#define OCU_GUARD(name)                                                                            \
  OCU_OWN_RESULT(name) name() const override {                                                     \
    return guarded().get_rep().name();                                                             \
  }
#define OCU_GUARD_FORCED(name)                                                                     \
  OCU_OWN_RESULT(name, false) name(bool force) const override {                                    \
    return guarded().get_rep().name(force);                                                        \
  }
#define OCU_TRACE(name)                                                                            \
  octave_value name() const override {                                                             \
    return follow([](const octave_value &x) { return x.name(); });                                 \
  }
  // clang-format off
  OCU_ASK(dims) OCU_ASK(numel) OCU_ASK(byte_size) OCU_ASK(builtin_type) OCU_ASK(is_real_scalar)
  OCU_ASK(is_real_matrix) OCU_ASK(is_complex_scalar) OCU_ASK(is_complex_matrix)
  OCU_ASK(is_bool_scalar) OCU_ASK(is_bool_matrix) OCU_ASK(is_range) OCU_ASK(is_double_type)
  OCU_ASK(is_single_type) OCU_ASK(isfloat) OCU_ASK(is_int8_type) OCU_ASK(is_int16_type)
  OCU_ASK(is_int32_type) OCU_ASK(is_int64_type) OCU_ASK(is_uint8_type) OCU_ASK(is_uint16_type)
  OCU_ASK(is_uint32_type) OCU_ASK(is_uint64_type) OCU_ASK(islogical) OCU_ASK(isinteger)
  OCU_ASK(isreal) OCU_ASK(iscomplex) OCU_ASK(is_scalar_type) OCU_ASK(is_matrix_type)
  OCU_ASK(isnumeric) OCU_ASK(print_as_scalar)
  OCU_GUARD(int8_scalar_value) OCU_GUARD(int16_scalar_value) OCU_GUARD(int32_scalar_value)
  OCU_GUARD(int64_scalar_value) OCU_GUARD(uint8_scalar_value) OCU_GUARD(uint16_scalar_value)
  OCU_GUARD(uint32_scalar_value) OCU_GUARD(uint64_scalar_value) OCU_GUARD(int8_array_value)
  OCU_GUARD(int16_array_value) OCU_GUARD(int32_array_value) OCU_GUARD(int64_array_value)
  OCU_GUARD(uint8_array_value) OCU_GUARD(uint16_array_value) OCU_GUARD(uint32_array_value)
  OCU_GUARD(uint64_array_value) OCU_GUARD(range_value) OCU_GUARD(nnz)
  OCU_GUARD(nzmax) OCU_GUARD(matrix_type) OCU_GUARD(mex_get_data)
  OCU_GUARD_FORCED(double_value) OCU_GUARD_FORCED(float_value) OCU_GUARD_FORCED(matrix_value)
  OCU_GUARD_FORCED(float_matrix_value) OCU_GUARD_FORCED(array_value)
  OCU_GUARD_FORCED(float_array_value) OCU_GUARD_FORCED(complex_value)
  OCU_GUARD_FORCED(float_complex_value) OCU_GUARD_FORCED(complex_matrix_value)
  OCU_GUARD_FORCED(float_complex_matrix_value) OCU_GUARD_FORCED(complex_array_value)
  OCU_GUARD_FORCED(float_complex_array_value) OCU_GUARD_FORCED(bool_value)
  OCU_GUARD_FORCED(bool_matrix_value) OCU_GUARD_FORCED(bool_array_value)
  OCU_GUARD_FORCED(char_matrix_value) OCU_GUARD_FORCED(char_array_value)
  OCU_GUARD_FORCED(sparse_matrix_value) OCU_GUARD_FORCED(sparse_complex_matrix_value)
  OCU_GUARD_FORCED(sparse_bool_matrix_value) OCU_GUARD_FORCED(diag_matrix_value)
  OCU_GUARD_FORCED(float_diag_matrix_value) OCU_GUARD_FORCED(complex_diag_matrix_value)
  OCU_GUARD_FORCED(float_complex_diag_matrix_value) OCU_GUARD_FORCED(index_vector)
  OCU_GUARD_FORCED(string_value)
  OCU_TRACE(as_double) OCU_TRACE(as_single) OCU_TRACE(as_int8) OCU_TRACE(as_int16)
  OCU_TRACE(as_int32) OCU_TRACE(as_int64) OCU_TRACE(as_uint8) OCU_TRACE(as_uint16)
  OCU_TRACE(as_uint32) OCU_TRACE(as_uint64) OCU_TRACE(squeeze) OCU_TRACE(full_value)

  bool is_true() const override {
    return follow([](const octave_value &x) { return x.is_true(); }).bool_value();
  }
  // clang-format on
  octave_value map(unary_mapper_t mapper) const override {
    return follow([mapper](const octave_value &x) { return x.map(mapper); });
  }
  octave_value all(int dim) const override {
    return follow([dim](const octave_value &x) { return x.all(dim); });
  }
  octave_value any(int dim) const override {
    return follow([dim](const octave_value &x) { return x.any(dim); });
  }
  octave_value reshape(const dim_vector &to) const override {
    return follow([to](const octave_value &x) { return x.reshape(to); });
  }
  octave_value permute(const Array<int> &order, bool is_inverse) const override {
    return follow([=](const octave_value &x) { return x.permute(order, is_inverse); });
  }
  octave_value resize(const dim_vector &to, bool fills) const override {
    return follow([=](const octave_value &x) { return x.resize(to, fills); });
  }

  using index_list = std::list<octave_value_list>;
  octave_value do_index_op(const octave_value_list &idx, bool may_resize) override {
    return trace_operation(ovl(self()).append(idx), [may_resize](const octave_value_list &args) {
      return octave_value(args(0)).index_op(args.slice(1, args.length() - 1), may_resize);
    });
  }
  octave_value subsref(const std::string &type, const index_list &idx) override {
    return type[0] == '(' ? do_index_op(idx.front(), false).next_subsref(type, idx)
                          : octave_value(guarded()).subsref(type, idx);
  }
  octave_value_list subsref(const std::string &type, const index_list &idx, int) override {
    return subsref(type, idx);
  }
  octave_value subsasgn(const std::string &type, const index_list &idx,
                        const octave_value &rhs) override {
    if (type != "(" || rhs.isobject())
      return octave_value(guarded()).assign(octave_value::op_asn_eq, type, idx, rhs);
    return trace_operation(ovl(self(), rhs).append(idx.front()), [](const octave_value_list &args) {
      return octave_value(args(0)).assign(octave_value::op_asn_eq, "(",
                                          {args.slice(2, args.length() - 2)}, args(1));
    });
  }

  octave_value diag(octave_idx_type k) const override {
    return guarded().diag(k);
  }
  octave_value diag(octave_idx_type m, octave_idx_type n) const override {
    return guarded().diag(m, n);
  }
  octave_value sort(octave_idx_type dim, sortmode mode) const override {
    return guarded().sort(dim, mode);
  }
  octave_value sort(Array<octave_idx_type> &order, octave_idx_type dim,
                    sortmode mode) const override {
    return guarded().sort(order, dim, mode);
  }
  sortmode issorted(sortmode mode) const override {
    return guarded().issorted(mode);
  }
  Array<octave_idx_type> sort_rows_idx(sortmode mode) const override {
    return guarded().sort_rows_idx(mode);
  }
  sortmode is_sorted_rows(sortmode mode) const override {
    return guarded().is_sorted_rows(mode);
  }
  MatrixType matrix_type(const MatrixType &type) const override {
    return guarded().matrix_type(type);
  }
  octave_value fast_elem_extract(octave_idx_type k) const override {
    return guarded().fast_elem_extract(k);
  }
  int write(octave::stream &out, int block, oct_data_conv::data_type type, int skip,
            octave::mach_info::float_format format) const override {
    return guarded().write(out, block, type, skip, format);
  }
  octave_value convert_to_str_internal(bool pads, bool force, char type) const override {
    return guarded().convert_to_str_internal(pads, force, type);
  }
  mxArray *as_mxArray(bool is_interleaved) const override {
    return guarded().get_rep().as_mxArray(is_interleaved);
  }
  void print(std::ostream &out, bool as_read_syntax) override {
    octave_value(guarded()).print(out, as_read_syntax);
  }
  void print_raw(std::ostream &out, bool as_read_syntax) const override {
    guarded().print_raw(out, as_read_syntax);
  }
  bool print_name_tag(std::ostream &out, const std::string &name) const override {
    return value.print_name_tag(out, name);
  }
  bool save_ascii(std::ostream &out) override {
    return value.save_ascii(out);
  }
  bool save_binary(std::ostream &out, bool as_floats) override {
    return value.save_binary(out, as_floats);
  }
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override {
    return value.save_hdf5(location, name, as_floats);
  }

  octave_value value;

private:
  template <class Function> octave_value follow(Function function) const {
    return trace_operation(ovl(self()), [function](const octave_value_list &args) {
      return octave_value(function(args(0)));
    });
  }

  int m_step;
  uint64_t m_recording;
};

const traced_value &as_traced(const octave_value &value) {
  return static_cast<const traced_value &>(value.get_rep());
}

octave_value lent(const octave_base_value &value) {
  return {const_cast<octave_base_value *>(&value), true};
}

template <int op>
octave_value traced_binary(const octave_base_value &a, const octave_base_value &b) {
  return trace_operation(ovl(lent(a), lent(b)), [](const octave_value_list &args) {
    return octave::binary_op(static_cast<octave_value::binary_op>(op), args(0), args(1));
  });
}

template <octave_value::unary_op op> octave_value traced_unary(const octave_base_value &a) {
  return trace_operation(
      ovl(lent(a)), [](const octave_value_list &args) { return octave::unary_op(op, args(0)); });
}

template <int op> void traced_increment(octave_base_value &a) {
  static_cast<traced_value &>(a).become(traced_binary<op>(a, octave_value(1.0).get_rep()));
}

template <int... op>
void install_traced_binaries(int left, int right, std::integer_sequence<int, op...>) {
  (interpreter().get_type_info().install_binary_op(static_cast<octave_value::binary_op>(op), left,
                                                   right, traced_binary<op>),
   ...);
}

template <octave_value::unary_op... op> void install_traced_unaries() {
  (interpreter().get_type_info().install_unary_op(op, traced_type_id, traced_unary<op>), ...);
}

void guard_all(const octave_value_list &args) {
  for (int k = 0; k < args.length(); k++)
    if (is_traced(args(k)))
      as_traced(args(k)).guarded();
}

size_t element_bytes(const octave_value &value) {
  return value.is_char_matrix() ? 1 : ocu_type_bytes(static_cast<ocu_type>(value.builtin_type()));
}

} // namespace

void install_traced_type() {
  traced_type_id = interpreter().get_type_info().register_type("traced matrix", "double",
                                                               octave_value(new traced_value()));
}

void install_traced_operators(const std::vector<int> &host_types) {
  using ov = octave_value;
  constexpr auto operators = std::make_integer_sequence<int, ov::op_struct_ref>();
  for (const int other : host_types) {
    install_traced_binaries(traced_type_id, other, operators);
    if (other != traced_type_id)
      install_traced_binaries(other, traced_type_id, operators);
  }
  install_traced_unaries<ov::op_not, ov::op_uplus, ov::op_uminus, ov::op_transpose,
                         ov::op_hermitian>();
  octave::type_info &types = interpreter().get_type_info();
  types.install_non_const_unary_op(ov::op_incr, traced_type_id, traced_increment<ov::op_add>);
  types.install_non_const_unary_op(ov::op_decr, traced_type_id, traced_increment<ov::op_sub>);
}

bool is_traceable(const octave_value &value) {
  return value.is_defined() && value.builtin_type() <= btyp_bool && !value.issparse() &&
         !value.is_diag_matrix() && !value.is_perm_matrix() && !value.isempty();
}

octave_value traced(const octave_value &value, int step) {
  return {new traced_value(value, step)};
}

octave_value untraced(const octave_value &value) {
  return is_traced(value) ? as_traced(value).value : value;
}

int step_of(const octave_value &value) {
  return is_traced(value) ? as_traced(value).step() : no_step;
}

octave_value trace_operation(const octave_value_list &args, const host_operation &operation) {
  octave_value_list operands = args;
  std::vector<std::pair<int, int>> changing; // each operand's place and step
  bool is_on_host = true;
  for (int k = 0; k < args.length(); k++) {
    operands(k) = untraced(args(k));
    is_on_host &= !args(k).isobject() && !args(k).iscell() && !args(k).isstruct() &&
                  !args(k).is_function_handle();
    if (step_of(args(k)) != no_step)
      changing.emplace_back(k, step_of(args(k)));
  }
  octave_value result;
  try {
    result = operation(operands);
  } catch (const octave::execution_exception &) {
    guard_all(args); // the function may catch it
    throw;
  }
  if (!trace::active() || !is_on_host || !is_traceable(result)) {
    guard_all(args);
    return result;
  }
  if (changing.empty())
    return result.numel() > 1 ? traced(result, no_step) : result;
  auto compute = [operation, changing, operands](const host_values &values) mutable {
    for (const auto &[place, step] : changing)
      operands(place) = values[step];
    return operation(operands);
  };
  return traced(result, trace::active()->add_step({compute, result}));
}

bool traces_subscripts(const octave_value &value, int64_t length) {
  if (step_of(value) == no_step || value.islogical() || value.iscomplex())
    return false;
  const auto fits = [length](const octave_value_list &args) {
    const NDArray numbers = args(0).array_value();
    return octave_value(
        std::all_of(numbers.data(), numbers.data() + numbers.numel(), [&](double x) {
          return x >= 1 && x <= static_cast<double>(length) && x == std::floor(x);
        }));
  };
  return trace_operation(ovl(value), fits).bool_value();
}

device_array upload_traced(const octave_value &value,
                           const std::function<device_array(const octave_value &)> &send) {
  const octave_value plain = untraced(value);
  const int step = step_of(value);
  if (step == no_step)
    return send(plain);
  if (plain.numel() == 1) {
    const auto fill = [step](const host_values &values, uint64_t, void *bytes) {
      std::memcpy(bytes, values[step].full_value().get_rep().mex_get_data(),
                  element_bytes(values[step]));
    };
    return changing_scalar(static_cast<ocu_type>(plain.builtin_type()),
                           plain.full_value().get_rep().mex_get_data(), fill);
  }
  for (const trace::upload &earlier : trace::active()->uploads)
    if (earlier.step == step)
      return trace::active()->held[earlier.held];
  // Each replay sends it before it starts, as one more argument.
  const ocu_recorder_state recorder = std::exchange(ocu_recorder, {});
  octave::unwind_action resume([&] { ocu_recorder = recorder; });
  device_array array = send(plain.full_value());
  resume.run();
  const int slot = ocu_record_argument(ocu_array_buffer(array.get()), array.type());
  if (trace::active()) {
    trace::active()->uploads.push_back({step, slot, trace::active()->held.size()});
    trace::active()->held.push_back(array);
  }
  return array;
}

// Asking for the dimensions allocates them.
static bool has_same_size(const octave_value &a, const octave_value &b) {
  return (a.is_scalar_type() && b.is_scalar_type()) || a.dims() == b.dims();
}

bool has_same_class_and_size(const octave_value &a, const octave_value &b) {
  return a.builtin_type() == b.builtin_type() && has_same_size(a, b);
}

bool has_same_bits(const octave_value &a, const octave_value &b) {
  if (a.is_copy_of(b))
    return true;
  if (a.type_id() != b.type_id() || a.builtin_type() > btyp_char || a.issparse() ||
      !has_same_size(a, b))
    return false;
  return a.isempty() || std::memcmp(a.full_value().get_rep().mex_get_data(),
                                    b.full_value().get_rep().mex_get_data(),
                                    static_cast<size_t>(a.numel()) * element_bytes(a)) == 0;
}

} // namespace ocu
