#include "oct/functions/padding.h"

#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"

namespace ocu {

steps margins_argument(const octave_value &list) {
  const std::vector<int64_t> given = integer_list(ovl(list), 0);
  require(given.size() <= OCU_MAX_RANK);
  for (const int64_t margin : given)
    require(margin >= 0 && margin < int64_t(1) << 53);
  steps margins = {};
  std::copy(given.begin(), given.end(), margins.begin());
  return margins;
}

bool is_zero_padding(const octave_value &padding) {
  return is_word(padding, "zeros") ||
         (is_plain(padding) && padding.numel() == 1 && padding.double_value() == 0 &&
          !std::signbit(padding.double_value()));
}

// Where PLACES, which lie at most REACH beyond a line of LENGTH, find their values.
static device_array folded_places(device_array places, int64_t length, int64_t reach,
                                  const octave_value &padding) {
  const auto with = [](ocu_op op, const device_array &a, int64_t b) {
    return apply(op, OCU_INT64, {a, integer_constant(b)});
  };
  const auto mirror = [&](int64_t sum) { return advance(integer_constant(sum), places, -1); };
  if (is_word(padding, "replicate"))
    return with(OCU_OP_min, with(OCU_OP_max, places, 0), length - 1);
  if (is_word(padding, "circular"))
    return with(OCU_OP_mod, places, length);
  require(is_word(padding, "symmetric"));
  places = reach > length ? with(OCU_OP_mod, places, 2 * length)
                          : apply(OCU_OP_max, OCU_INT64, {places, mirror(-1)});
  return apply(OCU_OP_min, OCU_INT64, {places, mirror(2 * length - 1)});
}

device_array with_padding(const device_array &x, const steps &before, const steps &after,
                          const octave_value &padding) {
  steps extents;
  for (int dim = 0; dim < OCU_MAX_RANK; dim++)
    extents[dim] = before[dim] + x.extent(dim) + after[dim];
  ocu_shape shape;
  check(ocu_shape_make(OCU_MAX_RANK, extents.data(), &shape));
  check(ocu_shape_check(&shape));
  if (!padding.is_string() || is_word(padding, "zeros")) {
    const device_array value = padding.is_string() ? constant(0) : image_argument(ovl(padding), 0);
    require(value.count() == 1 && (x.type() != OCU_LOGICAL || padding.is_string() ||
                                   !std::isnan(scalar_argument(padding))));
    return device_array::from(ocu_array_patch, &shape, x.get(), before.data(),
                              value.cast(x.type()).get(), nullptr);
  }
  // One gather for all the dimensions, since a gather of a gather takes two passes.
  const formula scope;
  const ocu_shape one = ocu_shape_matrix(1, 1);
  device_array positions;
  int64_t stride = 1;
  for (int dim = 0; dim < shape.rank; stride *= x.extent(dim++)) {
    device_array places = iota(ocu_shape_with(&one, dim, extents[dim]));
    if (const int64_t reach = std::max(before[dim], after[dim]); reach > 0 || dim == 0)
      places = folded_places(advance(integer_constant(-before[dim]), places, 1), x.extent(dim),
                             reach, padding);
    positions = positions ? advance(positions, places, stride) : places;
  }
  return x.gather(positions);
}

// (X, BEFORE, AFTER, PADDING)
INTERNAL_FUNCTION(with_padding) {
  require(args.length() == 4);
  return wrap(with_padding(array_argument(args, 0), margins_argument(args(1)),
                           margins_argument(args(2)), args(3)));
}

PACKAGE_FUNCTION(padarray) {
  require((args.length() == 2 || args.length() == 3) && !args(0).isempty() &&
          args(1).is_double_type() && args(1).rows() == 1 && !args(1).isempty());
  const steps margins = margins_argument(args(1));
  return wrap(
      with_padding(array_argument(args, 0), margins, margins, args.length() > 2 ? args(2) : 0));
}

} // namespace ocu
