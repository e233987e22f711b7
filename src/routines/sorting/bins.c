#include "routines/sorting/bins.h"

#include "routines/task.h"
#include "device/transfer.h"
#include "kernel_text.h"
#include "routines/sorting/radix.h"

enum {
  SHARED_BYTES = 32768,
  COUNTING_BLOCKS = 1024,
  /* These fix the order of the additions, so they do not depend on the card. */
  SMALLEST_SHARE = 2048,
  MOST_WARPS = 4096,
  MOST_PARTIAL_TOTALS = 1 << 22,
  FAN = 16, /* as in the kernels */
};

typedef struct {
  ocu_task task;
  const void *subscripts;
  const void *values;
  int64_t count;
  int64_t bins;
  ocu_type type;
  uint64_t input_bytes;
} binner;

/* In coarse steps, since each is another kernel. */
static int slots_for(int64_t bins) {
  return (int)(bins <= 16 ? 16 : bins <= 64 ? 64 : bins <= 256 ? 256 : ocu_pieces(bins, 512) * 512);
}

static binner start(ocu_array *subscripts, ocu_array *values, int64_t bins, ocu_reducer reducer,
                    int slots) {
  const int extreme = (reducer == OCU_REDUCE_Largest) - (reducer == OCU_REDUCE_Smallest);
  binner b = {.count = ocu_array_count(subscripts),
              .bins = bins,
              .type = values ? ocu_array_type(values) : OCU_DOUBLE,
              .input_bytes = ocu_array_bytes(subscripts) + (values ? ocu_array_bytes(values) : 0)};
  b.subscripts = ocu_task_input(&b.task, subscripts);
  b.values = ocu_task_input(&b.task, values);
  ocu_task_use(&b.task, text_of_accumulate,
               "typedef %s Subscript; typedef %s T; constexpr int EXTREME = %d, SLOTS = %d;",
               ocu_type_kernel_name(ocu_array_type(subscripts)), ocu_type_kernel_name(b.type),
               extreme, slots);
  return b;
}

ocu_status ocu_count_bins(ocu_array *subscripts, int64_t bins, ocu_array **counts) {
  const bool is_shared = bins <= SHARED_BYTES / (int64_t)sizeof(uint32_t);
  binner b = start(subscripts, NULL, bins, OCU_REDUCE_Sum, is_shared ? slots_for(bins) : 1);
  const ocu_shape shape = ocu_shape_matrix(bins, 1);
  void *totals = ocu_task_output(&b.task, OCU_UINT64, &shape, counts);
  OCU_TASK_DO(&b.task, ocu_fill(totals, 0, (size_t)bins * sizeof(uint64_t)));
  ocu_task_launch(&b.task, "bins_count", ocu_clamp(ocu_task_blocks(b.count), 1, COUNTING_BLOCKS),
                  OCU_TASK_THREADS, b.input_bytes,
                  (void *[]){&b.subscripts, &b.count, &totals, &bins});
  return ocu_task_end(&b.task);
}

ocu_status ocu_reduce_lines_in_bins(ocu_array *subscripts, ocu_array *values, bool goes_across,
                                    int64_t bins, ocu_reducer reducer, ocu_array **totals) {
  binner b = start(subscripts, values, bins, reducer, slots_for(bins));
  int64_t lines = ocu_array_count(values) / b.count;
  const int64_t most_warps =
      ocu_pieces(ocu_clamp(MOST_PARTIAL_TOTALS / bins, 1, MOST_WARPS), lines);
  int64_t share = ocu_pieces(ocu_pieces(b.count, most_warps), SMALLEST_SHARE) * SMALLEST_SHARE;
  const int64_t warps = ocu_pieces(b.count, share);
  const ocu_shape page = ocu_shape_matrix(bins, lines);
  const ocu_shape shape = ocu_shape_with(&page, 2, warps);
  OCU_HELD(partial);
  void *out = ocu_task_output(&b.task, b.type, &shape, warps == 1 ? totals : &partial);
  int few_bins = (int)bins;
  ocu_task_launch(&b.task, "bins_by_warp", warps * lines, 32, b.input_bytes,
                  (void *[]){&b.subscripts, &b.values, &b.count, &share, &out, &few_bins, &lines,
                             &goes_across});
  OCU_TRY(ocu_task_end(&b.task));
  return partial ? ocu_array_reduce(partial, &(ocu_reduction){reducer, 2, 1}, totals, NULL)
                 : OCU_OK;
}

/* Sorts the values by bin, and builds a tree of totals over them. */
static ocu_status reduce_many(binner *b, ocu_array **totals) {
  ocu_task *task = &b->task;
  const size_t count = (size_t)b->count;
  const size_t bytes = ocu_type_bytes(b->type);
  const ocu_shape shape = ocu_shape_matrix(b->bins, 1);
  void *out = ocu_task_output(task, b->type, &shape, totals);
  char *tree = ocu_task_scratch(task, (count + count / (FAN - 1)) * bytes);
  ocu_radix_job job = {.count = (uint32_t)count,
                       .key_bytes = sizeof(uint32_t),
                       .end_bit = ocu_bits_below(b->bins + 1)};
  for (int k = 0; k < 2; k++) {
    job.keys[k] = ocu_task_scratch(task, count * sizeof(uint32_t));
    job.places[k] = ocu_task_scratch(task, count * sizeof(uint32_t));
  }
  const int64_t blocks = ocu_task_blocks(b->count);
  ocu_task_launch(task, "bins_make_keys", blocks, OCU_TASK_THREADS, 0,
                  (void *[]){&b->subscripts, job.keys, job.places, &b->count, &b->bins});
  OCU_TASK_DO(task, ocu_radix_sort(&job));
  ocu_task_launch(task, "bins_fetch", blocks, OCU_TASK_THREADS, 0,
                  (void *[]){&b->values, job.places, &tree, &b->count});
  char *level = tree;
  for (int64_t width = b->count; ocu_task_is_ok(task) && width >= FAN; width /= FAN) {
    ocu_task_launch(task, "bins_add_level", ocu_pieces(width / FAN, OCU_TASK_THREADS),
                    OCU_TASK_THREADS, 0, (void *[]){&level, &width});
    level += (size_t)width * bytes;
  }
  ocu_task_launch(task, "bins_from_tree", ocu_pieces(b->bins, OCU_TASK_THREADS), OCU_TASK_THREADS,
                  0, (void *[]){job.keys, &tree, &b->count, &out, &b->bins});
  return ocu_task_end(task);
}

ocu_status ocu_reduce_bins(ocu_array *subscripts, ocu_array *values, int64_t bins,
                           ocu_reducer reducer, ocu_array **totals) {
  if (bins <= SHARED_BYTES / (int64_t)ocu_type_bytes(ocu_array_type(values)))
    return ocu_reduce_lines_in_bins(subscripts, values, false, bins, reducer, totals);
  OCU_TRY(ocu_radix_check_count(ocu_array_count(values)));
  OCU_TRY(ocu_radix_check_count(bins));
  binner b = start(subscripts, values, bins, reducer, 1);
  return reduce_many(&b, totals);
}
