#include "routines/sorting/bins.h"

#include "device/transfer.h"
#include "graph/affine.h"
#include "graph/call.h"
#include "kernel_text.h"
#include "routines/sorting/bin_index.h"

enum {
  SHARED_BYTES = 32768,
  COUNTING_BLOCKS = 1024,
  COPIED_SLOTS = 64, /* up to which each lane has bins of its own, as in the kernel */
  /* These fix the order of the additions, so they do not depend on the card. */
  SMALLEST_SHARE = 2048,
  MOST_WARPS = 4096,
  MOST_PARTIAL_TOTALS = 1 << 22,
};

typedef struct {
  ocu_type subscript_type;
  ocu_type type;
  int extreme;
  int64_t count;
  int64_t bins;
  int64_t lines;
  int64_t share;       /* of a warp */
  int64_t first_value; /* in their buffer */
  bool goes_across;
} bin_settings;

typedef struct {
  ocu_task task;
  bin_settings how;
  const void *subscripts;
  const void *values;
  void *out;
} binner;

/* In coarse steps, since each is another kernel. */
static int slots_for(int64_t bins) {
  return (int)(bins <= 16             ? 16
               : bins <= COPIED_SLOTS ? COPIED_SLOTS
               : bins <= 256          ? 256
                                      : ocu_pieces(bins, 512) * 512);
}

static int most_slots(ocu_type type) {
  return SHARED_BYTES / (int)ocu_type_bytes(type);
}

/* No slots are for the kernels of many bins. */
static void use(ocu_task *task, ocu_type subscript, ocu_type type, int extreme, int slots) {
  ocu_task_use(task,
               OCU_TEXTS(text_of_accumulate, slots ? NULL : text_of_many_bins_job,
                         text_of_many_bins, text_of_many_bins_indexed),
               "typedef %s Subscript; typedef %s T; constexpr int EXTREME = %d, SLOTS = %d;",
               ocu_type_kernel_name(subscript), ocu_type_kernel_name(type), extreme, slots);
}

static bin_settings settings_for(const ocu_array *subscripts, ocu_type type, int64_t bins,
                                 ocu_reducer reducer) {
  return (bin_settings){.subscript_type = subscripts->type,
                        .type = type,
                        .extreme =
                            (reducer == OCU_REDUCE_Largest) - (reducer == OCU_REDUCE_Smallest),
                        .count = subscripts->count,
                        .bins = bins};
}

/* The array that VALUES are a contiguous part of, which spares a copy; or else they themselves. */
static ocu_array *read_in_place(ocu_array *values, bin_settings *how) {
  if (values->kind != OCU_NODE_STRIDED || ocu_node_is_pending(values->input[0]))
    return values;
  ocu_affine dense = ocu_dense_affine(&values->shape);
  dense.offset = values->strided.offset;
  if (!ocu_view_reaches(values, &(ocu_reach){&dense, &values->shape}))
    return values;
  how->first_value = dense.offset;
  return values->input[0];
}

static binner start(const ocu_call *call) {
  const bin_settings *const how = call->settings;
  const char *const values = call->inputs[1];
  return (binner){.how = *how,
                  .subscripts = call->inputs[0],
                  .values =
                      values ? values + (size_t)how->first_value * ocu_type_bytes(how->type) : NULL,
                  .out = call->outputs[0]};
}

static uint64_t subscript_bytes(const binner *b) {
  return (uint64_t)b->how.count * ocu_type_bytes(b->how.subscript_type);
}

/* Until KERNEL is compiled for these subscripts and so few SLOTS, a fixed one takes uint32. */
static void choose_instance(binner *b, const char *kernel, int slots, int fixed_slots) {
  use(&b->task, b->how.subscript_type, b->how.type, b->how.extreme, slots);
  const double operations = 4.0 * (double)b->how.count * (double)b->how.lines;
  if (b->how.bins >= UINT32_MAX || ocu_task_has_tuned(&b->task, kernel, operations))
    return;
  void *keys = ocu_task_scratch(&b->task, (size_t)b->how.count * sizeof(uint32_t));
  ocu_make_bin_keys(&b->task, b->subscripts, b->how.subscript_type, b->how.count, b->how.bins, keys,
                    NULL);
  b->subscripts = keys;
  use(&b->task, OCU_UINT32, b->how.type, b->how.extreme, fixed_slots);
}

static ocu_status run_count(const ocu_call *call) {
  binner b = start(call);
  const bool is_shared = b.how.bins <= most_slots(OCU_UINT32);
  choose_instance(&b, "bins_count", is_shared ? slots_for(b.how.bins) : 1,
                  is_shared ? most_slots(OCU_UINT32) : 1);
  OCU_TASK_DO(&b.task, ocu_fill(b.out, 0, (size_t)b.how.bins * sizeof(uint64_t)));
  ocu_task_launch(&b.task, "bins_count",
                  ocu_clamp(ocu_task_blocks(b.how.count), 1, COUNTING_BLOCKS), OCU_TASK_THREADS,
                  subscript_bytes(&b),
                  (void *[]){&b.subscripts, &b.how.count, &b.out, &b.how.bins});
  return ocu_task_end(&b.task);
}

ocu_status ocu_count_bins(ocu_array *subscripts, int64_t bins, ocu_array **counts) {
  static const ocu_routine routine = {run_count};
  const ocu_shape shape = ocu_shape_matrix(bins, 1);
  bin_settings how = settings_for(subscripts, OCU_DOUBLE, bins, OCU_REDUCE_Sum);
  how.lines = 1;
  return ocu_array_call(&(ocu_call_request){
      &routine, &how, sizeof how, {subscripts}, {{OCU_UINT64, &shape, counts}}});
}

static ocu_status run_by_warp(const ocu_call *call) {
  binner b = start(call);
  bin_settings *const how = &b.how;
  int bins = (int)how->bins;
  choose_instance(&b, "bins_by_warp", slots_for(bins),
                  bins <= COPIED_SLOTS ? COPIED_SLOTS : most_slots(how->type));
  ocu_task_launch(&b.task, "bins_by_warp", ocu_pieces(how->count, how->share) * how->lines, 32,
                  subscript_bytes(&b) +
                      (uint64_t)(how->count * how->lines) * ocu_type_bytes(how->type),
                  (void *[]){&b.subscripts, &b.values, &how->count, &how->share, &b.out, &bins,
                             &how->lines, &how->goes_across});
  return ocu_task_end(&b.task);
}

ocu_status ocu_reduce_lines_in_bins(ocu_array *subscripts, ocu_array *values, bool goes_across,
                                    int64_t bins, ocu_reducer reducer, ocu_array **totals) {
  static const ocu_routine routine = {run_by_warp};
  bin_settings how = settings_for(subscripts, values->type, bins, reducer);
  how.goes_across = goes_across;
  how.lines = values->count / how.count;
  const int64_t most_warps =
      ocu_pieces(ocu_clamp(MOST_PARTIAL_TOTALS / bins, 1, MOST_WARPS), how.lines);
  how.share = ocu_pieces(ocu_pieces(how.count, most_warps), SMALLEST_SHARE) * SMALLEST_SHARE;
  const int64_t warps = ocu_pieces(how.count, how.share);
  const ocu_shape page = ocu_shape_matrix(bins, how.lines);
  const ocu_shape shape = ocu_shape_with(&page, 2, warps);
  ocu_array *const source = read_in_place(values, &how);
  OCU_HELD(partial);
  OCU_TRY(ocu_array_call(&(ocu_call_request){
      &routine, &how, sizeof how, {subscripts, source}, {{how.type, &shape, &partial}}}));
  return warps > 1 ? ocu_array_reduce(partial, &(ocu_reduction){reducer, 2, 1}, totals, NULL)
                   : ocu_move(&partial, totals);
}

static void reduce_by_index(binner *b, ocu_bin_index *index, int bits) {
  const int64_t lanes = (int64_t)index->long_bins.for_warps * 32;
  const int64_t blocks = index->long_bins.for_blocks + ocu_pieces(lanes, OCU_TASK_THREADS) +
                         ocu_pieces(b->how.bins * index->lanes, OCU_TASK_THREADS);
  use(&b->task, OCU_UINT32, b->how.type, b->how.extreme, 0);
  ocu_task_launch(&b->task, "bins_by_index", blocks, OCU_TASK_THREADS,
                  (uint64_t)(b->how.count + b->how.bins) *
                      (sizeof(uint32_t) + ocu_type_bytes(b->how.type)),
                  (void *[]){&b->values, &b->out, index, &bits});
}

static void reduce_by_atomics(binner *b, int bits) {
  bin_settings *const how = &b->how;
  const bool adds = how->extreme == 0;
  const bool is_sparse = how->bins > 4 * how->count;
  const size_t bytes = ocu_type_bytes(how->type);
  const size_t word_bytes = (size_t)how->bins * (adds ? 2 * bytes : sizeof(uint64_t));
  const size_t exponent_bytes =
      adds ? (size_t)how->bins * sizeof(uint32_t) << ocu_is_complex(how->type) : 0;
  char *words = ocu_task_scratch(&b->task, word_bytes + exponent_bytes);
  char *exponents = words ? words + word_bytes : NULL;
  if (!is_sparse)
    OCU_TASK_DO(&b->task, ocu_fill(words, 0, word_bytes + exponent_bytes));
  choose_instance(b, "bins_in_memory", 0, 0);
  const ocu_bins_pass last = is_sparse ? OCU_BINS_FINISH_USED : OCU_BINS_FINISH_ALL;
  for (ocu_bins_pass pass = is_sparse ? OCU_BINS_CLEAR : OCU_BINS_SCALE; pass <= last; pass++) {
    const bool is_by_bin = pass == OCU_BINS_CLEAR || pass == OCU_BINS_FINISH_ALL;
    if (pass == OCU_BINS_SCALE ? adds : pass != OCU_BINS_FINISH_USED || is_sparse)
      ocu_task_launch(&b->task, "bins_in_memory",
                      ocu_task_blocks(is_by_bin ? how->bins : how->count), OCU_TASK_THREADS,
                      is_by_bin ? (uint64_t)how->bins * bytes
                                : subscript_bytes(b) + (uint64_t)how->count * bytes,
                      (void *[]){&b->subscripts, &b->values, &how->count, &b->out, &how->bins,
                                 &exponents, &words, &bits, &pass});
  }
}

static ocu_status run_in_memory(const ocu_call *call) {
  binner b = start(call);
  const int bits = 62 - ocu_bits_below(b.how.count);
  ocu_bin_index index;
  if (ocu_find_bin_index(&b.task, call->first_input, b.how.subscript_type, b.how.count, b.how.bins,
                         &index))
    reduce_by_index(&b, &index, bits);
  else
    reduce_by_atomics(&b, bits);
  return ocu_task_end(&b.task);
}

ocu_status ocu_reduce_bins(ocu_array *subscripts, ocu_array *values, int64_t bins,
                           ocu_reducer reducer, ocu_array **totals) {
  static const ocu_routine routine = {run_in_memory};
  if (bins <= most_slots(values->type))
    return ocu_reduce_lines_in_bins(subscripts, values, false, bins, reducer, totals);
  const ocu_shape shape = ocu_shape_matrix(bins, 1);
  bin_settings how = settings_for(subscripts, values->type, bins, reducer);
  ocu_array *const source = read_in_place(values, &how);
  return ocu_array_call(&(ocu_call_request){
      &routine, &how, sizeof how, {subscripts, source}, {{how.type, &shape, totals}}});
}

static void offer_totals(ocu_task *task, ocu_type type, int extreme) {
  use(task, OCU_UINT32, type, extreme, COPIED_SLOTS);
  ocu_task_offer(task, "bins_by_warp");
  use(task, OCU_UINT32, type, extreme, most_slots(type));
  ocu_task_offer(task, "bins_by_warp");
  use(task, OCU_UINT32, type, extreme, 0);
  ocu_task_offer(task, "bins_in_memory");
  ocu_task_offer(task, "bins_by_index");
}

void ocu_offer_bin_kernels(ocu_task *task, ocu_type type) {
  for (int k = 0; k < 2 && type == OCU_DOUBLE; k++) {
    use(task, OCU_UINT32, type, 0, k ? most_slots(OCU_UINT32) : 1);
    ocu_task_offer(task, "bins_count");
  }
  if (ocu_is_float(type))
    offer_totals(task, type, 0);
  if (ocu_is_complex(type))
    return;
  offer_totals(task, type, 1);
  offer_totals(task, type, -1);
  ocu_offer_bin_index_kernels(task, type);
}
