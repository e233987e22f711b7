// The library's arrays for C++: a counted handle, and calls that raise Octave errors.
#ifndef OCU_OCT_DEVICE_ARRAY_H
#define OCU_OCT_DEVICE_ARRAY_H

#include <initializer_list>
#include <utility>

#include <octave/octave-config.h>

#include <octave/dim-vector.h>

#include "graph/elementwise.h"
#include "graph/reduction.h"
#include "graph/view.h"
#include "ops/access.h"
#include "ops/selection.h"
#include "ops/subscripts.h"
#include "run/domain.h"

namespace ocu {

// Names the function that errors are reported for, while it lives.
class calling {
public:
  explicit calling(const char *function) : m_outer(std::exchange(name, function)) {}
  calling(const calling &) = delete;
  calling &operator=(const calling &) = delete;
  ~calling() { name = m_outer; }
  static const char *name;

private:
  const char *m_outer;
};

// An ocu_opaque_call, while it lives.
class opaque_call {
public:
  opaque_call() { ocu_opaque_call_begin(&m_call); }
  opaque_call(const opaque_call &) = delete;
  opaque_call &operator=(const opaque_call &) = delete;
  ~opaque_call() { ocu_opaque_call_end(&m_call); }

private:
  ocu_opaque_call m_call;
};

// For OCU_UNRECORDABLE. It is no error of Octave's, so no script can catch it.
struct unrecordable {};

[[noreturn]] void raise(ocu_status status);
inline void check(ocu_status status) {
  if (status != OCU_OK)
    raise(status);
}

ocu_shape shape_of(const dim_vector &dims);
dim_vector dims_of(const ocu_shape &shape);

class device_array {
public:
  device_array() = default;
  device_array(const device_array &other)
      : m_array(other.m_array ? ocu_array_retain(other.m_array) : nullptr) {}
  device_array(device_array &&other) noexcept : m_array(std::exchange(other.m_array, nullptr)) {}
  device_array &operator=(device_array other) noexcept {
    std::swap(m_array, other.m_array);
    return *this;
  }
  ~device_array() { ocu_array_release(m_array); }

  // Calls a library function whose last parameter receives an array.
  template <class Function, class... Arguments>
  static device_array from(Function function, Arguments... arguments) {
    device_array result;
    const opaque_call call;
    check(function(arguments..., result.slot()));
    result.submit();
    return result;
  }
  // For an array that the library has put in a slot.
  void submit() {
    if (m_array)
      check(ocu_array_submit(&m_array));
  }

  explicit operator bool() const { return m_array; }
  ocu_array *get() const { return m_array; }
  // For the library to fill or replace.
  ocu_array **slot() { return &m_array; }

  ocu_type type() const { return ocu_array_type(m_array); }
  const ocu_shape &shape() const { return *ocu_array_shape(m_array); }
  int64_t extent(int dim) const { return ocu_extent(&shape(), dim); }
  int64_t count() const { return ocu_array_count(m_array); }
  dim_vector dims() const { return dims_of(shape()); }
  bool is_vector() const { return shape().rank == 2 && (extent(0) == 1 || extent(1) == 1); }

  device_array cast(ocu_type type) const { return from(ocu_array_cast, m_array, type); }
  device_array reshape(const ocu_shape &to) const { return from(ocu_array_reshape, m_array, &to); }
  device_array reshape(const dim_vector &to) const { return reshape(shape_of(to)); }
  device_array column() const { return reshape(ocu_shape_matrix(count(), 1)); }
  device_array broadcast(const ocu_shape &to) const {
    return from(ocu_array_broadcast, m_array, &to);
  }
  device_array gather(const device_array &positions) const {
    return from(ocu_array_gather, m_array, positions.get());
  }
  device_array slice(int dim, ocu_range range) const;
  // Cut, or padded with zeros.
  device_array resize(const ocu_shape &to) const;
  device_array transpose() const;
  device_array reduce(ocu_reducer reducer, int dim = OCU_ALL_DIMS, double divisor = 1) const;

  // Waits for the device. The array must be a scalar.
  template <class T> T read() const {
    T value{};
    check(ocu_array_download(m_array, &value));
    return value;
  }

private:
  ocu_array *m_array = nullptr;
};

// For a result whose type is known. elementwise.h finds Octave's type instead.
device_array apply(ocu_op op, ocu_type type, std::initializer_list<device_array> operands);
device_array constant(double value);
device_array integer_constant(int64_t value);
device_array iota(const ocu_shape &shape);
// A + B * SCALE, for positions.
device_array advance(const device_array &a, const device_array &b, int64_t scale);
// The positions in an array of SHAPE that SUBSCRIPTS along DIM stand for, each in its own line.
device_array positions_along(const ocu_shape &shape, int dim, const device_array &subscripts);
// As ocu_array_largest_subscript.
int64_t largest_subscript(const device_array &x, int64_t enough = 0);
// As ocu_count_bins, in doubles.
device_array count_bins(const device_array &subscripts, int64_t bins);
// Positions as Octave's subscripts.
device_array from_one(const device_array &positions);
// SHAPE is the result's.
device_array join(const ocu_shape &shape, int dim, std::initializer_list<device_array> pieces);

} // namespace ocu

#endif
