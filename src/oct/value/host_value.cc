#include "oct/value/host_value.h"

#include <cmath>
#include <cstring>
#include <memory>

#include <octave/Cell.h>
#include <octave/oct-map.h>

#include "device/host_pool.h"
#include "oct/value/gpu_value.h"
#include "oct/value/sparse_value.h"

namespace ocu {

// Calls VISIT with an empty host array of TYPE, which only carries the C++ type.
template <class Visitor> static auto with_host_type(ocu_type type, Visitor visit) {
  switch (type) {
  case OCU_SINGLE: return visit(FloatNDArray());
  case OCU_COMPLEX_DOUBLE: return visit(ComplexNDArray());
  case OCU_COMPLEX_SINGLE: return visit(FloatComplexNDArray());
  case OCU_INT8: return visit(int8NDArray());
  case OCU_INT16: return visit(int16NDArray());
  case OCU_INT32: return visit(int32NDArray());
  case OCU_INT64: return visit(int64NDArray());
  case OCU_UINT8: return visit(uint8NDArray());
  case OCU_UINT16: return visit(uint16NDArray());
  case OCU_UINT32: return visit(uint32NDArray());
  case OCU_UINT64: return visit(uint64NDArray());
  case OCU_LOGICAL: return visit(boolNDArray());
  default: return visit(NDArray());
  }
}

bool is_array(const octave_value &value) {
  return is_gpu(value) || ((value.isnumeric() || value.islogical()) && !value.issparse() &&
                           value.builtin_type() != btyp_unknown);
}

ocu_type type_of(const octave_value &value) {
  if (is_gpu(value))
    return as_gpu(value).elements().type();
  static_assert(int(btyp_double) == OCU_DOUBLE && int(btyp_float_complex) == OCU_COMPLEX_SINGLE &&
                    int(btyp_int8) == OCU_INT8 && int(btyp_bool) == OCU_LOGICAL,
                "our types are numbered as Octave's");
  return value.is_char_matrix() ? OCU_DOUBLE : static_cast<ocu_type>(value.builtin_type());
}

device_array arithmetic_sequence(ocu_type type, double first, double step, double last,
                                 int64_t count) {
  const device_array steps =
      apply(OCU_OP_times, type, {iota(ocu_shape_matrix(1, count)), constant(step)});
  return apply(step > 0 ? OCU_OP_min : OCU_OP_max, type,
               {apply(OCU_OP_plus, type, {constant(first), steps}), constant(last)});
}

// A short range costs less to send than a kernel of its own does to compile.
static bool is_long_range(const octave_value &value) {
  if (!value.is_range() || !value.is_double_type() || value.numel() < (1 << 16))
    return false;
  const double base = value.range_value().base();
  return base != 0 || !std::signbit(base);
}

// A loop's padding, as in [zeros(1, n); x], then costs no transfer.
static bool is_small_and_uniform(const void *host, size_t count, size_t element_bytes) {
  constexpr size_t small_bytes = 64 << 10;
  return count > 0 && count <= small_bytes / element_bytes &&
         std::memcmp(host, static_cast<const char *>(host) + element_bytes,
                     (count - 1) * element_bytes) == 0;
}

device_array to_device(const octave_value &value, bool is_operand) {
  if (is_gpu(value))
    return array_of(value);
  if (value.is_real_scalar() && value.is_double_type())
    return constant(value.double_value());
  if (is_long_range(value)) {
    const auto range = value.range_value();
    return arithmetic_sequence(OCU_DOUBLE, range.base(), range.increment(), range.final_value(),
                               range.numel());
  }
  const ocu_type type = type_of(value);
  const ocu_shape shape = shape_of(value.dims());
  const octave_value numbers =
      value.is_char_matrix() ? octave_value(value.array_value(true)) : value;
  return with_host_type(type, [&](auto model) {
    const auto host = octave_value_extract<decltype(model)>(numbers);
    const bool is_constant =
        is_operand && is_small_and_uniform(host.data(), host.numel(), sizeof *host.data());
    return device_array::from(is_constant ? ocu_array_constant : ocu_array_upload, type, &shape,
                              host.data());
  });
}

octave_value new_host(ocu_type type, const dim_vector &dims,
                      const std::function<void(void *)> &fill) {
  return with_host_type(type, [&](auto model) {
    using element = typename decltype(model)::element_type;
    element *data = std::allocator<element>().allocate(dims.safe_numel());
    const Array<element> host(data, dims);
    fill(data);
    return octave_value(decltype(model)(host));
  });
}

#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
namespace {
class pooled_memory : public std::pmr::memory_resource {
  void *do_allocate(size_t bytes, size_t) override {
    void *memory = ocu_host_pool_take(bytes);
    return memory ? memory : throw std::bad_alloc();
  }
  void do_deallocate(void *memory, size_t bytes, size_t) override {
    ocu_host_pool_give_back(memory, bytes);
  }
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};
} // namespace

static octave_value to_pooled_host(const device_array &array) {
  static auto *const memory = new pooled_memory; // never destroyed, since arrays may outlast it
  return with_host_type(array.type(), [&](auto model) {
    using element = typename decltype(model)::element_type;
    std::pmr::polymorphic_allocator<element> allocator(memory);
    element *data = allocator.allocate(array.count());
    const Array<element> host(data, array.dims(), allocator);
    check(ocu_array_download(array.get(), data));
    return octave_value(decltype(model)(host));
  });
}
#endif

octave_value to_host(const device_array &array) {
#ifdef OCTAVE_HAVE_STD_PMR_POLYMORPHIC_ALLOCATOR
  if (ocu_host_pool_suits(ocu_array_bytes(array.get())))
    return to_pooled_host(array);
#endif
  return new_host(array.type(), array.dims(),
                  [&](void *data) { check(ocu_array_download(array.get(), data)); });
}

octave_value sample_of(ocu_type type, bool is_scalar) {
  return with_host_type(type, [&](auto model) {
    using element = typename decltype(model)::element_type;
    element one(1);
    if constexpr (std::is_same_v<element, Complex> || std::is_same_v<element, FloatComplex>)
      one.imag(2);
    return octave_value(decltype(model)(dim_vector(1, is_scalar ? 1 : 2), one));
  });
}

using converter = std::function<octave_value(const octave_value &)>;

static bool replace_in(Cell &cell, const converter &convert, value_test is_wanted) {
  bool has_changed = false;
  const Cell original = cell;
  for (octave_idx_type i = 0; i < original.numel(); i++) {
    const octave_value item = replace_nested(original(i), convert, is_wanted);
    if (!item.is_copy_of(original(i))) {
      cell(i) = item;
      has_changed = true;
    }
  }
  return has_changed;
}

octave_value replace_nested(const octave_value &value, const converter &convert,
                            value_test is_wanted) {
  if (is_gpu(value) || is_gpu_sparse(value) || (is_wanted && is_wanted(value)))
    return convert(value);
  if (value.iscell()) {
    Cell cell = value.cell_value();
    return replace_in(cell, convert, is_wanted) ? octave_value(cell) : value;
  }
  if (!value.isstruct())
    return value;
  octave_map map = value.map_value();
  bool has_changed = false;
  for (octave_idx_type field = 0; field < map.nfields(); field++)
    has_changed |= replace_in(map.contents(field), convert, is_wanted);
  return has_changed ? octave_value(map) : value;
}

octave_value as_on_host(const octave_value &value) {
  const bool stays_complex =
      is_gpu(value) && as_gpu(value).known_complexity() && !as_gpu(value).known_complexity()->flag;
  return stays_complex ? as_gpu(value).host_unnarrowed() : gathered(value);
}

octave_value gather_nested(const octave_value &value) {
  return replace_nested(value, as_on_host);
}

} // namespace ocu
