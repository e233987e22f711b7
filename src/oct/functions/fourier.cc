// Fourier transforms.
#include "numerics/fourier.h"

#include <vector>

#include "array/view.h"
#include "oct/dispatch/dispatch.h"
#include "oct/functions/elementwise.h"

namespace ocu {

// Cuts X or pads it with zeros to LENGTHS, and transforms it along as many dimensions from FIRST.
static octave_value fourier(device_array x, int first, const std::vector<int64_t> &lengths,
                            bool is_inverse) {
  require(x.count() > 0);
  x = as_float(x);
  ocu_shape shape = x.shape();
  int dim = first;
  for (const int64_t length : lengths) {
    require(length > 0);
    shape = ocu_shape_with(&shape, dim++, length);
  }
  check(ocu_shape_check(&shape));
  x = x.resize(shape);
  return wrap(device_array::from(ocu_fourier, x.get(), first, dim, is_inverse));
}

static octave_value along_one(const octave_value_list &args, bool is_inverse) {
  const device_array x = array_argument(args, 0);
  require(args.length() <= 3);
  const int dim = dim_argument(args, 2, x);
  require(dim < x.shape().rank);
  const bool has_length = args.length() > 1 && !args(1).isempty();
  const int64_t length = has_length ? integer_argument(args(1)) : x.extent(dim);
  if (length == 1 && x.count() > 0) // Octave keeps the class here, an integer's too
    return wrap(x.slice(dim, {0, 1, 1}));
  return fourier(x, dim, {length}, is_inverse);
}

static octave_value along_two(const octave_value_list &args, bool is_inverse) {
  const device_array x = array_argument(args, 0);
  require(args.length() <= 3);
  std::vector<int64_t> lengths = {x.extent(0), x.extent(1)};
  for (int k = 1; k < args.length(); k++)
    lengths[k - 1] = integer_argument(args(k));
  return fourier(x, 0, lengths, is_inverse);
}

static octave_value along_all(const octave_value_list &args, bool is_inverse) {
  const device_array x = array_argument(args, 0);
  require(args.length() <= 2);
  const int64_t *extents = x.shape().extent;
  const std::vector<int64_t> lengths =
      args.length() == 2 ? integer_list(args, 1) : std::vector(extents, extents + x.shape().rank);
  require(static_cast<int>(lengths.size()) == x.shape().rank);
  return fourier(x, 0, lengths, is_inverse);
}

GPU_FUNCTION(fft) {
  return along_one(args, false);
}
GPU_FUNCTION(ifft) {
  return along_one(args, true);
}
GPU_FUNCTION(fft2) {
  return along_two(args, false);
}
GPU_FUNCTION(ifft2) {
  return along_two(args, true);
}
GPU_FUNCTION(fftn) {
  return along_all(args, false);
}
GPU_FUNCTION(ifftn) {
  return along_all(args, true);
}

} // namespace ocu
