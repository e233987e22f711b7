// The usual forms of the image package's filters, and imgaussfilt.
#include <octave/oct.h>

#include "oct/functions/convolution.h"
#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"
#include "oct/functions/windows.h"
#include "oct/value/traced_value.h"
#include "ops/measure.h"

namespace ocu {

// SHAPE's worth of the full convolution, from the given row and column on.
static device_array convolved_from(const device_array &x, const device_array &taps,
                                   const ocu_shape &shape, int64_t row, int64_t column) {
  return convolve(x, taps, {shape, {row, column}, true});
}

// Which make nothing of a margin of zeros.
static bool are_known_finite(const octave_value &taps) {
  return !is_gpu(taps) && !is_traced(taps) && !taps.array_value().any_element_is_inf_or_nan();
}

PACKAGE_FUNCTION(imfilter) {
  const device_array x = image_argument(args, 0);
  device_array taps = image_argument(args, 1);
  require(x.type() != OCU_LOGICAL && x.shape().rank <= 3 && (x.extent(2) == 1 || x.extent(2) == 3));
  require(ocu_is_float(taps.type()) && taps.shape().rank == 2);
  octave_value padding = 0;
  bool correlates = true;
  for (int k = 2; k < args.length(); k++) {
    if (is_word(args(k), "corr") || is_word(args(k), "conv")) {
      correlates = is_word(args(k), "corr");
    } else if (!is_word(args(k), "same")) {
      require(is_zero_padding(padding) && !is_word(args(k), "zeros"));
      padding = args(k);
    }
  }
  const ocu_type type =
      x.type() == OCU_SINGLE || taps.type() == OCU_SINGLE ? OCU_SINGLE : OCU_DOUBLE;
  if (correlates)
    taps = taps.column().slice(0, {taps.count() - 1, -1, taps.count()}).reshape(taps.shape());
  const steps before = {(taps.extent(0) - 1) / 2, (taps.extent(1) - 1) / 2};
  const steps after = {taps.extent(0) / 2, taps.extent(1) / 2};
  const device_array y =
      is_zero_padding(padding) && are_known_finite(args(1))
          ? convolved_from(x.cast(type), taps.cast(type), x.shape(), after[0], after[1])
          : convolved_from(with_padding(x, before, after, padding).cast(type), taps.cast(type),
                           x.shape(), taps.extent(0) - 1, taps.extent(1) - 1);
  return wrap(y.cast(x.type()));
}

static device_array gaussian_blur(const device_array &x, const double sigmas[2], const steps &reach,
                                  const octave_value &padding) {
  const ocu_type type = x.type() == OCU_SINGLE ? OCU_SINGLE : OCU_DOUBLE;
  device_array y = padding.is_string() ? with_padding(x, reach, reach, padding).cast(type)
                                       : with_padding(x.cast(type), reach, reach, padding);
  for (int dim = 0; dim < 2; dim++) {
    const int64_t length = 2 * reach[dim] + 1;
    NDArray weights(dim == 0 ? dim_vector(length, 1) : dim_vector(1, length));
    for (int64_t k = 0; k < length; k++)
      weights(k) = std::exp(-std::pow(static_cast<double>(k - reach[dim]) / sigmas[dim], 2) / 2);
    const octave_value taps = NDArray(weights / weights.sum()(0));
    y = convolved_from(y, to_device(type == OCU_SINGLE ? taps.as_single() : taps),
                       ocu_shape_with(&y.shape(), dim, x.extent(dim)), dim == 0 ? length - 1 : 0,
                       dim == 1 ? length - 1 : 0);
  }
  return y.cast(x.type());
}

// (X, SIGMAS, REACHES, PADDING), which imgaussfilt's script has checked.
INTERNAL_FUNCTION(gaussian_blur) {
  require(args.length() == 4 && args(1).numel() == 2 && args(2).numel() == 2);
  return wrap(gaussian_blur(image_argument(args, 0), args(1).array_value().data(),
                            margins_argument(args(2)), args(3)));
}

PACKAGE_FUNCTION(imgaussfilt) {
  require(args.length() <= 2 && args(0).isnumeric());
  const double sigma = args.length() > 1 ? finite_argument(args(1)) : 0.5;
  require(sigma > 0 && sigma < INT32_MAX);
  const double sigmas[] = {sigma, sigma};
  const auto reach = static_cast<int64_t>(std::ceil(2 * sigma));
  return wrap(gaussian_blur(image_argument(args, 0), sigmas, {reach, reach}, "replicate"));
}

// The package's spatial filter of a matrix, around each element. Its order for NaN is its own.
static device_array over_domain(window_statistic statistic, device_array x, window_shape w,
                                const octave_value &padding) {
  require(x.shape().rank == 2);
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    require(w.extents[dim] <= x.extent(dim));
    w.before[dim] = (w.extents[dim] - 1) / 2;
    w.after[dim] = w.extents[dim] / 2;
  }
  require(padding.is_string() || !std::isnan(scalar_argument(padding)));
  if (ocu_is_float(x.type())) {
    ocu_measures measures;
    check(ocu_array_measure(x.get(), &measures));
    require(!measures.has_nan);
  }
  if (is_zero_padding(padding))
    statistic.outside = 0;
  else
    x = with_padding(x, std::exchange(w.before, {}), std::exchange(w.after, {}), padding);
  return statistic_of_windows(statistic, x, w);
}

PACKAGE_FUNCTION(medfilt2) {
  require(args.length() <= 3);
  const device_array x = image_argument(args, 0);
  octave_value padding = 0;
  octave_value domain = boolMatrix(3, 3, true);
  for (int k = 1; k < args.length(); k++) {
    if (args(k).is_string() || args(k).numel() == 1) {
      require(is_zero_padding(padding));
      padding = args(k);
    } else if (args(k).islogical()) {
      domain = args(k);
    } else {
      require(is_plain(args(k)) && args(k).numel() == 2);
      const steps sides = margins_argument(args(k));
      require(sides[0] <= x.extent(0) && sides[1] <= x.extent(1));
      domain = boolMatrix(sides[0], sides[1], true);
    }
  }
  const window_shape w = window_shape::of_mask(domain);
  require(w.taps.size() % 2 == 1 && domain.numel() > 1);
  const auto middle = static_cast<int64_t>(w.taps.size() / 2);
  return wrap(over_domain({OCU_PRIMITIVE_window_rank, middle, {}, false}, x, w, padding));
}

PACKAGE_FUNCTION(stdfilt) {
  require(args.length() <= 3 && (args.length() < 2 || args(1).islogical() || is_plain(args(1))));
  const window_shape w =
      window_shape::of_mask(args.length() > 1 ? args(1) : boolMatrix(3, 3, true));
  require(w.taps.size() > 1);
  const device_array variances =
      over_domain({OCU_PRIMITIVE_window_moment, OCU_WINDOW_VAR, {}, false}, image_argument(args, 0),
                  w, args.length() > 2 ? args(2) : "symmetric");
  return wrap(elementwise(OCU_OP_sqrt, {variances}));
}

} // namespace ocu
