// The image package's erosion and dilation by a flat structuring element, and what it makes of
// them.
#include <octave/oct-map.h>
#include <octave/parse.h>

#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"
#include "oct/functions/windows.h"

namespace ocu {

static window_shape structuring_element(octave_value element) {
  if (element.isobject() && element.class_name() == "strel") {
    require(octave::feval("isflat", element, 1)(0).is_true());
    element = octave::feval("getnhood", element, 1)(0);
  }
  element = gathered(element);
  require(is_array(element) && element.isreal());
  const NDArray values = element.array_value();
  require(std::all_of(values.data(), values.data() + values.numel(),
                      [](double value) { return value == 0 || value == 1; }));
  return window_shape::of_mask(element);
}

// The result is larger than the "valid" one by GROWTH times the element's reach.
static device_array morph(bool dilates, const device_array &x, window_shape w, int growth = 1) {
  const auto is_one = [](int64_t extent) { return extent == 1; };
  if (w.taps.size() == 1 && std::all_of(w.extents.begin(), w.extents.end(), is_one))
    return x; // NaN and all, as in the package
  if (dilates)
    std::reverse(w.taps.begin(), w.taps.end());
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    const int64_t reach = w.extents[dim] - 1;
    w.before[dim] = growth * ((reach + dilates) / 2);
    w.after[dim] = growth * reach - w.before[dim];
    if (dilates && reach > 0)
      for (steps &tap : w.taps)
        tap[dim] = reach - tap[dim];
  }
  return statistic_of_windows(
      {OCU_PRIMITIVE_window_extreme, dilates ? OCU_WINDOW_MAX : OCU_WINDOW_MIN, {}, true}, x, w);
}

// (X, ELEMENT, [SHAPE])
static octave_value morph(bool dilates, const octave_value_list &args) {
  require(args.length() == 2 || args.length() == 3);
  const octave_value shape = args.length() > 2 ? args(2) : "same";
  require(is_word(shape, "valid") || is_word(shape, "same") || is_word(shape, "full"));
  return wrap(morph(dilates, image_argument(args, 0), structuring_element(args(1)),
                    is_word(shape, "same")   ? 1
                    : is_word(shape, "full") ? 2
                                             : 0));
}

COMPILED_PACKAGE_FUNCTION(imerode) {
  return morph(false, args);
}
COMPILED_PACKAGE_FUNCTION(imdilate) {
  return morph(true, args);
}
// As imdilate, whatever the user has by that name.
INTERNAL_FUNCTION(dilation) {
  return morph(true, args);
}

static device_array opened_or_closed(bool closes, const octave_value_list &args) {
  require(args.length() == 2);
  const window_shape w = structuring_element(args(1));
  return morph(!closes, morph(closes, image_argument(args, 0), w), w);
}

static octave_value excess(const device_array &a, const device_array &b) {
  return wrap(a.type() == OCU_LOGICAL ? a & elementwise(OCU_OP_not, {b}) : a - b);
}

PACKAGE_FUNCTION(imopen) {
  return wrap(opened_or_closed(false, args));
}
PACKAGE_FUNCTION(imclose) {
  return wrap(opened_or_closed(true, args));
}
PACKAGE_FUNCTION(imtophat) {
  return excess(image_argument(args, 0), opened_or_closed(false, args));
}
PACKAGE_FUNCTION(imbothat) {
  return excess(opened_or_closed(true, args), image_argument(args, 0));
}

} // namespace ocu
