// The gpuArray value type. Its members that index it or call functions are in value_methods.cc.
#ifndef OCU_OCT_GPU_VALUE_H
#define OCU_OCT_GPU_VALUE_H

#include <memory>
#include <optional>

#include "oct/value/host_value.h"

#include <octave/ov-base.h>
#include <octave/ovl.h>

namespace ocu {

// A diagonal matrix, which Octave keeps apart from full ones. The elements are a column.
struct diagonal {
  device_array elements;
  dim_vector dims;
};

// Whether Octave would hold a complex value as complex; it narrows most that have no imaginary
// part. The flag is a logical scalar, or empty for a certain yes.
struct complexity {
  device_array flag;
};

class gpu_value : public octave_base_value {
public:
  gpu_value() = default; // only the type table's prototype has no array
  explicit gpu_value(device_array array, std::optional<complexity> known = {}) {
    reset(std::move(array));
    m_complexity = std::move(known);
  }
  explicit gpu_value(diagonal matrix) : m_diagonal(std::move(matrix)) {
    ocu_array_mark_visible(m_diagonal->elements.get());
  }
  // Takes over the reference. It is listed when its size or its elements are first asked for.
  explicit gpu_value(ocu_selection *picked) : m_selection(picked, ocu_selection_release) {}
  gpu_value(const gpu_value &other) = default;

  static void install_type();
  static int static_type_id() { return s_type_id; }
  // A diagonal matrix is expanded at the first call, and a selection is listed.
  const device_array &array() const { return m_array ? m_array : expand(); }
  // For a caller that may change it, so the value is then an ordinary full one.
  device_array &changing_array() const;
  const device_array &elements() const { return m_diagonal ? m_diagonal->elements : array(); }
  ocu_type type() const {
    return m_selection ? ocu_selection_type(m_selection.get()) : elements().type();
  }
  ocu_selection *as_selection() const { return m_selection.get(); }
  const std::optional<diagonal> &as_diagonal() const { return m_diagonal; }
  // Nothing if the elements decide.
  const std::optional<complexity> &known_complexity() const { return m_complexity; }
  void reset(device_array array);
  octave_value host() const;
  // The same, but complex wherever the type is.
  octave_value host_unnarrowed() const;

  octave_base_value *clone() const override { return new gpu_value(*this); }
  octave_base_value *empty_clone() const override;
  int type_id() const override { return s_type_id; }
  std::string class_name() const override { return "gpuArray"; }

  dim_vector dims() const override { return m_diagonal ? m_diagonal->dims : array().dims(); }
  octave_idx_type numel() const override {
    return m_diagonal ? m_diagonal->dims.numel() : array().count();
  }
  std::size_t byte_size() const override { return ocu_array_bytes(elements().get()); }

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool isobject() const override { return true; } // so that brackets and colons find our methods
  bool is_scalar_type() const override { return numel() == 1; }
  bool is_matrix_type() const override { return numel() != 1; }
  bool is_diag_matrix() const override { return m_diagonal.has_value(); }
  bool isnumeric() const override { return !islogical(); }
  bool islogical() const override { return is(OCU_LOGICAL); }
  bool isfloat() const override { return ocu_is_float(type()); }
  bool isinteger() const override { return ocu_is_integer(type()); }
  bool iscomplex() const override { return ocu_is_complex(type()); }
  bool isreal() const override { return !iscomplex(); }
  bool is_double_type() const override { return is(OCU_DOUBLE); }
  bool is_single_type() const override { return is(OCU_SINGLE); }
  bool is_int8_type() const override { return is(OCU_INT8); }
  bool is_int16_type() const override { return is(OCU_INT16); }
  bool is_int32_type() const override { return is(OCU_INT32); }
  bool is_int64_type() const override { return is(OCU_INT64); }
  bool is_uint8_type() const override { return is(OCU_UINT8); }
  bool is_uint16_type() const override { return is(OCU_UINT16); }
  bool is_uint32_type() const override { return is(OCU_UINT32); }
  bool is_uint64_type() const override { return is(OCU_UINT64); }
  bool is_true() const override;

  using index_list = std::list<octave_value_list>;
  octave_value subsref(const std::string &type, const index_list &idx) override;
  octave_value_list subsref(const std::string &type, const index_list &idx, int) override {
    return subsref(type, idx);
  }
  octave_value do_index_op(const octave_value_list &idx, bool resize_ok) override;
  octave_value subsasgn(const std::string &type, const index_list &idx,
                        const octave_value &rhs) override;
  octave::idx_vector index_vector(bool require_integers) const override {
    return host().index_vector(require_integers);
  }

  // What Octave's own functions ask of any value.
  octave_value map(unary_mapper_t mapper) const override;
  octave_value all(int dim) const override;
  octave_value any(int dim) const override;
  octave_value reshape(const dim_vector &to) const override;
  octave_value resize(const dim_vector &to, bool) const override;
  octave_value squeeze() const override;
  octave_value full_value() const override;

  // For compiled functions that have no method. All but a scalar is a trip to the host.
#define OCU_CONVERSION(type, name)                                                                 \
  type name() const override {                                                                     \
    return converted().name();                                                                     \
  }
#define OCU_FORCED_CONVERSION(type, name)                                                          \
  type name(bool force) const override {                                                           \
    return converted().name(force);                                                                \
  }
  // clang-format off
  OCU_FORCED_CONVERSION(double, double_value)
  OCU_FORCED_CONVERSION(double, scalar_value)
  OCU_FORCED_CONVERSION(float, float_value)
  OCU_FORCED_CONVERSION(float, float_scalar_value)
  OCU_FORCED_CONVERSION(bool, bool_value)
  OCU_FORCED_CONVERSION(Complex, complex_value)
  OCU_FORCED_CONVERSION(FloatComplex, float_complex_value)
  OCU_FORCED_CONVERSION(Matrix, matrix_value)
  OCU_FORCED_CONVERSION(FloatMatrix, float_matrix_value)
  OCU_FORCED_CONVERSION(ComplexMatrix, complex_matrix_value)
  OCU_FORCED_CONVERSION(FloatComplexMatrix, float_complex_matrix_value)
  OCU_FORCED_CONVERSION(NDArray, array_value)
  OCU_FORCED_CONVERSION(FloatNDArray, float_array_value)
  OCU_FORCED_CONVERSION(ComplexNDArray, complex_array_value)
  OCU_FORCED_CONVERSION(FloatComplexNDArray, float_complex_array_value)
  OCU_FORCED_CONVERSION(boolNDArray, bool_array_value)
  OCU_FORCED_CONVERSION(DiagMatrix, diag_matrix_value)
  OCU_FORCED_CONVERSION(FloatDiagMatrix, float_diag_matrix_value)
  OCU_FORCED_CONVERSION(ComplexDiagMatrix, complex_diag_matrix_value)
  OCU_FORCED_CONVERSION(FloatComplexDiagMatrix, float_complex_diag_matrix_value)
  OCU_CONVERSION(int8NDArray, int8_array_value)
  OCU_CONVERSION(int16NDArray, int16_array_value)
  OCU_CONVERSION(int32NDArray, int32_array_value)
  OCU_CONVERSION(int64NDArray, int64_array_value)
  OCU_CONVERSION(uint8NDArray, uint8_array_value)
  OCU_CONVERSION(uint16NDArray, uint16_array_value)
  OCU_CONVERSION(uint32NDArray, uint32_array_value)
  OCU_CONVERSION(uint64NDArray, uint64_array_value)

  void print(std::ostream &out, bool as_read_syntax) override;
  // clang-format on
  void print_raw(std::ostream &out, bool as_read_syntax) const override;
  bool print_name_tag(std::ostream &out, const std::string &name) const override;
  bool print_as_scalar() const override {
    return numel() <= 1;
  }
  void short_disp(std::ostream &out) const override;

  // A gpuArray that save's wrapper cannot reach, as in what saveobj makes, is saved as a host
  // array.
  std::string type_name() const override;
  bool save_ascii(std::ostream &out) override {
    return host_unnarrowed().save_ascii(out);
  }
  bool save_binary(std::ostream &out, bool as_floats) override {
    return host_unnarrowed().save_binary(out, as_floats);
  }
  bool save_hdf5(octave_hdf5_id location, const char *name, bool as_floats) override {
    return host_unnarrowed().save_hdf5(location, name, as_floats);
  }

private:
  bool is(ocu_type real_type) const {
    return ocu_real_type(type()) == real_type;
  }
  octave_value self() const {
    return {const_cast<gpu_value *>(this), true};
  }
  octave_value converted() const;
  const device_array &expand() const;

  static int s_type_id;
  mutable device_array m_array;
  mutable std::shared_ptr<ocu_selection> m_selection;
  mutable std::optional<diagonal> m_diagonal;
  mutable std::optional<complexity> m_complexity;
};

inline bool is_gpu(const octave_value &value) {
  return value.type_id() == gpu_value::static_type_id();
}
inline bool has_gpu(const octave_value_list &args) {
  for (int k = 0; k < args.length(); k++)
    if (is_gpu(args(k)))
      return true;
  return false;
}
inline const gpu_value &as_gpu(const octave_value &value) {
  return static_cast<const gpu_value &>(value.get_rep());
}
inline const device_array &array_of(const octave_value &value) {
  return as_gpu(value).array();
}
// Whether VALUE is a gpuArray, or a full numeric or logical host array.
inline bool is_array(const octave_value &value) {
  return is_gpu(value) || ((value.isnumeric() || value.islogical()) && !value.issparse() &&
                           value.builtin_type() != btyp_unknown);
}
// For a value that is_array, or is text.
inline ocu_type type_of(const octave_value &value) {
  return is_gpu(value) ? as_gpu(value).type() : host_type_of(value);
}
// Sends only the diagonal.
device_array expanded_on_device(const octave_value &host_diagonal);
inline device_array to_device(const octave_value &value, bool is_operand = true) {
  if (is_gpu(value))
    return array_of(value);
  return value.is_diag_matrix() && value.numel() > 1 ? expanded_on_device(value)
                                                     : upload(value, is_operand);
}
inline octave_value wrap(device_array array) {
  return {new gpu_value(std::move(array))};
}
inline octave_value wrap(diagonal matrix) {
  return {new gpu_value(std::move(matrix))};
}
// As complex () leaves a value.
inline octave_value wrap_unnarrowed(device_array array) {
  return {new gpu_value(std::move(array), complexity{})};
}

// Of a diagonal matrix on the device or the host.
std::optional<diagonal> diagonal_of(const octave_value &value);
// A value that is_array, as a gpuArray of the same kind.
octave_value moved_to_device(const octave_value &value, bool is_operand = true);

} // namespace ocu

#endif
