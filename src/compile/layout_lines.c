/* Shares the lines of a reduction or a scan between lanes and blocks. */
#include "compile/layout_parts.h"
#include "device/device.h"

enum {
  FEW_ELEMENTS = 32,
  LONG_LINE = 4096,
  SPLITS_FOR_A_LANE = 32,
  /* In rounds. A kernel that stores has too many registers to count on one wave of blocks. */
  LONG_SPLIT = 16,
  LONG_STORING_SPLIT = 3,
  CACHED_FOR_A_LANE = 16, /* elements, so that a core's blocks fit its cache */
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

/* Each stage reads the lines again, so more lanes share fewer lines. Lines that lie side by side
   go down from a cache line in a block to a sector only if the blocks would be too few. */
static int widen_for_stages(const ocu_plan *plan, const ocu_geometry *g, int64_t cores) {
  enum { CACHE_LINE_BYTES = 128, SECTOR_BYTES = 32 };
  const int64_t element_bytes = most(1, (int64_t)widest_load(plan));
  const int64_t wanted = least(OCU_BLOCK_BITS, bits_for(divide_up(g->length, CACHED_FOR_A_LANE)));
  if (g->are_lanes_adjacent)
    return (int)most(g->lane_bits, wanted);
  int64_t bits = least(wanted, OCU_BLOCK_BITS - bits_for(CACHE_LINE_BYTES / element_bytes));
  while (bits < least(wanted, OCU_BLOCK_BITS - bits_for(SECTOR_BYTES / element_bytes)) &&
         (g->count << bits) < 4 * cores * OCU_BLOCK_THREADS)
    bits++;
  return (int)most(g->lane_bits, bits);
}

/* The order of the additions must not depend on which kernel runs the plan, so this does not ask
   how many blocks fit a core. It takes counts that make nearly whole waves for any answer. One
   block gathers all the splits, so its lanes limit them. A split scan reads its input twice, so it
   is split only to fill the card at all. */
static int64_t choose_splits(const ocu_layout *layout, int64_t round, int64_t cores, bool stores) {
  static const int blocks_for_a_core[] = {24, 12, 8};
  enum { HALF_FULL = 4, FEW_ROUNDS = 8 };
  const ocu_geometry *g = &layout->geometry;
  const int64_t gathered = (int64_t)SPLITS_FOR_A_LANE << g->lane_bits;
  if (layout->variant.skeleton != OCU_SKELETON_REDUCE && HALF_FULL * cores < 2 * layout->blocks)
    return 1;
  for (size_t k = 0; k < sizeof blocks_for_a_core / sizeof *blocks_for_a_core; k++) {
    const int64_t splits =
        least(blocks_for_a_core[k] * cores, OCU_MAX_SPLIT_TEAMS) / layout->blocks;
    if (splits <= least(gathered, g->length / ((stores ? LONG_STORING_SPLIT : LONG_SPLIT) * round)))
      return splits;
  }
  const int64_t one_wave = least(HALF_FULL * cores, OCU_MAX_SPLIT_TEAMS) / layout->blocks;
  /* Gathering the splits takes about as long as a few rounds. */
  const int64_t rounds = g->length / round;
  const bool is_reduction = layout->variant.skeleton == OCU_SKELETON_REDUCE;
  return least(least(one_wave, gathered),
               is_reduction && rounds >= FEW_ROUNDS ? rounds : rounds / 2);
}

/* Until each core has some blocks, a split reduction takes as long as one thread does. */
static void spread_over_cores(const ocu_geometry *g, int64_t cores, ocu_variant *variant) {
  enum { BLOCKS_FOR_A_CORE = 2, UNSPLIT_LENGTH = 8192 };
  while (variant->groups > 1 && g->length > UNSPLIT_LENGTH &&
         g->length <
             BLOCKS_FOR_A_CORE * cores * OCU_BLOCK_THREADS * variant->groups * variant->pack)
    variant->groups /= 2;
}

static const ocu_step *last_reducer(const ocu_plan *plan) {
  const ocu_step *step = &plan->steps[plan->step_count - 1];
  while (step->kind != OCU_STEP_REDUCE && step->kind != OCU_STEP_SCAN)
    step--;
  return step;
}

void ocu_lay_out_lines(const ocu_plan *plan, ocu_layout *layout) {
  ocu_geometry *g = &layout->geometry;
  ocu_variant *variant = &layout->variant;
  const int64_t cores = ocu_device_current()->multiprocessors;
  const ocu_step *const reducer = last_reducer(plan); /* an ordered one is alone */
  const bool is_ordered = ocu_is_ordered(reducer->op, plan->steps[reducer->argument[0]].type);
  g->count = count_of(plan, 0, variant->kept);
  g->length = count_of(plan, variant->kept, plan->rank);
  g->are_lanes_adjacent = runs_along_lines(plan, variant->kept);
  if (plan->skeleton != OCU_SKELETON_REDUCE) {
    variant->is_striped = g->are_lanes_adjacent && !is_ordered;
    variant->pack =
        (uint8_t)least(variant->pack, VECTOR_BYTES / (int64_t)ocu_type_bytes(reducer->type));
    if (variant->is_striped)
      variant->groups = OCU_STRIPED_GROUPS;
  }
  if (plan->skeleton == OCU_SKELETON_REDUCE && g->are_lanes_adjacent && variant->groups == 8 &&
      widest_load(plan) >= 8)
    variant->groups = 4; /* so that four lanes fill a sector even on a short line */
  if (plan->skeleton == OCU_SKELETON_REDUCE && variant->stages == 1 && g->count == 1)
    spread_over_cores(g, cores, variant);
  /* A few elements take no longer on one lane, where they add up to Octave's very bits. */
  const bool has_one_lane = is_ordered || g->count * g->length <= FEW_ELEMENTS;
  g->lane_bits = has_one_lane ? 0 : choose_lane_bits(layout, 4 * cores);
  if (variant->stages > 1 && !has_one_lane)
    g->lane_bits = widen_for_stages(plan, g, cores);
  layout->blocks = divide_up(g->count, OCU_BLOCK_THREADS >> g->lane_bits);
  const int64_t round = (int64_t)variant->groups * variant->pack << g->lane_bits;
  const bool stores = plan->steps[plan->step_count - 1].kind == OCU_STEP_STORE;
  const int64_t splits = has_one_lane || variant->stages > 1
                             ? 1
                             : most(1, choose_splits(layout, round, cores, stores));
  g->split_length = divide_up(divide_up(g->length, splits), round) * round;
  g->splits = (int)divide_up(g->length, g->split_length);
}
