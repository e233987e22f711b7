#include "oct/value/narrowing.h"

#include "oct/value/sparse_value.h"

namespace ocu {

device_array complex_flag(const octave_value &value) {
  const device_array *elements = elements_of(value);
  if (!elements || !value.iscomplex())
    return {};
  if (is_gpu(value) && as_gpu(value).known_complexity())
    return as_gpu(value).known_complexity()->flag;
  return elements->reduce(OCU_REDUCE_Imaginary);
}

bool would_be_complex(const octave_value &value) {
  const device_array flag = complex_flag(value);
  return flag ? flag.read<bool>() : value.iscomplex();
}

device_array narrowed(const octave_value &value) {
  const device_array array = to_device(value);
  return value.iscomplex() && !would_be_complex(value) ? real_part(array) : array;
}

} // namespace ocu
