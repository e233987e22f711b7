#include "compile/layout_parts.h"

#include <string.h>

ocu_divisor ocu_divisor_of(int64_t extent, bool is_wide) {
  const int shift = bits_for(extent);
  const unsigned __int128 excess = ((uint64_t)1 << shift) - (uint64_t)extent;
  return (ocu_divisor){(uint64_t)extent,
                       (uint64_t)((excess << (is_wide ? 64 : 32)) / (uint64_t)extent) + 1,
                       (uint64_t)shift};
}

void ocu_reorder_axes(ocu_plan *plan, const int *order, int count) {
  int64_t old[OCU_MAX_RANK];
  for (int row = -1; row < plan->affine_count; row++) {
    int64_t *values = row < 0 ? plan->extent : plan->affines[row];
    memcpy(old, values, sizeof old);
    for (int axis = 0; axis < count; axis++)
      values[axis] = old[order[axis]];
  }
  plan->rank = count;
}
