#include "oct/value/gpu_value.h"

#include <algorithm>
#include <ostream>

#include <octave/interpreter.h>
#include <octave/ov-complex.h>
#include <octave/ov-cx-diag.h>
#include <octave/ov-cx-mat.h>
#include <octave/ov-flt-complex.h>
#include <octave/ov-flt-cx-diag.h>
#include <octave/ov-flt-cx-mat.h>
#include <octave/ov-typeinfo.h>

namespace ocu {

int gpu_value::s_type_id = -1;

void gpu_value::install_type() {
  octave::type_info &types = octave::interpreter::the_interpreter()->get_type_info();
  s_type_id = types.register_type("gpuArray", "gpuArray", octave_value(new gpu_value()));
}

void gpu_value::reset(device_array array) {
  array.submit();
  m_array = std::move(array);
  m_selection.reset();
  m_diagonal.reset();
  m_complexity.reset();
  ocu_array_mark_visible(m_array.get());
}

const device_array &gpu_value::expand() const {
  if (m_selection) {
    m_array = device_array::from(ocu_selection_list, m_selection.get());
    m_selection.reset();
    ocu_array_mark_visible(m_array.get());
    return m_array;
  }
  const ocu_shape column = ocu_shape_matrix(dims()(0), 1);
  const device_array is_on =
      apply(OCU_OP_eq, OCU_LOGICAL, {iota(column), iota(ocu_shape_matrix(1, dims()(1)))});
  m_array = apply(OCU_OP_merge, elements().type(), {is_on, elements().resize(column), constant(0)});
  return m_array;
}

device_array &gpu_value::changing_array() const {
  array();
  m_diagonal.reset();
  return m_array;
}

std::optional<diagonal> diagonal_of(const octave_value &value) {
  if (is_gpu(value) || !value.is_diag_matrix())
    return is_gpu(value) ? as_gpu(value).as_diagonal() : std::nullopt;
  const octave_value elements =
      value.dims().isvector() ? octave_value(value).index_op(ovl(1, 1)) : value.diag();
  return diagonal{to_device(elements).cast(type_of(value)), value.dims()};
}

device_array expanded_on_device(const octave_value &host_diagonal) {
  return gpu_value(*diagonal_of(host_diagonal)).array();
}

octave_value moved_to_device(const octave_value &value, bool is_operand) {
  if (is_gpu(value))
    return value;
  if (const std::optional<diagonal> matrix = diagonal_of(value); matrix && value.numel() > 1)
    return wrap(*matrix);
  return wrap_unnarrowed(to_device(value, is_operand));
}

octave_base_value *gpu_value::empty_clone() const {
  const ocu_shape empty = ocu_shape_matrix(0, 0);
  return new gpu_value(device_array::from(ocu_array_new, elements().type(), &empty));
}

bool gpu_value::is_true() const {
  const bool is_truth = numel() == 1 && islogical();
  if (numel() <= 1 && !is_truth)
    return host().is_true();
  const device_array truth = is_truth ? m_array : array().cast(OCU_LOGICAL).reduce(OCU_REDUCE_All);
  bool outcome = false;
  check(ocu_array_branch(truth.get(), &outcome));
  return outcome;
}

octave_value gpu_value::reshape(const dim_vector &to) const {
  if (to.safe_numel() != numel())
    error("reshape: can't reshape %s array to %s array", dims().str().c_str(), to.str().c_str());
  return wrap(array().reshape(to));
}

octave_value gpu_value::resize(const dim_vector &to, bool) const {
  if (m_diagonal && to.ndims() == 2 && to.numel() > 1)
    return wrap(diagonal{elements().resize(ocu_shape_matrix(std::min(to(0), to(1)), 1)), to});
  return wrap(array().resize(shape_of(to)));
}

octave_value gpu_value::squeeze() const {
  if (ndims() == 2)
    return self();
  const ocu_shape &shape = m_array.shape();
  int64_t extents[OCU_MAX_RANK];
  const int64_t *end = std::remove_copy(shape.extent, shape.extent + shape.rank, extents, 1);
  ocu_shape squeezed;
  check(ocu_shape_make(end - extents, extents, &squeezed));
  return wrap(m_array.reshape(squeezed));
}

octave_value gpu_value::full_value() const {
  return m_diagonal ? wrap(array()) : self();
}

void gpu_value::print(std::ostream &out, bool as_read_syntax) {
  host().print(out, as_read_syntax);
}

void gpu_value::print_raw(std::ostream &out, bool as_read_syntax) const {
  host().print_raw(out, as_read_syntax);
}

bool gpu_value::print_name_tag(std::ostream &out, const std::string &name) const {
  return sample_of(elements().type(), print_as_scalar()).print_name_tag(out, name);
}

void gpu_value::short_disp(std::ostream &out) const {
  out << dims().str() << ' ' << ocu_type_class(elements().type()) << " gpuArray";
}

std::string gpu_value::type_name() const {
  if (m_diagonal)
    return sample_of(elements().type(), false).diag().type_name();
  return m_array || m_selection ? sample_of(type(), numel() == 1).type_name() : "gpuArray";
}

octave_value gpu_value::host() const {
  const octave_value value = to_host(elements());
  return m_diagonal ? value.diag(dims()(0), dims()(1)) : value;
}

octave_value gpu_value::host_unnarrowed() const {
  octave_value value = host();
  if (!iscomplex() || value.iscomplex())
    return value;
  if (m_diagonal)
    return is_single_type() ? octave_value(new octave_float_complex_diag_matrix(
                                  value.float_complex_diag_matrix_value()))
                            : new octave_complex_diag_matrix(value.complex_diag_matrix_value());
  if (is_single_type())
    return numel() == 1 ? octave_value(new octave_float_complex(value.float_complex_value()))
                        : new octave_float_complex_matrix(value.float_complex_array_value());
  return numel() == 1 ? octave_value(new octave_complex(value.complex_value()))
                      : new octave_complex_matrix(value.complex_array_value());
}

} // namespace ocu
