#include "routines/sorting/sort.h"

#include "device/transfer.h"
#include "graph/call.h"
#include "graph/range.h"
#include "kernel_text.h"
#include "routines/sorting/radix.h"
#include "routines/task.h"

enum { SMALL_TILE = 512, LARGE_TILE = 4096, ITEMS = 8, KEY_MAKING_BLOCKS = 4096 };

typedef struct {
  ocu_task task;
  const void *x;
  void *values;
  double *indices;
  int64_t count;
  int64_t length;
  size_t element_bytes;
  size_t key_bytes;
  bool is_float;
  bool descends;
} sorter;

/* What sort_make_keys finds. */
typedef struct {
  uint64_t varying_bits;
  uint64_t is_lossy;
} survey;

static uint64_t bytes_moved(const sorter *s, size_t for_each) {
  return (uint64_t)s->count * (for_each + (s->indices ? sizeof(double) : 0));
}

static void sort_in_tiles(sorter *s, int tile) {
  int64_t columns = s->count / s->length;
  int length = (int)s->length;
  int bits = ocu_bits_below(length);
  ocu_task_launch(
      &s->task, "sort_tiles", ocu_pieces(columns, tile >> bits), tile / ITEMS,
      bytes_moved(s, 2 * s->element_bytes),
      (void *[]){&s->x, &s->values, &s->indices, &columns, &length, &bits, &s->descends});
}

static survey make_keys(sorter *s, ocu_radix_job *job, bool needs_places) {
  for (int k = 0; needs_places && k < 2; k++)
    job->places[k] = ocu_task_scratch(&s->task, (size_t)s->count * sizeof(uint32_t));
  survey found = {0};
  void *on_device = ocu_task_scratch(&s->task, sizeof found);
  OCU_TASK_DO(&s->task, ocu_fill(on_device, 0, sizeof found));
  ocu_task_launch(&s->task, "sort_make_keys",
                  ocu_clamp(ocu_task_blocks(s->count), 1, KEY_MAKING_BLOCKS), OCU_TASK_THREADS,
                  (uint64_t)s->count * (s->element_bytes + s->key_bytes),
                  (void *[]){&s->x, job->keys, job->places, &on_device, &s->count, &s->descends});
  OCU_TASK_DO(&s->task, ocu_download(&found, on_device, sizeof found));
  return found;
}

/* One column of ordinary floats needs no keys, unless they would save passes. */
static bool sort_as_floats(sorter *s) {
  ocu_radix_job job = {.count = (uint32_t)s->count, .key_bytes = s->key_bytes};
  if (!s->is_float || s->descends || s->indices || s->length < s->count ||
      !ocu_radix_takes_floats())
    return false;
  const survey found = make_keys(s, &job, false);
  if (found.is_lossy || (uint8_t)found.varying_bits == 0)
    return false;
  job.floats = s->x;
  job.keys[0] = s->values;
  job.end_bit = 8 * (int)s->key_bytes;
  OCU_TASK_DO(&s->task, ocu_radix_sort(&job));
  return true;
}

/* Several columns are sorted as one, and then stably by the column that each element came from. */
static void sort_by_radix(sorter *s) {
  ocu_task *task = &s->task;
  ocu_radix_job job = {.count = (uint32_t)s->count, .key_bytes = s->key_bytes};
  for (int k = 0; k < 2; k++)
    job.keys[k] = ocu_task_scratch(task, (size_t)s->count * s->key_bytes);
  const bool has_columns = s->length < s->count;
  const survey found = make_keys(s, &job, s->indices || has_columns);
  if (found.is_lossy && !job.places[0])
    make_keys(s, &job, true);
  if (found.varying_bits) {
    job.first_bit = __builtin_ctzll(found.varying_bits);
    job.end_bit = 64 - __builtin_clzll(found.varying_bits);
  }
  OCU_TASK_DO(task, ocu_radix_sort(&job));
  uint32_t length = (uint32_t)s->length;
  const int64_t blocks = ocu_task_blocks(s->count);
  if (has_columns) {
    ocu_task_launch(task, "sort_column_keys", blocks, OCU_TASK_THREADS,
                    (uint64_t)s->count * 2 * sizeof(uint32_t),
                    (void *[]){job.places, job.keys, &s->count, &length});
    job.key_bytes = sizeof(uint32_t);
    job.first_bit = 0;
    job.end_bit = ocu_bits_below(s->count / s->length);
    OCU_TASK_DO(task, ocu_radix_sort(&job));
    job.keys[0] = NULL;
  }
  ocu_task_launch(task, "sort_finish", blocks, OCU_TASK_THREADS,
                  bytes_moved(s, s->key_bytes + s->element_bytes),
                  (void *[]){&s->x, job.keys, job.places, &s->values, &s->indices, &s->count,
                             &length, &s->descends});
}

static const char *key_type_for(ocu_type type) {
  return ocu_type_bytes(type) == sizeof(uint64_t) ? "u64" : "u32";
}

static void use_sort(ocu_task *task, ocu_type type, int tile) {
  ocu_task_use(task, OCU_TEXTS(text_of_keys, text_of_sort),
               "typedef %s T; typedef %s Key; constexpr int TILE = %d, ITEMS = %d;",
               ocu_type_kernel_name(type), key_type_for(type), tile, ITEMS);
}

typedef struct {
  ocu_type type;
  int64_t count;
  int64_t length;
  bool descends;
} sort_settings;

static ocu_status run_sort(const ocu_call *call) {
  const sort_settings *const how = call->settings;
  const size_t bytes = ocu_type_bytes(how->type);
  sorter s = {.x = call->inputs[0],
              .values = call->outputs[0],
              .indices = call->outputs[1],
              .count = how->count,
              .length = how->length,
              .element_bytes = bytes,
              .key_bytes = bytes == sizeof(uint64_t) ? bytes : sizeof(uint32_t),
              .is_float = ocu_is_float(how->type),
              .descends = how->descends};
  const int tile = s.length <= SMALL_TILE ? SMALL_TILE : LARGE_TILE;
  use_sort(&s.task, how->type, tile);
  if (s.length <= tile)
    sort_in_tiles(&s, tile);
  else if (!sort_as_floats(&s))
    sort_by_radix(&s);
  return ocu_task_end(&s.task);
}

ocu_status ocu_sort_columns(ocu_array *array, bool descends, ocu_array **values,
                            ocu_array **indices) {
  static const ocu_routine routine = {run_sort};
  const sort_settings how = {array->type, array->count, array->shape.extent[0], descends};
  if (how.length > LARGE_TILE)
    OCU_TRY(ocu_radix_check_count(how.count));
  OCU_TRY(ocu_array_call(&(ocu_call_request){
      &routine,
      &how,
      sizeof how,
      {array},
      {{array->type, &array->shape, values}, {OCU_DOUBLE, &array->shape, indices}}}));
  if (indices)
    ocu_array_bound_subscripts(*indices, how.length, how.length == how.count);
  return OCU_OK;
}

enum { DIGIT_BITS = 11, SELECTION_BYTES = (8 << DIGIT_BITS) + 56 };

static void use_select(ocu_task *task, ocu_type type) {
  ocu_task_use(task, OCU_TEXTS(text_of_keys, text_of_select),
               "typedef %s T; typedef %s Key; constexpr int DIGIT_BITS = %d, SELECTION_BYTES = %d;",
               ocu_type_kernel_name(type), key_type_for(type), DIGIT_BITS, SELECTION_BYTES);
}

typedef struct {
  ocu_type type;
  int64_t count;
  uint32_t ranks[2];
} select_settings;

static ocu_status run_select(const ocu_call *given) {
  enum { BLOCKS = 1024, LISTED_SHARE = 64 };
  ocu_call call = *given;
  select_settings how = *(const select_settings *)call.settings;
  const size_t bytes = ocu_type_bytes(how.type);
  ocu_task task = {0};
  void *selection = ocu_task_scratch(&task, SELECTION_BYTES);
  uint32_t room = (uint32_t)ocu_pieces(how.count, LISTED_SHARE);
  void *list = ocu_task_scratch(&task, room * bytes);
  OCU_TASK_DO(&task, ocu_fill(selection, 0, SELECTION_BYTES));
  use_select(&task, how.type);
  for (int end = 8 * (int)bytes; end > 0; end -= DIGIT_BITS) {
    int shift = end > DIGIT_BITS ? end - DIGIT_BITS : 0;
    ocu_task_launch(&task, "select_digit", ocu_clamp(ocu_task_blocks(how.count) / 8, 1, BLOCKS),
                    OCU_TASK_THREADS, (uint64_t)how.count * bytes,
                    (void *[]){call.inputs, &how.count, &selection, &how.ranks[0], &how.ranks[1],
                               &shift, &end, &list, &room, call.outputs});
  }
  return ocu_task_end(&task);
}

ocu_status ocu_select(ocu_array *array, int64_t low_rank, int64_t high_rank, ocu_array **result) {
  static const ocu_routine routine = {run_select};
  const ocu_shape shape = ocu_shape_matrix(3, 1);
  const select_settings how = {
      array->type, array->count, {(uint32_t)low_rank, (uint32_t)high_rank}};
  OCU_TRY(ocu_radix_check_count(how.count));
  return ocu_array_call(
      &(ocu_call_request){&routine, &how, sizeof how, {array}, {{array->type, &shape, result}}});
}

void ocu_offer_sorting_kernels(ocu_task *task, ocu_type type) {
  if (ocu_is_complex(type))
    return;
  use_sort(task, type, SMALL_TILE);
  ocu_task_offer(task, "sort_tiles");
  use_sort(task, type, LARGE_TILE);
  ocu_task_offer(task, "sort_tiles");
  ocu_task_offer(task, "sort_make_keys");
  ocu_task_offer(task, "sort_column_keys");
  ocu_task_offer(task, "sort_finish");
  use_select(task, type);
  if (ocu_is_float(type))
    ocu_task_offer(task, "select_digit");
}
