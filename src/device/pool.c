#include "device/pool.h"

#include <stdlib.h>

#include "core/size.h"
#include "device/device.h"

enum {
  SMALLEST_SHIFT = 9,
  LARGEST_SHIFT = 30,
  STEP_SHIFT = 3, /* eight sizes in each doubling waste at most an eighth */
  BINS = ((LARGEST_SHIFT - SMALLEST_SHIFT) << STEP_SHIFT) + 2,
  LARGE_GRAIN = 2 << 20,
  /* The cache leaves the rest of the card to users' own code and to other processes. */
  CACHED_SHARE = 4,
};

/* Each bin holds one capacity; the last holds every capacity past 2^LARGEST_SHIFT. */
_Static_assert((int)BINS == (int)OCU_POOL_BINS, "the context has the bins");
static __typeof__(ocu_device.pool) *const pool = &ocu_device.pool;

static const uint64_t MEMO_TICKET = UINT64_MAX / 2; /* which no mirror has */

static uint64_t births;
static ocu_buffer_memo *memos;

static int bin_for(size_t bytes, size_t *capacity) {
  if (bytes <= (size_t)1 << SMALLEST_SHIFT) {
    *capacity = (size_t)1 << SMALLEST_SHIFT;
    return 0;
  }
  if (bytes > (size_t)1 << LARGEST_SHIFT) {
    *capacity = (bytes + LARGE_GRAIN - 1) / LARGE_GRAIN * LARGE_GRAIN;
    return BINS - 1;
  }
  const int doubling = 63 - __builtin_clzll(bytes - 1);
  const size_t steps = ((bytes - 1) >> (doubling - STEP_SHIFT)) + 1;
  *capacity = steps << (doubling - STEP_SHIFT);
  return ((doubling - SMALLEST_SHIFT) << STEP_SHIFT) + (int)steps - (1 << STEP_SHIFT);
}

static ocu_buffer *take_cached(int bin, size_t capacity) {
  for (ocu_buffer **link = &pool->bins[bin]; *link; link = &(*link)->next) {
    ocu_buffer *buffer = *link;
    if (buffer->capacity >= capacity && buffer->capacity <= capacity + (capacity >> STEP_SHIFT)) {
      *link = buffer->next;
      pool->cached_bytes -= buffer->capacity;
      return buffer;
    }
  }
  return NULL;
}

/* Largest first. A null DRIVER drops only the records. */
static void shrink_cache(const ocu_driver *driver, size_t target) {
  for (int bin = BINS - 1; bin >= 0; bin--)
    while (pool->bins[bin] && pool->cached_bytes > target) {
      ocu_buffer *buffer = pool->bins[bin];
      pool->bins[bin] = buffer->next;
      pool->cached_bytes -= buffer->capacity;
      if (driver)
        driver->release(buffer->data);
      free(buffer);
    }
}

static ocu_status open_pool(const ocu_driver **driver) {
  OCU_TRY(ocu_device_open(driver));
  if (pool->limit == 0) {
    const size_t total = ocu_device_current()->total_bytes;
    size_t wanted = total;
    OCU_TRY(ocu_size_from_environment("OCTAVE_CUDA_MEMORY_LIMIT", &wanted));
    pool->limit = wanted > 0 && wanted < total ? wanted : total;
  }
  return OCU_OK;
}

static ocu_status allocate_block(const ocu_driver *driver, size_t capacity, void **data) {
  if (capacity > pool->limit - pool->live_bytes)
    return OCU_OUT_OF_MEMORY;
  shrink_cache(driver, pool->limit - pool->live_bytes - capacity);
  ocu_status status = driver->allocate(capacity, data);
  if (status == OCU_OUT_OF_MEMORY && pool->cached_bytes > 0) {
    shrink_cache(driver, 0);
    status = driver->allocate(capacity, data);
  }
  return ocu_device_check(status);
}

static ocu_status take_block(const ocu_driver *driver, size_t bytes, ocu_buffer **result) {
  size_t capacity = 0;
  const int bin = bin_for(bytes, &capacity);
  *result = take_cached(bin, capacity);
  if (*result)
    return OCU_OK;
  void *data = NULL;
  OCU_TRY(allocate_block(driver, capacity, &data));
  *result = malloc(sizeof **result);
  if (!*result) {
    driver->release(data);
    return ocu_fail_host_memory();
  }
  (*result)->data = data;
  (*result)->capacity = capacity;
  return OCU_OK;
}

ocu_status ocu_fail_device_memory(double bytes, size_t promised) {
  ocu_pool_usage usage;
  OCU_TRY(ocu_pool_measure(&usage));
  const size_t free_bytes = usage.available_bytes > promised ? usage.available_bytes - promised : 0;
  return ocu_fail(OCU_OUT_OF_MEMORY,
                  "out of device memory: %s asked for, %s free; clear arrays or use single",
                  ocu_format_size(bytes).text, ocu_format_size((double)free_bytes).text);
}

static void drop_memo(ocu_buffer *owner) {
  ocu_buffer_memo *const memo = owner->memo;
  if (!memo)
    return;
  owner->memo = NULL;
  if ((*memo->link = memo->next))
    memo->next->link = memo->link;
  ocu_buffer_release(memo->kept);
  free(memo);
}

bool ocu_pool_drop_memos(void) {
  const bool had_some = memos;
  while (memos)
    drop_memo(memos->owner);
  return had_some;
}

ocu_buffer_memo *ocu_buffer_memo_of(ocu_buffer *buffer, size_t note_bytes) {
  if (buffer->bytes <= sizeof buffer->mirrored)
    return NULL;
  if (buffer->mirror_ticket != MEMO_TICKET)
    drop_memo(buffer);
  if (buffer->memo || !(buffer->memo = calloc(1, sizeof *memos + note_bytes)))
    return buffer->memo;
  *buffer->memo = (ocu_buffer_memo){buffer, memos, &memos, .notes = buffer->memo + 1};
  if (memos)
    memos->link = &buffer->memo->next;
  buffer->mirror_ticket = MEMO_TICKET;
  return memos = buffer->memo;
}

void ocu_buffer_note_change(ocu_buffer *buffer) {
  buffer->mirror_ticket = 0;
  drop_memo(buffer);
}

bool ocu_pool_is_short(size_t bytes) {
  return pool->live_bytes + bytes > pool->limit - pool->limit / CACHED_SHARE;
}

ocu_status ocu_buffer_new(size_t bytes, ocu_buffer **result) {
  const ocu_driver *driver = NULL;
  OCU_TRY(open_pool(&driver));
  if (bytes > pool->limit)
    return ocu_fail_device_memory((double)bytes, 0);
  ocu_buffer *buffer = NULL;
  /* Reclaiming needs some memory itself, so it starts before the last is gone. */
  if (ocu_pool_is_short(bytes) && ocu_hook.reclaim_memory)
    ocu_hook.reclaim_memory();
  ocu_status status = take_block(driver, bytes, &buffer);
  if (status == OCU_OUT_OF_MEMORY && ocu_pool_drop_memos())
    status = take_block(driver, bytes, &buffer);
  if (status == OCU_OUT_OF_MEMORY && ocu_hook.reclaim_memory && ocu_hook.reclaim_memory())
    status = take_block(driver, bytes, &buffer);
  if (!buffer)
    return status == OCU_OUT_OF_MEMORY ? ocu_fail_device_memory((double)bytes, 0) : status;
  *buffer = (ocu_buffer){.data = buffer->data,
                         .bytes = bytes,
                         .capacity = buffer->capacity,
                         .references = 1,
                         .generation = ocu_device_generation(),
                         .birth = ++births,
                         .card = ocu_device_index()};
  pool->live_bytes += buffer->capacity;
  pool->live_buffers++;
  if (driver->mark_used)
    driver->mark_used(buffer->data, bytes);
  *result = buffer;
  return OCU_OK;
}

void ocu_buffer_release(ocu_buffer *buffer) {
  if (!buffer || --buffer->references > 0)
    return;
  drop_memo(buffer);
  if (buffer->watcher)
    *buffer->watcher = NULL;
  if (buffer->taint)
    ocu_hook.release_taint(buffer->taint);
  const ocu_driver *driver = NULL;
  if (buffer->generation != ocu_device_generation() || ocu_device_open(&driver) != OCU_OK) {
    free(buffer);
    return;
  }
  pool->live_bytes -= buffer->capacity;
  pool->live_buffers--;
  if (driver->mark_used)
    driver->mark_used(buffer->data, 0);
  const size_t room = pool->limit / CACHED_SHARE;
  if (buffer->capacity > room) {
    driver->release(buffer->data);
    free(buffer);
    return;
  }
  if (pool->cached_bytes + buffer->capacity > room)
    shrink_cache(driver, room - buffer->capacity);
  size_t capacity = 0;
  const int bin = bin_for(buffer->capacity, &capacity);
  buffer->next = pool->bins[bin];
  pool->bins[bin] = buffer;
  pool->cached_bytes += buffer->capacity;
}

ocu_status ocu_fail_dead_array(void) {
  if (ocu_device_index() < 0 && ocu_device_open(NULL) == OCU_CONTEXT_LOST)
    return ocu_fail(OCU_DEAD_ARRAY, "the array no longer exists on the device: %s", ocu_message());
  return ocu_fail(OCU_DEAD_ARRAY, "the array no longer exists on the device, which was reset or "
                                  "reselected after the array was made; make it again");
}

ocu_status ocu_pool_measure(ocu_pool_usage *usage) {
  const ocu_driver *driver = NULL;
  OCU_TRY(open_pool(&driver));
  size_t free_bytes = 0;
  OCU_TRY(ocu_device_check(driver->free_memory(&free_bytes)));
  *usage = (ocu_pool_usage){pool->live_bytes, pool->live_buffers, pool->cached_bytes, 0};
  usage->available_bytes = free_bytes + pool->cached_bytes;
  if (usage->available_bytes > pool->limit - pool->live_bytes)
    usage->available_bytes = pool->limit - pool->live_bytes;
  return OCU_OK;
}

uint64_t ocu_pool_births(void) {
  return births;
}

size_t ocu_pool_limit(void) {
  return open_pool(NULL) == OCU_OK ? pool->limit : 0;
}

size_t ocu_pool_live_bytes(void) {
  return pool->live_bytes;
}

void ocu_pool_trim(void) {
  const ocu_driver *driver = NULL;
  if (ocu_device_index() >= 0 && ocu_device_open(&driver) == OCU_OK)
    shrink_cache(driver, 0);
}

static void forget_blocks(void) {
  shrink_cache(NULL, 0);
}

OCU_OBSERVE_CONTEXT(.before_clear = forget_blocks)
