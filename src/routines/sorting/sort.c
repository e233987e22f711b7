#include "routines/sorting/sort.h"

#include "graph/reduction.h"
#include "routines/task.h"
#include "device/transfer.h"
#include "kernel_text.h"
#include "routines/sorting/radix.h"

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

ocu_status ocu_sort_columns(ocu_array *array, bool descends, ocu_array **values,
                            ocu_array **indices) {
  const ocu_type type = ocu_array_type(array);
  const ocu_shape shape = *ocu_array_shape(array);
  const bool is_wide = ocu_type_bytes(type) == sizeof(uint64_t);
  sorter s = {.count = ocu_array_count(array),
              .length = shape.extent[0],
              .element_bytes = ocu_type_bytes(type),
              .key_bytes = is_wide ? sizeof(uint64_t) : sizeof(uint32_t),
              .is_float = ocu_is_float(type),
              .descends = descends};
  if (s.length > LARGE_TILE)
    OCU_TRY(ocu_radix_check_count(s.count));
  s.x = ocu_task_input(&s.task, array);
  s.values = ocu_task_output(&s.task, type, &shape, values);
  s.indices = ocu_task_output(&s.task, OCU_DOUBLE, &shape, indices);
  const int tile = s.length <= SMALL_TILE ? SMALL_TILE : LARGE_TILE;
  ocu_task_use(&s.task, text_of_sort,
               "typedef %s T; typedef %s Key; constexpr int TILE = %d, ITEMS = %d;",
               ocu_type_kernel_name(type), is_wide ? "u64" : "u32", tile, ITEMS);
  s.task.header = text_of_keys;
  if (s.length <= tile)
    sort_in_tiles(&s, tile);
  else if (!sort_as_floats(&s))
    sort_by_radix(&s);
  OCU_TRY(ocu_task_end(&s.task));
  if (indices)
    ocu_array_bound_subscripts(*indices, s.length);
  return OCU_OK;
}

ocu_status ocu_select(ocu_array *array, int64_t low_rank, int64_t high_rank, ocu_array **result) {
  enum {
    DIGIT_BITS = 11,
    SELECTION_BYTES = (8 << DIGIT_BITS) + 56,
    BLOCKS = 1024,
    LISTED_SHARE = 64
  };
  const ocu_type type = ocu_array_type(array);
  const ocu_shape shape = ocu_shape_matrix(3, 1);
  int64_t count = ocu_array_count(array);
  uint32_t ranks[] = {(uint32_t)low_rank, (uint32_t)high_rank};
  ocu_task task = {.status = ocu_radix_check_count(count), .header = text_of_keys};
  const void *x = ocu_task_input(&task, array);
  void *values = ocu_task_output(&task, type, &shape, result);
  void *selection = ocu_task_scratch(&task, SELECTION_BYTES);
  uint32_t room = (uint32_t)ocu_pieces(count, LISTED_SHARE);
  void *list = ocu_task_scratch(&task, room * ocu_type_bytes(type));
  OCU_TASK_DO(&task, ocu_fill(selection, 0, SELECTION_BYTES));
  ocu_task_use(&task, text_of_select,
               "typedef %s T; typedef %s Key; constexpr int DIGIT_BITS = %d, SELECTION_BYTES = %d;",
               ocu_type_kernel_name(type), type == OCU_DOUBLE ? "u64" : "u32", DIGIT_BITS,
               SELECTION_BYTES);
  for (int end = 8 * (int)ocu_type_bytes(type); end > 0; end -= DIGIT_BITS) {
    int shift = end > DIGIT_BITS ? end - DIGIT_BITS : 0;
    ocu_task_launch(&task, "select_digit", ocu_clamp(ocu_task_blocks(count) / 8, 1, BLOCKS),
                    OCU_TASK_THREADS, ocu_array_bytes(array),
                    (void *[]){&x, &count, &selection, &ranks[0], &ranks[1], &shift, &end, &list,
                               &room, &values});
  }
  return ocu_task_end(&task);
}

ocu_status ocu_lookup(ocu_array *table, ocu_array *values, bool must_match, ocu_array **result) {
  ocu_task task = {0};
  int64_t length = ocu_array_count(table);
  int64_t count = ocu_array_count(values);
  const void *entries = ocu_task_input(&task, table);
  const void *y = ocu_task_input(&task, values);
  void *found = ocu_task_output(&task, OCU_DOUBLE, ocu_array_shape(values), result);
  ocu_task_use(&task, text_of_lookup, "typedef %s T;", ocu_type_kernel_name(ocu_array_type(table)));
  ocu_task_launch(&task, "lookup", ocu_task_blocks(count), OCU_TASK_THREADS,
                  ocu_array_bytes(values) + (uint64_t)count * sizeof(double),
                  (void *[]){&entries, &length, &y, &found, &count, &must_match});
  return ocu_task_end(&task);
}
