#include "routines/sorting/bin_index.h"

#include "device/transfer.h"
#include "kernel_text.h"
#include "routines/sorting/radix.h"

enum {
  USES_WITHOUT_INDEX = 2, /* making one costs about as much as these */
  BATCHES_FOR_TEAM = 4,
  /* One block takes longer over such a share of the values than atomic operations over all. */
  LONGEST_SHARE = 32,
  SHORT_FOR_BLOCK = 4096,
};

typedef struct {
  ocu_type type;
  int64_t count;
  int64_t bins;
  int64_t uses;
  ocu_bin_index index; /* into the memo's buffer, if it has one */
} notes;

static void use(ocu_task *task, ocu_type subscript) {
  ocu_task_use(task,
               OCU_TEXTS(text_of_accumulate, text_of_many_bins_job, text_of_many_bins_indexed),
               "typedef %s Subscript; typedef f64 T; constexpr int EXTREME = 0, SLOTS = 1;",
               ocu_type_kernel_name(subscript));
}

void ocu_make_bin_keys(ocu_task *task, const void *subscripts, ocu_type type, int64_t count,
                       int64_t bins, void *keys, void *places) {
  use(task, type);
  ocu_task_launch(task, "bins_make_keys", ocu_task_blocks(count), OCU_TASK_THREADS, 0,
                  (void *[]){&subscripts, &keys, &places, &count, &bins});
}

/* A team's first batch takes a bin that is somewhat longer than the mean. */
static ocu_bin_index layout_for(int64_t count, int64_t bins) {
  const int64_t wanted = ocu_pieces(count + count / 4, bins * OCU_BINS_BATCH);
  const unsigned lanes = 1U << ocu_bits_below(ocu_clamp(wanted, 1, 32));
  const unsigned most = lanes * OCU_BINS_BATCH * BATCHES_FOR_TEAM;
  return (ocu_bin_index){.list_length = (unsigned)(count / most),
                         .bins = (unsigned)bins,
                         .lanes = lanes,
                         .most_for_team = most};
}

static void fill_in(ocu_task *task, const void *subscripts, ocu_type type, uint32_t count,
                    ocu_bin_index *index) {
  const size_t bytes = count * sizeof(uint32_t);
  ocu_radix_job job = {.keys = {ocu_task_scratch(task, bytes), ocu_task_scratch(task, bytes)},
                       .places = {index->places, ocu_task_scratch(task, bytes)},
                       .count = count,
                       .key_bytes = sizeof(uint32_t),
                       .end_bit = ocu_bits_below(index->bins + 2LL)};
  ocu_long_bins *found = ocu_task_scratch(task, sizeof *found);
  ocu_make_bin_keys(task, subscripts, type, count, index->bins, job.keys[0], job.places[0]);
  OCU_TASK_DO(task, ocu_radix_sort(&job));
  if (job.places[0] != index->places)
    OCU_TASK_DO(task, ocu_copy_on_device(index->places, job.places[0], bytes));
  OCU_TASK_DO(task, ocu_fill(found, 0, sizeof *found));
  use(task, OCU_UINT32);
  ocu_task_launch(task, "bins_make_index", ocu_pieces(index->bins, OCU_TASK_THREADS),
                  OCU_TASK_THREADS, bytes, (void *[]){&job.keys[0], &count, index, &found});
  OCU_TASK_DO(task, ocu_download(&index->long_bins, found, sizeof *found));
}

/* Leaves *KEPT null where an index would be too large, or of no use. */
static ocu_status make_index(const ocu_buffer *subscripts, ocu_type type, int64_t count,
                             int64_t bins, ocu_bin_index *index, ocu_buffer **kept) {
  enum { BYTES_TO_MAKE = 5 }; /* for each that is kept, with the sort's */
  *index = layout_for(count, bins);
  const size_t bytes = (size_t)(count + bins + 1 + index->list_length) * sizeof(uint32_t);
  if (count + bins > INT32_MAX || bytes > subscripts->bytes + subscripts->bytes / 16 ||
      ocu_pool_is_short(BYTES_TO_MAKE * bytes))
    return OCU_OK;
  ocu_task task = {0};
  index->places = ocu_task_scratch(&task, bytes);
  if (index->places) {
    index->starts = index->places + count;
    index->listed = index->starts + bins + 1;
    fill_in(&task, subscripts->data, type, (uint32_t)count, index);
  }
  if (ocu_task_is_ok(&task) && index->long_bins.longest <= SHORT_FOR_BLOCK + count / LONGEST_SHARE)
    *kept = ocu_buffer_retain(task.buffers[0]);
  const ocu_status status = ocu_task_end(&task);
  return status == OCU_OUT_OF_MEMORY ? OCU_OK : status;
}

bool ocu_find_bin_index(ocu_task *task, ocu_buffer *subscripts, ocu_type type, int64_t count,
                        int64_t bins, ocu_bin_index *index) {
  ocu_buffer_memo *memo = ocu_buffer_memo_of(subscripts, sizeof(notes));
  if (!memo)
    return false;
  notes known = *(notes *)memo->notes;
  if (known.type != type || known.count != count || known.bins != bins) {
    known = (notes){.type = type, .count = count, .bins = bins};
    ocu_buffer_release(memo->kept);
    memo->kept = NULL;
  }
  if (known.uses++ == USES_WITHOUT_INDEX) {
    ocu_buffer *kept = NULL;
    OCU_TASK_DO(task, make_index(subscripts, type, count, bins, &known.index, &kept));
    /* Finding memory may have dropped it. */
    if (!(memo = ocu_buffer_memo_of(subscripts, sizeof(notes)))) {
      ocu_buffer_release(kept);
      return false;
    }
    ocu_buffer_release(memo->kept);
    memo->kept = kept;
  }
  *(notes *)memo->notes = known;
  *index = known.index;
  if (memo->kept)
    task->buffers[task->buffer_count++] = ocu_buffer_retain(memo->kept);
  return memo->kept;
}

void ocu_offer_bin_index_kernels(ocu_task *task, ocu_type type) {
  use(task, type);
  ocu_task_offer(task, "bins_make_keys");
  if (type == OCU_UINT32)
    ocu_task_offer(task, "bins_make_index");
}
