#include "ops/numerics/fourier.h"

#include "ops/numerics/matrix.h"
#include "routines/transform.h"

/* Replaces *X by its unscaled transform, where HOW is one that the backend takes. */
static ocu_status transform(ocu_array **x, ocu_transform how, bool is_inverse) {
  const ocu_type type = ocu_complex_type(ocu_array_type(*x));
  const bool is_real = type != ocu_array_type(*x) && how.inner == 1;
  OCU_HELD(input);
  how.type = is_real ? ocu_array_type(*x) : type;
  OCU_TRY(ocu_array_cast(*x, how.type, &input));
  OCU_TRY(ocu_array_transform(input, &how, is_inverse && !is_real, x));
  OCU_TRY(ocu_array_submit(x));
  return is_real && is_inverse ? ocu_update(x, OCU_OP_conj, NULL) : OCU_OK;
}

/* Swaps the first two of three dimensions, whose extents are given, and gives the result SHAPE. */
static ocu_status swap_leading(ocu_array **x, int64_t first, int64_t second,
                               const ocu_shape *shape) {
  static const int order[] = {1, 0, 2};
  const ocu_shape block = {3, {first, second, ocu_array_count(*x) / (first * second)}};
  OCU_HELD(folded);
  OCU_HELD(swapped);
  OCU_HELD(unfolded);
  OCU_TRY(ocu_array_reshape(*x, &block, &folded));
  OCU_TRY(ocu_array_permute(folded, 3, order, &swapped));
  OCU_TRY(ocu_array_reshape(swapped, shape, &unfolded));
  return ocu_move(&unfolded, x);
}

static ocu_status transform_anywhere(ocu_array **x, ocu_transform how, bool is_inverse) {
  const int64_t inner = how.inner;
  const int64_t length = how.lengths[0] * how.lengths[1] * how.lengths[2];
  const ocu_shape shape = *ocu_array_shape(*x);
  how.outer = ocu_array_count(*x) / (inner * length);
  if (inner == 1 || how.outer == 1)
    return transform(x, how, is_inverse);
  how.outer *= inner;
  how.inner = 1;
  OCU_TRY(swap_leading(x, inner, length, &shape));
  OCU_TRY(transform(x, how, is_inverse));
  return swap_leading(x, length, inner, &shape);
}

ocu_status ocu_fourier(ocu_array *x, int first, int end, bool is_inverse, ocu_array **result) {
  const ocu_shape *shape = ocu_array_shape(x);
  int64_t inner = 1;
  for (int dim = 0; dim < first; dim++)
    inner *= ocu_extent(shape, dim);
  const int64_t skipped = inner;
  OCU_HELD(y);
  y = ocu_array_retain(x);
  for (int dim = first; dim < end;) {
    ocu_transform how = {.lengths = {1, 1, 1}, .inner = inner};
    for (; dim < end && how.rank < OCU_MAX_FFT_RANK; dim++) {
      const int64_t length = ocu_extent(shape, dim);
      if (length > 1)
        how.lengths[how.rank++] = length;
      inner *= length;
    }
    if (how.rank > 0)
      OCU_TRY(transform_anywhere(&y, how, is_inverse));
  }
  if (is_inverse)
    OCU_TRY(ocu_update_by(&y, OCU_OP_times, (double)skipped / (double)inner));
  return ocu_move(&y, result);
}
