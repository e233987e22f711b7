/* Shares the lines of a reduction or a scan between lanes and blocks. */
#include "compile/layout_parts.h"
#include "device/device.h"

enum {
  FEW_ELEMENTS = 32,
  LONG_LINE = 4096,
  SPLITS_FOR_A_LANE = 32,
  LONG_SPLIT = 16 /* in rounds */
};

/* Whether neighbouring threads should share a line, which the largest input decides. */
static bool runs_along_lines(const ocu_plan *plan, int kept) {
  int64_t largest = 0;
  bool is_along = kept == 0;
  for (int i = 0; i < plan->step_count; i++)
    if (plan->steps[i].kind == OCU_STEP_LOAD && plan->sources[i]->count > largest &&
        closest_axis(plan, &plan->steps[i]) != OCU_NONE) {
      largest = plan->sources[i]->count;
      is_along = closest_axis(plan, &plan->steps[i]) >= kept;
    }
  return is_along;
}

static int choose_lane_bits(const ocu_layout *layout, int64_t busy_blocks) {
  const ocu_geometry *g = &layout->geometry;
  const bool is_scan = layout->variant.skeleton != OCU_SKELETON_REDUCE;
  const int64_t items = (int64_t)layout->variant.groups * layout->variant.pack;
  const int useful_bits = (int)least(OCU_BLOCK_BITS, bits_for(divide_up(g->length, items)));
  /* Merging lanes costs barriers, so each lane of a reduction takes several rounds if it can. */
  int bits = !g->are_lanes_adjacent ? 0
             : is_scan              ? useful_bits
                       : (int)least(useful_bits, most(2, bits_for(g->length / items / 8)));
  bits = (int)most(bits, least(useful_bits, OCU_BLOCK_BITS - bits_for(g->count)));
  /* A warp that spans lines stays whole. Many long lines are split between blocks instead, so that
     each block reads long runs. */
  const int bit_limit =
      (int)least(useful_bits, g->are_lanes_adjacent ? OCU_BLOCK_BITS
                              : !is_scan && g->length >= LONG_LINE && g->count >= LONG_LINE ? 1
                                                                                            : 3);
  while (bits < bit_limit && (g->count << bits) < busy_blocks * OCU_BLOCK_THREADS)
    bits++;
  return bits;
}

void ocu_lay_out_lines(const ocu_plan *plan, const ocu_lines *lines, ocu_layout *layout) {
  ocu_geometry *g = &layout->geometry;
  const int kept = layout->variant.kept;
  const int64_t cores = ocu_device_current()->multiprocessors;
  g->count = count_of(plan, 0, kept);
  g->length = count_of(plan, kept, plan->rank);
  g->are_lanes_adjacent = runs_along_lines(plan, kept);
  if (lines->skeleton != OCU_SKELETON_REDUCE) {
    ocu_variant *variant = &layout->variant;
    variant->is_striped = g->are_lanes_adjacent && !lines->is_ordered;
    variant->pack = (uint8_t)least(variant->pack, VECTOR_BYTES / (int64_t)lines->element_bytes);
    if (variant->is_striped)
      variant->groups = 4;
  }
  if (lines->skeleton == OCU_SKELETON_REDUCE && g->are_lanes_adjacent &&
      layout->variant.groups == 8 && widest_load(plan) >= 8)
    layout->variant.groups = 4; /* so that four lanes fill a sector even on a short line */
  /* A few elements take no longer on one lane, where they add up to Octave's very bits. */
  g->lane_bits = lines->is_ordered || g->count * g->length <= FEW_ELEMENTS
                     ? 0
                     : choose_lane_bits(layout, 4 * cores);
  g->divisor = lines->divisor;
  g->values = lines->values;
  g->mirror = lines->mirror;
  g->indices = lines->indices;
  layout->blocks = divide_up(g->count, OCU_BLOCK_THREADS >> g->lane_bits);
}

/* One block gathers all the splits, so its lanes limit them. A split scan reads its input twice, so
   it is split only to fill the card at all. */
void ocu_split_lines(const ocu_lines *lines, int64_t resident, ocu_layout *layout) {
  ocu_geometry *g = &layout->geometry;
  const int64_t round = (int64_t)layout->variant.groups * layout->variant.pack << g->lane_bits;
  const int64_t half_full = least(4L * ocu_device_current()->multiprocessors, resident);
  const int64_t gathered = (int64_t)SPLITS_FOR_A_LANE << g->lane_bits;
  const int64_t one_wave = least(resident, OCU_MAX_SPLIT_TEAMS) / layout->blocks;
  const int64_t two_waves = least(2 * resident, OCU_MAX_SPLIT_TEAMS) / layout->blocks;
  /* Whole waves, since the last one takes as long however few blocks it has. */
  int64_t splits = two_waves <= least(gathered, g->length / (LONG_SPLIT * round))
                       ? two_waves
                       : least(one_wave, gathered);
  if (lines->is_ordered ||
      (lines->skeleton != OCU_SKELETON_REDUCE && half_full < 2 * layout->blocks))
    splits = 1;
  splits = most(1, least(splits, g->length / (2 * round)));
  g->split_length = divide_up(divide_up(g->length, splits), round) * round;
  g->splits = (int)divide_up(g->length, g->split_length);
}
