#include "compile/layout.h"

#include <stdlib.h>
#include <string.h>

#include "device/device.h"

enum {
  /* Loads in flight for each thread, which with full occupancy covers the memory's latency. */
  FLIGHT_BYTES = 32,
  /* The most copies of a plan's arithmetic, times its cost, worth the compiler's time. */
  UNROLLED_COST = 512,
  LIGHT_COST = 20, /* too little arithmetic to hold up the next block's loads */
  SEARCH_COST = 40,
  NARROW_LIMIT = INT32_MAX - (1 << 24), /* leaves room for the last block's overshoot */
};

static bool continues(const ocu_plan *plan, int first, int second) {
  for (int affine = 0; affine < plan->affine_count; affine++)
    if (plan->affines[affine][second] != plan->affines[affine][first] * plan->extent[first])
      return false;
  return true;
}

/* Drops singleton axes, merges those that every affine runs straight through, and puts the axes
   in DIMS last. Gives the number of the others. */
static int merge_axes(ocu_plan *plan, uint32_t dims) {
  int order[OCU_MAX_RANK];
  int count = 0;
  int kept = 0;
  for (uint32_t is_along = 0; is_along < 2; is_along++) {
    kept = count;
    for (int axis = 0; axis < plan->rank; axis++) {
      if (plan->extent[axis] == 1 || (dims >> axis & 1) != is_along)
        continue;
      if (count > kept && continues(plan, order[count - 1], axis))
        plan->extent[order[count - 1]] *= plan->extent[axis];
      else
        order[count++] = axis;
    }
  }
  ocu_reorder_axes(plan, order, count);
  return kept;
}

/* A kernel needs an axis to run along. A dropped singleton has left room for it. */
static void add_singleton_axis(ocu_plan *plan) {
  plan->extent[plan->rank] = 1;
  for (int affine = 0; affine < plan->affine_count; affine++)
    plan->affines[affine][plan->rank] = 0;
  plan->rank++;
}

static bool needs_wide_indices(const ocu_plan *plan) {
  for (int affine = 0; affine < plan->affine_count; affine++) {
    int64_t reach = 0;
    for (int axis = 0; axis < plan->rank; axis++)
      reach += llabs(plan->affines[affine][axis]) * (plan->extent[axis] - 1);
    if (reach > NARROW_LIMIT)
      return true;
  }
  for (int i = 0; i < plan->step_count; i++)
    if (plan->steps[i].kind == OCU_STEP_WITHIN &&
        (llabs((int64_t)plan->words[plan->steps[i].word]) > NARROW_LIMIT ||
         plan->words[plan->steps[i].word + 1] > NARROW_LIMIT))
      return true;
  return count_of(plan, 0, plan->rank) > NARROW_LIMIT;
}

static bool is_access(const ocu_step *step) {
  return step->kind == OCU_STEP_LOAD || step->kind == OCU_STEP_STORE;
}

/* How many neighbouring elements each thread can move at once. */
static int widest_pack(const ocu_plan *plan) {
  if (plan->rank != 1)
    return 1;
  size_t widest = 0;
  for (int i = 0; i < plan->step_count; i++) {
    const ocu_step *step = &plan->steps[i];
    if (step->kind == OCU_STEP_WITHIN || step->kind == OCU_STEP_FETCH ||
        step->kind == OCU_STEP_SCATTER || step->kind == OCU_STEP_SCATTER_MAX)
      return 1;
    if (!is_access(step) || plan->affines[step->affine][0] == 0)
      continue;
    if (plan->affines[step->affine][0] != 1 || plan->words[step->word] % VECTOR_BYTES != 0)
      return 1;
    widest = (size_t)most((int64_t)widest, (int64_t)ocu_type_bytes((ocu_type)step->type));
  }
  return widest ? (int)(VECTOR_BYTES / widest) : 1;
}

static void choose_unrolling(const ocu_plan *plan, ocu_variant *variant) {
  int64_t cost = 1;
  int64_t bytes = 0;
  uint32_t has_read = 0;
  for (int i = 0; i < plan->step_count; i++) {
    const ocu_step *step = &plan->steps[i];
    cost += step->kind == OCU_STEP_MAP      ? ocu_operations[step->op].cost
            : step->kind == OCU_STEP_SEARCH ? SEARCH_COST
                                            : 2;
    /* A stencil's neighbours and a broadcast row come from the cache, so they do not count. */
    if (step->kind != OCU_STEP_LOAD || (plan->rank > 1 && has_read))
      continue;
    bool is_streamed = true;
    for (int axis = 0; axis < plan->rank; axis++)
      is_streamed &= plan->affines[step->affine][axis] != 0;
    bytes += is_streamed ? (int64_t)ocu_type_bytes((ocu_type)step->type) : 0;
    has_read |= is_streamed;
  }
  /* Where every element can have a thread, the kernel takes as long as one thread does. */
  if (variant->skeleton == OCU_SKELETON_MAP && cost >= LIGHT_COST &&
      count_of(plan, 0, plan->rank) <=
          (int64_t)ocu_device_current()->max_threads_per_multiprocessor *
              ocu_device_current()->multiprocessors) {
    variant->pack = variant->groups = 1;
    return;
  }
  int64_t pack = widest_pack(plan);
  while (pack > 1 && pack * cost > UNROLLED_COST)
    pack /= 2;
  const int64_t flight = variant->skeleton != OCU_SKELETON_MAP ? 2 * FLIGHT_BYTES
                         : pack > 1 && cost < LIGHT_COST       ? VECTOR_BYTES
                                                               : FLIGHT_BYTES;
  /* A scan keeps all of its elements in registers. */
  const int64_t most_elements = variant->skeleton >= OCU_SKELETON_SCAN ? 8 : 32;
  int64_t groups = 1;
  while (groups < (bytes ? 8 : 4) && groups * pack * bytes < flight &&
         groups * pack < most_elements && 2 * groups * pack * cost <= UNROLLED_COST)
    groups *= 2;
  variant->pack = (uint8_t)pack;
  variant->groups = (uint8_t)(count_of(plan, 0, plan->rank) == 1 ? 1 : groups);
}

void ocu_lay_out(ocu_plan *plan, ocu_layout *layout) {
  memset(layout, 0, sizeof *layout);
  ocu_variant *variant = &layout->variant;
  const bool is_map = plan->skeleton == OCU_SKELETON_MAP;
  const int kept = merge_axes(plan, is_map ? UINT32_MAX : plan->line_dims);
  if (kept == plan->rank)
    add_singleton_axis(plan);
  uint8_t stages[OCU_MAX_STEPS];
  variant->skeleton = (uint8_t)plan->skeleton;
  variant->stages = is_map ? 1 : (uint8_t)ocu_find_stages(plan->steps, plan->step_count, stages);
  variant->rank = (uint8_t)plan->rank;
  variant->kept = (uint8_t)kept;
  variant->is_wide = needs_wide_indices(plan);
  variant->affine_count = (uint8_t)plan->affine_count;
  choose_unrolling(plan, variant);
  if (is_map)
    ocu_lay_out_map(plan, layout);
  else
    ocu_lay_out_lines(plan, layout);
}
