/* What the files that lay out a plan share. */
#ifndef OCU_COMPILE_LAYOUT_PARTS_H
#define OCU_COMPILE_LAYOUT_PARTS_H

#include <stdlib.h>

#include "compile/plan.h"

enum { VECTOR_BYTES = 16, OCU_MAX_SPLIT_TEAMS = 4096 };

typedef struct {
  ocu_variant variant;
  ocu_geometry geometry;
  int64_t blocks; /* for each split of the lines */
} ocu_layout;

void ocu_lay_out_map(ocu_plan *plan, ocu_layout *layout);
void ocu_lay_out_lines(const ocu_plan *plan, ocu_layout *layout);
/* Keeps COUNT axes, in the given order. */
void ocu_reorder_axes(ocu_plan *plan, const int *order, int count);
ocu_divisor ocu_divisor_of(int64_t extent, bool is_wide);

static inline int64_t divide_up(int64_t a, int64_t b) {
  return (a + b - 1) / b;
}

static inline int64_t least(int64_t a, int64_t b) {
  return a < b ? a : b;
}

static inline int64_t most(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static inline int bits_for(int64_t count) {
  return count > 1 ? 64 - __builtin_clzll(count - 1) : 0;
}

static inline int64_t count_of(const ocu_plan *plan, int first, int end) {
  int64_t count = 1;
  for (int axis = first; axis < end; axis++)
    count *= plan->extent[axis];
  return count;
}

/* The axis along which a load's elements lie closest, or OCU_NONE if it has only one. */
static inline int closest_axis(const ocu_plan *plan, const ocu_step *load) {
  const int64_t *strides = plan->affines[load->affine];
  int closest = OCU_NONE;
  for (int axis = 0; axis < plan->rank; axis++)
    if (strides[axis] != 0 && (closest < 0 || llabs(strides[axis]) < llabs(strides[closest])))
      closest = axis;
  return closest;
}

static inline size_t widest_load(const ocu_plan *plan) {
  size_t widest = 0;
  for (int i = 0; i < plan->step_count; i++)
    if (plan->steps[i].kind == OCU_STEP_LOAD &&
        ocu_type_bytes((ocu_type)plan->steps[i].type) > widest)
      widest = ocu_type_bytes((ocu_type)plan->steps[i].type);
  return widest;
}

#endif
