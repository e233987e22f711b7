// Fourier transforms.
#include "ops/numerics/fourier.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "graph/view.h"
#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/value/narrowing.h"

namespace ocu {

// Whether Octave's transform of X's size comes back exactly real from the other direction's of real
// data, as FFTW's shortest ones do. Larger arrays are not worth the passes that this leads to.
static bool comes_back_real(const device_array &x, int first, int end, bool is_inverse) {
  enum { LONGEST = 128, MOST_ELEMENTS = 1 << 16, MOST_KNOWN = 256 };
  static std::map<std::vector<int64_t>, bool> known;
  const int64_t *extents = x.shape().extent;
  if (x.count() > MOST_ELEMENTS || *std::max_element(extents + first, extents + end) > LONGEST)
    return false;
  std::vector<int64_t> key = {x.type(), first, end, is_inverse};
  key.insert(key.end(), extents, extents + x.shape().rank);
  if (const auto found = known.find(key); found != known.end())
    return found->second;
  NDArray noise(x.dims());
  for (octave_idx_type i = 0; i < noise.numel(); i++)
    noise(i) = std::sin(static_cast<double>(i * i + 1));
  octave_value y = call_host(ocu_type_class(x.type()), ovl(noise), 1)(0);
  const std::string name = end - first == 1 ? "fft" : end == 2 ? "fft2" : "fftn";
  for (const bool goes_back : {!is_inverse, is_inverse})
    y = call_host((goes_back ? "i" : "") + name,
                  name == "fft" ? ovl(y, Matrix(), first + 1) : ovl(y), 1)(0);
  if (known.size() == MOST_KNOWN)
    known.clear();
  return known[key] = y.isreal();
}

// Z without its imaginary part if that is only the rounding of transforms from FIRST up to END.
static device_array without_rounding(const device_array &z, int first, int end) {
  enum { ULPS = 8 };
  device_array peaks = z;
  for (int dim = first; dim < end; dim++)
    peaks = peaks.reduce(OCU_REDUCE_Peak, dim);
  const device_array limit =
      elementwise(OCU_OP_times, {elementwise(OCU_OP_eps, {peaks}), constant(ULPS)});
  const device_array is_rounding =
      elementwise(OCU_OP_le, {elementwise(OCU_OP_abs, {elementwise(OCU_OP_imag, {z})}), limit});
  return by_flag(elementwise(OCU_OP_not, {is_rounding.reduce(OCU_REDUCE_All)}), z, real_part(z));
}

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
  const device_array z = device_array::from(ocu_fourier, x.get(), first, dim, is_inverse);
  dim = std::min(dim, shape.rank);
  return wrap(ocu_is_complex(x.type()) && first < dim && comes_back_real(x, first, dim, is_inverse)
                  ? without_rounding(z, first, dim)
                  : z);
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
