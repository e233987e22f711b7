/* Lays a map out in a line of blocks, or in tiles where that reads memory better. */
#include "compile/layout_parts.h"
#include "device/device.h"

enum { TRANSPOSED_ACROSS_BITS = 5, SHORT_AXIS = 8 };

/* The axis that a transposed input runs along, or OCU_NONE. */
static int transposed_axis(const ocu_plan *plan, const ocu_step *step) {
  /* Along a short first axis a block reads a few runs, and the cache does the transposing. */
  if (step->kind != OCU_STEP_LOAD || plan->affines[step->affine][0] == 0 ||
      plan->extent[0] < SHORT_AXIS)
    return OCU_NONE;
  return closest_axis(plan, step) > 0 ? closest_axis(plan, step) : OCU_NONE;
}

/* The axis along which an input too large for the cache is read again, or OCU_NONE. */
static int repeating_axis(const ocu_plan *plan, int i) {
  const ocu_step *step = &plan->steps[i];
  if (step->kind != OCU_STEP_LOAD || plan->affines[step->affine][0] == 0)
    return OCU_NONE;
  int64_t bytes = (int64_t)ocu_type_bytes((ocu_type)step->type) * plan->extent[0];
  for (int axis = 1; axis < plan->rank; bytes *= plan->extent[axis++])
    if (plan->affines[step->affine][axis] == 0)
      return bytes > ocu_device_current()->l2_bytes / 8 ? axis : OCU_NONE;
  /* As in a stencil, whose neighbouring columns should meet in one core's cache. */
  for (int earlier = 0; earlier < i && plan->rank > 1; earlier++)
    if (plan->sources[earlier] == plan->sources[i] && plan->extent[0] >= OCU_BLOCK_THREADS)
      return 1;
  return OCU_NONE;
}

static void make_second_axis(ocu_plan *plan, int second) {
  int order[OCU_MAX_RANK] = {0, second};
  for (int axis = 1, next = 2; axis < plan->rank; axis++)
    if (axis != second)
      order[next++] = axis;
  ocu_reorder_axes(plan, order, plan->rank);
}

static void transpose_inputs(ocu_plan *plan, ocu_variant *variant) {
  size_t room = OCU_TRANSPOSED_BYTES / OCU_TRANSPOSED_SLOTS((size_t)variant->groups);
  const size_t widest = widest_load(plan);
  for (int i = 0; i < plan->step_count; i++)
    if (transposed_axis(plan, &plan->steps[i]) == 1 && room >= widest) {
      plan->steps[i].op = OCU_LOAD_TRANSPOSED;
      room -= widest;
      variant->transposes = true;
    }
}

static int load_count(const ocu_plan *plan) {
  int count = 0;
  for (int i = 0; i < plan->step_count; i++)
    count += plan->steps[i].kind == OCU_STEP_LOAD;
  return count;
}

/* A column that ends inside a sector shares it with the next tile, and such stores are slow. */
static int choose_skew(const ocu_plan *plan, int along_bits, int tile_bits) {
  enum { SECTOR_BYTES = 32 };
  const int64_t sector = SECTOR_BYTES / most(1, (int64_t)widest_load(plan));
  const bool has_room =
      along_bits >= 5 && (sector - 1) << (tile_bits - along_bits) <= OCU_BLOCK_THREADS;
  return has_room && plan->extent[0] > 1 << along_bits && plan->extent[0] % sector != 0
             ? (int)sector - 1
             : 0;
}

void ocu_lay_out_map(ocu_plan *plan, ocu_layout *layout) {
  ocu_variant *variant = &layout->variant;
  ocu_geometry *g = &layout->geometry;
  g->count = count_of(plan, 0, plan->rank);
  int second = OCU_NONE;
  for (int i = 0; i < plan->step_count && second == OCU_NONE; i++)
    second = transposed_axis(plan, &plan->steps[i]);
  const bool is_transposed = second != OCU_NONE;
  for (int i = 0; i < plan->step_count && second == OCU_NONE; i++)
    second = repeating_axis(plan, i);
  if (second == OCU_NONE) {
    layout->blocks =
        divide_up(g->count, (int64_t)OCU_BLOCK_THREADS * variant->groups * variant->pack);
    return;
  }
  make_second_axis(plan, second);
  if (!is_transposed && variant->groups > 2 && load_count(plan) > 3)
    variant->groups /= 2; /* a stencil's many loads would take the registers */
  transpose_inputs(plan, variant);
  const int tile_bits = OCU_BLOCK_BITS + bits_for(variant->groups);
  const int wanted_bits = variant->transposes
                              ? tile_bits - (int)least(TRANSPOSED_ACROSS_BITS, tile_bits / 2)
                              : OCU_BLOCK_BITS;
  const int64_t fitting_bits =
      least(bits_for(plan->extent[0]), most(wanted_bits, tile_bits - bits_for(plan->extent[1])));
  g->is_tiled = true;
  g->along_bits = (int)least(OCU_BLOCK_BITS, most(fitting_bits, tile_bits - OCU_BLOCK_BITS));
  g->skew_mask = variant->transposes ? choose_skew(plan, g->along_bits, tile_bits) : 0;
  const int64_t along = divide_up(plan->extent[0] + g->skew_mask, (int64_t)1 << g->along_bits);
  const int64_t across = divide_up(plan->extent[1], (int64_t)1 << (tile_bits - g->along_bits));
  g->band_bits = variant->transposes ? 0 : across >= 4 ? 2 : across >= 2;
  const int64_t bands = divide_up(across, (int64_t)1 << g->band_bits);
  g->tiles[0] = ocu_divisor_of(along, variant->is_wide);
  g->tiles[1] = ocu_divisor_of(bands, variant->is_wide);
  layout->blocks = (along * bands * count_of(plan, 2, plan->rank)) << g->band_bits;
}
