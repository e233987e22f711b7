#include "graph/memo.h"

#include <stdlib.h>
#include <string.h>

#include "graph/affine.h"

enum { RECENT_UPLOADS = 8 };

typedef struct {
  ocu_array *array;
  void *elements; /* on the host */
} upload;

static ocu_memo *memos;
static upload uploads[RECENT_UPLOADS]; /* the latest first */

static ocu_memo *memo_of(ocu_array *array) {
  if (array->memo || array->holders == 0 || !(array->memo = malloc(sizeof *array->memo)))
    return array->memo;
  *array->memo = (ocu_memo){.owner = array, .next = memos, .link = &memos};
  if (memos)
    memos->link = &array->memo->next;
  return memos = array->memo;
}

ocu_array *ocu_memo_find(const ocu_array *array, uint64_t key) {
  for (int k = 0; array->memo && k < OCU_MEMO_ENTRIES; k++)
    if (array->memo->entries[k].key == key)
      return array->memo->entries[k].value;
  return NULL;
}

void ocu_memo_store(ocu_array *array, uint64_t key, ocu_array *value) {
  enum { SMALLEST_BLOCK = 512 }; /* of the pool */
  const size_t share = ocu_array_bytes(array) + ocu_array_bytes(array) / 16;
  const size_t limit = share > SMALLEST_BLOCK ? share : SMALLEST_BLOCK;
  ocu_memo *const memo =
      ocu_array_bytes(value) <= limit && !ocu_memo_find(array, key) ? memo_of(array) : NULL;
  if (!memo)
    return;
  size_t bytes = ocu_array_bytes(value);
  /* From the newest entry to the oldest, whose place the value takes. */
  for (int age = OCU_MEMO_ENTRIES - 1; age >= 0; age--) {
    __typeof__(*memo->entries) *const entry =
        &memo->entries[(memo->oldest + age) % OCU_MEMO_ENTRIES];
    bytes += entry->value ? ocu_array_bytes(entry->value) : 0;
    if (bytes <= limit && age > 0)
      continue;
    ocu_node_drop_reader(entry->value);
    entry->key = age == 0 ? key : 0;
    entry->value = age == 0 ? ocu_node_add_reader(value) : NULL;
  }
  memo->oldest = (memo->oldest + 1) % OCU_MEMO_ENTRIES;
}

void *ocu_memo_on_host(ocu_array *array, size_t bytes) {
  ocu_memo *const memo = memo_of(array);
  if (memo && !memo->on_host)
    memo->on_host = calloc(1, bytes);
  return memo ? memo->on_host : NULL;
}

uint64_t ocu_memo_version(ocu_array *array) {
  static uint64_t latest;
  if (array->version == 0)
    array->version = ++latest;
  return array->version;
}

void ocu_memo_store_count(ocu_array *mask, ocu_array *count) {
  if (mask->count <= 1)
    return;
  ocu_memo_store(mask, OCU_MEMO_NONZERO_COUNT, count);
  ocu_memo_store(ocu_node_without_reshapes(mask), OCU_MEMO_NONZERO_COUNT, count);
}

static void forget_upload(upload *entry) {
  ocu_node_drop_reader(entry->array);
  free(entry->elements);
  *entry = (upload){0};
}

static bool is_upload_of(const upload *entry, const ocu_array *array, const void *host) {
  const ocu_array *const kept = entry->array;
  return kept && kept->type == array->type && kept->generation == array->generation &&
         ocu_shape_equal(&kept->shape, &array->shape) &&
         memcmp(entry->elements, host, ocu_array_bytes(array)) == 0;
}

ocu_array *ocu_memo_recent_upload(ocu_array *array, const void *host) {
  size_t k = 0;
  while (k < RECENT_UPLOADS && !is_upload_of(&uploads[k], array, host))
    k++;
  const bool is_new = k == RECENT_UPLOADS;
  if (is_new) {
    forget_upload(&uploads[--k]);
    void *const copy = malloc(ocu_array_bytes(array));
    if (copy)
      uploads[k] = (upload){ocu_node_add_reader(array), memcpy(copy, host, ocu_array_bytes(array))};
  }
  const upload latest = uploads[k];
  memmove(uploads + 1, uploads, k * sizeof *uploads);
  uploads[0] = latest;
  return is_new ? NULL : latest.array;
}

void ocu_memo_forget(ocu_array *array) {
  ocu_node_drop_memo(array);
  array->record = (ocu_range_record){0};
  array->version = 0;
}

void ocu_memo_drop_all(void) {
  for (int k = 0; k < RECENT_UPLOADS; k++)
    forget_upload(&uploads[k]);
  while (memos)
    ocu_node_drop_memo(memos->owner);
  ocu_pool_drop_memos();
}
