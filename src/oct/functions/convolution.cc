// Long convolutions by overlap-save: blocks of the padded image overlap by the taps' length, and
// the end of each one's circular convolution is a block of the result.
#include "oct/functions/convolution.h"

#include <cmath>

#include "oct/functions/formula.h"
#include "ops/measure.h"
#include "ops/numerics/fourier.h"

namespace ocu {

namespace {
// Along each of the first RANK dimensions. The taps have no others.
struct blocking {
  static constexpr int most_rank = 3;
  blocking(const ocu_shape &taps, const ocu_shape &result, bool pairs_blocks)
      : rank(taps.rank == 2 && taps.extent[1] == 1 ? 1 : taps.rank) {
    const int64_t overlap_share = rank == 1 ? 8 : rank == 2 ? 6 : 3;
    for (int dim = 0; dim < std::min(rank, most_rank); dim++) {
      const int64_t overlap = taps.extent[dim] - 1;
      const int64_t needed = ocu_extent(&result, dim);
      const int64_t fewest = pairs_blocks && dim == rank - 1 ? 2 : 1;
      length[dim] = overlap == 0 ? 1
                                 : std::min(power_of_two(overlap_share * overlap),
                                            smooth_number((needed - 1) / fewest + 1 + overlap));
      hop[dim] = length[dim] - overlap;
      count[dim] = ((needed - 1) / (hop[dim] * fewest) + 1) * fewest;
      block_elements *= static_cast<double>(length[dim]);
      growth *= static_cast<double>(length[dim] * count[dim]) / static_cast<double>(needed);
    }
  }

  int rank;
  int64_t length[most_rank] = {1, 1, 1};
  int64_t hop[most_rank] = {1, 1, 1};
  int64_t count[most_rank] = {1, 1, 1};
  double block_elements = 1;
  double growth = 1; // of the blocks' elements over the result's

private:
  static int64_t power_of_two(int64_t least) {
    return int64_t(1) << (64 - __builtin_clzll(least - 1));
  }
  static int64_t smooth_number(int64_t least) {
    int64_t best = power_of_two(least);
    for (const int64_t odd : {3, 5, 9, 15})
      best = least > odd ? std::min(best, odd * power_of_two((least - 1) / odd + 1)) : best;
    return best;
  }
};
} // namespace

static ocu_shape shape_from(const std::vector<int64_t> &extents) {
  ocu_shape shape;
  check(ocu_shape_make(static_cast<int64_t>(extents.size()), extents.data(), &shape));
  return shape;
}

// IMAGE with the zeros around it that the blocks reach.
static device_array padded(device_array image, const ocu_convolution &how, const blocking &b) {
  int64_t origin[OCU_MAX_RANK] = {};
  ocu_shape shape = image.shape();
  for (int dim = 0; dim < b.rank; dim++) {
    const int64_t overlap = b.length[dim] - b.hop[dim];
    const int64_t total = b.count[dim] * b.hop[dim] + overlap;
    const int64_t skipped = std::max<int64_t>(how.origin[dim] - overlap, 0);
    origin[dim] = std::max<int64_t>(overlap - how.origin[dim], 0);
    image =
        image.slice(dim, {skipped, 1, std::min(image.extent(dim) - skipped, total - origin[dim])});
    shape = ocu_shape_with(&shape, dim, total);
  }
  return device_array::from(ocu_array_patch, &shape, image.get(), origin,
                            constant(0).cast(image.type()).get(), nullptr);
}

// Real taps keep the parts of a complex block apart, so real blocks go two at a time.
static device_array overlap_save(const device_array &image, const device_array &taps,
                                 const ocu_convolution &how, const blocking &b) {
  constexpr int n = blocking::most_rank;
  const device_array whole = padded(image, how, b);
  int64_t strides[OCU_MAX_RANK] = {1};
  for (int dim = 0; dim < n; dim++) {
    const int64_t next = strides[dim] * (dim < b.rank ? whole.extent(dim) : 1);
    strides[n + dim] = strides[dim] * b.hop[dim];
    strides[dim + 1 < n ? dim + 1 : 2 * n] = next;
  }
  const int64_t rest = whole.count() / strides[2L * n];
  const ocu_shape cut =
      shape_from({b.length[0], b.length[1], b.length[2], b.count[0], b.count[1], b.count[2], rest});
  device_array blocks = device_array::from(ocu_array_strided, whole.get(), &cut, 0, strides);
  const int paired = n + b.rank - 1;
  const int64_t half = b.count[b.rank - 1] / 2;
  if (!ocu_is_complex(image.type()))
    blocks = apply(OCU_OP_complex, ocu_complex_type(image.type()),
                   {blocks.slice(paired, {0, 1, half}), blocks.slice(paired, {half, 1, half})});
  const auto transformed = [&](const device_array &x, bool is_inverse) {
    return device_array::from(ocu_fourier, x.get(), 0, b.rank, is_inverse);
  };
  const device_array response = transformed(
      taps.resize(shape_from({b.length[0], b.length[1], b.length[2]})).cast(blocks.type()), false);
  blocks = transformed(transformed(blocks, false) * response, true);
  for (int dim = 0; dim < b.rank; dim++)
    blocks = blocks.slice(dim, {b.length[dim] - b.hop[dim], 1, b.hop[dim]});
  if (!ocu_is_complex(image.type()))
    blocks = join(ocu_shape_with(&blocks.shape(), paired, 2 * half), paired,
                  {blocks.cast(image.type()), apply(OCU_OP_imag, image.type(), {blocks})});
  static const int interleaved[] = {0, 3, 1, 4, 2, 5, 6};
  ocu_shape joined = whole.shape();
  for (int dim = 0; dim < b.rank; dim++)
    joined = ocu_shape_with(&joined, dim, b.hop[dim] * b.count[dim]);
  return device_array::from(ocu_array_permute, blocks.get(), 2 * n + 1, interleaved)
      .reshape(joined)
      .resize(how.shape);
}

// Of the real and imaginary parts together.
static ocu_measures measure(const device_array &x) {
  const ocu_shape parts = ocu_shape_matrix(2, x.count());
  const device_array reals =
      ocu_is_complex(x.type())
          ? device_array::from(ocu_array_reinterpret, x.get(), ocu_real_type(x.type()), &parts)
          : x;
  ocu_measures measures;
  check(ocu_array_measure(reals.get(), &measures));
  return measures;
}

static double peak(const ocu_measures &m) {
  return m.has_nan ? INFINITY : std::max(-m.least, m.most);
}

// Empty if that would cost more, or give a wrong answer.
static device_array by_transform(const device_array &image, const device_array &taps,
                                 const ocu_convolution &how) {
  // In multiplications and additions of the direct method: for each element of a block, and once.
  constexpr double element_cost = 600;
  constexpr double fixed_cost = 1e9;
  const bool is_complex = ocu_is_complex(image.type());
  const auto outputs = static_cast<double>(ocu_shape_count(&how.shape));
  const auto tap_count = static_cast<double>(taps.count());
  if (outputs * (tap_count - element_cost) < fixed_cost || taps.shape().rank > blocking::most_rank)
    return {};
  const blocking b(taps.shape(), how.shape, !is_complex);
  if (outputs * (tap_count - element_cost * b.growth) < fixed_cost)
    return {};
  const ocu_measures x = measure(image);
  const ocu_measures w = measure(taps);
  // A transform's error is a small multiple of the product of the two norms.
  const double error = 0x1p-48 * peak(x) * peak(w) * std::sqrt(b.block_elements * tap_count);
  const bool is_whole = x.is_whole && w.is_whole;
  if (!(error < (is_whole ? 0.5 : 0x1p16)))
    return {};
  const ocu_type type = is_whole ? ocu_in_precision_of(OCU_DOUBLE, image.type()) : image.type();
  device_array result = overlap_save(image.cast(type), taps.cast(type), how, b);
  if (is_whole) // adding 0 leaves no -0
    result = (elementwise(OCU_OP_roundb, {result}) + constant(0)).cast(image.type());
  return !is_complex && x.least >= 0 && w.least >= 0
             ? elementwise(OCU_OP_max, {result, constant(0)})
             : result;
}

device_array convolve(const device_array &image, const device_array &taps,
                      const ocu_convolution &how) {
  const device_array result = by_transform(image, taps, how);
  return result ? result : device_array::from(ocu_convolve, image.get(), taps.get(), &how);
}

} // namespace ocu
