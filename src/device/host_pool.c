#include "device/host_pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "device/device.h"
#include "device/staging.h"

enum {
  SMALLEST_BYTES = 256 << 10,
  GRAIN = 64 << 10, /* whole pages, since no page can be pinned twice */
  MOST_BLOCKS = 32,
  MOST_KEPT_BYTES = 512 << 20,
  HOST_SHARE = 32,
};

typedef struct {
  void *memory; /* NULL in a free slot */
  size_t capacity;
  bool is_in_use;
  uint64_t last_use;
  const ocu_driver *pinner;
  uint64_t generation; /* in which it was pinned, or 0 */
} block;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static block blocks[MOST_BLOCKS];
static size_t kept_bytes;
static uint64_t uses;

static size_t kept_limit(void) {
  static size_t limit;
  if (limit == 0) {
    const size_t share =
        (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE) / HOST_SHARE;
    limit = share < MOST_KEPT_BYTES ? share : MOST_KEPT_BYTES;
  }
  return limit;
}

bool ocu_host_pool_suits(size_t bytes) {
  return bytes >= SMALLEST_BYTES && bytes <= kept_limit();
}

static size_t capacity_for(size_t bytes) {
  return (bytes + GRAIN - 1) / GRAIN * GRAIN;
}

static bool is_pinned(const block *b) {
  return b->generation == ocu_device_generation();
}

static void unpin(block *b) {
  if (is_pinned(b))
    b->pinner->unpin(b->memory);
  b->generation = 0;
}

/* A child must see its parent's arrays, and the card must not go on writing to the child's copy. */
static void before_fork(void) {
  pthread_mutex_lock(&lock);
  for (block *b = blocks; b < blocks + MOST_BLOCKS; b++)
    unpin(b);
}

static void after_fork(void) {
  pthread_mutex_unlock(&lock);
}

/* Memory that cannot be pinned still saves its page faults. */
static void pin(block *b) {
  static bool watches_forks;
  if (is_pinned(b) || ocu_device_index() < 0 || ocu_device_open(&b->pinner) != OCU_OK ||
      !b->pinner->pin)
    return;
  watches_forks = watches_forks || pthread_atfork(before_fork, after_fork, after_fork) == 0;
  if (watches_forks && b->pinner->pin(b->memory, b->capacity) == OCU_OK)
    b->generation = ocu_device_generation();
}

static block *block_at(const void *memory) {
  for (block *b = blocks; b < blocks + MOST_BLOCKS; b++)
    if (b->memory == memory)
      return b;
  return NULL;
}

static bool free_oldest(void) {
  block *oldest = NULL;
  for (block *b = blocks; b < blocks + MOST_BLOCKS; b++)
    if (b->memory && !b->is_in_use && (!oldest || b->last_use < oldest->last_use))
      oldest = b;
  if (!oldest)
    return false;
  unpin(oldest);
  free(oldest->memory);
  kept_bytes -= oldest->capacity;
  *oldest = (block){0};
  return true;
}

static bool has_room(size_t capacity) {
  return kept_bytes + capacity <= kept_limit() && block_at(NULL);
}

void *ocu_host_pool_take(size_t bytes) {
  const size_t capacity = capacity_for(bytes);
  block *best = NULL;
  pthread_mutex_lock(&lock);
  for (block *b = blocks; b < blocks + MOST_BLOCKS; b++)
    if (b->memory && !b->is_in_use && b->capacity >= capacity &&
        b->capacity <= capacity + capacity / 8 && (!best || b->capacity < best->capacity))
      best = b;
  if (best) {
    best->is_in_use = true;
    pin(best);
  }
  while (!best && !has_room(capacity) && free_oldest())
    ;
  void *memory = best ? best->memory : NULL;
  pthread_mutex_unlock(&lock);
  if (!memory &&
      posix_memalign(&memory, capacity > OCU_CHUNK_BYTES ? OCU_CHUNK_BYTES : GRAIN, capacity) != 0)
    return NULL;
  return memory;
}

void ocu_host_pool_give_back(void *memory, size_t bytes) {
  pthread_mutex_lock(&lock);
  block *b = block_at(memory);
  if (!b && has_room(capacity_for(bytes))) {
    b = block_at(NULL);
    *b = (block){.memory = memory, .capacity = capacity_for(bytes)};
    kept_bytes += b->capacity;
  }
  if (b) {
    b->is_in_use = false;
    b->last_use = ++uses;
  } else {
    free(memory);
  }
  pthread_mutex_unlock(&lock);
}

bool ocu_host_pool_is_pinned(const void *memory) {
  pthread_mutex_lock(&lock);
  bool answer = false;
  for (const block *b = blocks; b < blocks + MOST_BLOCKS; b++)
    answer |= (uintptr_t)memory - (uintptr_t)b->memory < b->capacity && is_pinned(b);
  pthread_mutex_unlock(&lock);
  return answer;
}

void ocu_host_pool_trim(void) {
  pthread_mutex_lock(&lock);
  while (free_oldest())
    ;
  pthread_mutex_unlock(&lock);
}

OCU_OBSERVE_CONTEXT(.before_close = ocu_host_pool_trim)
