#include "oct/value/sparse_value.h"

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/ov-typeinfo.h>

#include "ops/numerics/matrix.h"

namespace ocu {
namespace {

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
  sparse_value::s_type_id = types.register_type("sparse gpuArray", "gpuArray", new sparse_value());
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

} // namespace ocu
