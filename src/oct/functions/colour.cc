// The image package's rgb2ycbcr for floating-point images, as one formula.
#include <octave/oct.h>

#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"
#include "ops/measure.h"

namespace ocu {

// By ITU-R BT.601.
PACKAGE_FUNCTION(rgb2ycbcr) {
  constexpr double red = 0.299;
  constexpr double blue = 0.114;
  constexpr double luma[] = {red, 1 - red - blue, blue};
  const device_array x = image_argument(args, 0);
  require(args.length() == 1 && ocu_is_float(x.type()) && x.shape().rank == 3 && x.extent(2) == 3);
  ocu_measures measures;
  check(ocu_array_measure(x.get(), &measures));
  require(!measures.has_nan && measures.least >= 0 && measures.most <= 1);
  const auto for_channels = [&](double y, double cb, double cr) {
    NDArray values(dim_vector(1, 1, 3));
    values(0) = y;
    values(1) = cb;
    values(2) = cr;
    return to_device(x.type() == OCU_SINGLE ? octave_value(FloatNDArray(values)) : values);
  };
  const formula scope;
  device_array y = for_channels(16.0 / 255, 128.0 / 255, 128.0 / 255);
  for (int k = 0; k < 3; k++)
    y = y + x.slice(2, {k, 1, 1}) * for_channels(luma[k] * 219 / 255,
                                                 ((k == 2) - luma[k]) / (1 - blue) * 112 / 255,
                                                 ((k == 0) - luma[k]) / (1 - red) * 112 / 255);
  return wrap(y);
}

} // namespace ocu
