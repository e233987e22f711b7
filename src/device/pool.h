/* Pooled device memory. All work is ordered on one stream, so a block is reused without a wait. */
#ifndef OCU_DEVICE_POOL_H
#define OCU_DEVICE_POOL_H

#include "device/driver.h"

OCU_BEGIN_C

typedef struct ocu_buffer {
  void *data;
  size_t bytes;    /* asked for */
  size_t capacity; /* held */
  int64_t references;
  uint64_t generation;
  uint64_t birth; /* rises with each new buffer */
  int card;
  int slot; /* for src/run: its place in the recording that has this number */
  uint64_t recording;
  struct ocu_taint *taint; /* for src/run: the domain checks that the data rests on */
  /* Whatever writes the data sets this to 0, which ends a mirror and a memo alike. */
  uint64_t mirror_ticket;
  uint64_t mirrored[2]; /* for src/run: the host's mirror of a scalar, once it has been read */
  struct ocu_buffer_memo *memo;
  struct ocu_buffer **watcher; /* a weak reference, cleared when the buffer is released */
  struct ocu_buffer *next;     /* in the pool's lists */
} ocu_buffer;

/* What a routine has derived from a buffer's data. Unlike an array's memo, it serves replays. */
typedef struct ocu_buffer_memo {
  ocu_buffer *owner;
  struct ocu_buffer_memo *next; /* of any buffer */
  struct ocu_buffer_memo **link;
  ocu_buffer *kept; /* a reference, or NULL */
  void *notes;      /* zeros at first */
} ocu_buffer_memo;

typedef struct {
  size_t live_bytes;
  size_t live_buffers;
  size_t cached_bytes;
  size_t available_bytes; /* free on the device or cached here, within OCTAVE_CUDA_MEMORY_LIMIT */
} ocu_pool_usage;

ocu_status ocu_buffer_new(size_t bytes, ocu_buffer **result);
static inline ocu_buffer *ocu_buffer_retain(ocu_buffer *buffer) { /* accepts NULL */
  if (buffer)
    buffer->references++;
  return buffer;
}
void ocu_buffer_release(ocu_buffer *buffer); /* accepts NULL */
/* NULL for a scalar, or if the host has no memory. Any new buffer may drop every memo. */
ocu_buffer_memo *ocu_buffer_memo_of(ocu_buffer *buffer, size_t note_bytes);
void ocu_buffer_note_change(ocu_buffer *buffer);
/* True if there were any. */
bool ocu_pool_drop_memos(void);
/* Whether taking BYTES more would start to reclaim memory. */
bool ocu_pool_is_short(size_t bytes);
/* Fails with OCU_DEAD_ARRAY, saying why an earlier generation's memory has gone. */
ocu_status ocu_fail_dead_array(void);

/* The birth of the newest buffer. */
uint64_t ocu_pool_births(void);
ocu_status ocu_pool_measure(ocu_pool_usage *usage);
/* The most that the pool may hold on the open device. */
size_t ocu_pool_limit(void);
size_t ocu_pool_live_bytes(void);
/* Fails with OCU_OUT_OF_MEMORY, giving BYTES and what is free once PROMISED bytes are taken. */
ocu_status ocu_fail_device_memory(double bytes, size_t promised);
/* Returns cached blocks to the driver. */
void ocu_pool_trim(void);

OCU_END_C
#endif
