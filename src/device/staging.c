#include "device/staging.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/setting.h"
#include "device/device.h"
#include "device/pool.h"

/* A worker fills one slot while the other is on the link. */
enum { SLOTS = 2, MAX_WORKERS = OCU_STAGING_SLOTS / SLOTS };

typedef struct {
  char *pinned;
  ocu_stream *stream;
  char *scratch; /* on the device: a chunk of input, then a chunk of output */
  size_t first;
  size_t count; /* of the chunk in flight, or 0 */
} slot;

typedef struct {
  const ocu_staged_job *job;
  const ocu_driver *driver;
  size_t chunk_count; /* elements in a whole chunk */
  size_t lead;        /* how many elements the first chunk lacks */
  _Atomic size_t next_chunk;
  _Atomic int status;
  char message[1024];
} pipeline;

typedef struct {
  slot slots[SLOTS];
  pipeline *shared;
  pthread_t thread;
} worker;

/* Past the cache: an ordinary store would first read each line that it overwrites. */
static void copy_streaming(char *to, const char *from, size_t bytes) {
  size_t done = 0;
#ifdef __SSE2__
  for (; done + sizeof(__m128i) <= bytes; done += sizeof(__m128i))
    _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
  _mm_sfence();
#endif
  memcpy(to + done, from + done, bytes - done);
}

static bool claim_chunk(pipeline *shared, slot *s) {
  const size_t start = shared->next_chunk++ * shared->chunk_count;
  const size_t end = start + shared->chunk_count - shared->lead;
  s->first = start ? start - shared->lead : 0;
  if (s->first >= shared->job->count || shared->status != OCU_OK)
    return false;
  s->count = (end < shared->job->count ? end : shared->job->count) - s->first;
  return true;
}

static ocu_status start_chunk(const pipeline *shared, const slot *s) {
  const ocu_staged_job *job = shared->job;
  const char *in = job->in + s->first * job->in_element_bytes;
  const size_t in_bytes = s->count * job->in_element_bytes;
  OCU_TRY(ocu_check_interrupt());
  if (job->is_in_on_host) {
    copy_streaming(s->pinned, in, in_bytes);
    char *target = job->function ? s->scratch : job->out + s->first * job->out_element_bytes;
    OCU_TRY(shared->driver->copy(target, s->pinned, in_bytes, OCU_HOST_TO_DEVICE, s->stream));
  }
  if (job->function) {
    in = s->scratch + OCU_CHUNK_BYTES;
    OCU_TRY(
        job->function(job->context, s->scratch + OCU_CHUNK_BYTES, s->scratch, s->count, s->stream));
  }
  if (job->is_out_on_host)
    OCU_TRY(shared->driver->copy(s->pinned, in, s->count * job->out_element_bytes,
                                 OCU_DEVICE_TO_HOST, s->stream));
  return OCU_OK;
}

static ocu_status finish_chunk(const pipeline *shared, slot *s) {
  const ocu_staged_job *job = shared->job;
  const size_t bytes = s->count * job->out_element_bytes;
  if (s->count == 0)
    return OCU_OK;
  s->count = 0;
  OCU_TRY(shared->driver->wait_for_stream(s->stream));
  if (job->is_out_on_host)
    memcpy(job->out + s->first * job->out_element_bytes, s->pinned, bytes);
  return OCU_OK;
}

/* Messages are per thread, so the first failure's is carried back to the caller. */
static void record(pipeline *shared, ocu_status status) {
  int expected = OCU_OK;
  if (status != OCU_OK && atomic_compare_exchange_strong(&shared->status, &expected, (int)status))
    snprintf(shared->message, sizeof shared->message, "%s", ocu_message());
}

static void *work(void *argument) {
  worker *self = argument;
  pipeline *shared = self->shared;
  record(shared, shared->driver->attach_thread());
  for (size_t round = 0;; round++) {
    slot *s = &self->slots[round % SLOTS];
    record(shared, finish_chunk(shared, s));
    if (!claim_chunk(shared, s))
      break;
    record(shared, start_chunk(shared, s));
  }
  for (int i = 0; i < SLOTS; i++)
    record(shared, finish_chunk(shared, &self->slots[i]));
  return NULL;
}

static size_t count_workers(size_t chunks, size_t scratch_bytes) {
  size_t count = ocu_usable_cores();
  count = count < MAX_WORKERS ? count : MAX_WORKERS;
  count = count < chunks ? count : chunks;
  while (count > 1 && count * scratch_bytes > ocu_pool_limit() / 4)
    count--;
  return count;
}

static ocu_status equip(slot *s, size_t number) {
  __typeof__(*ocu_device.staging) *const kept = &ocu_device.staging[number];
  OCU_TRY(ocu_device_pin(&kept->pinned, OCU_CHUNK_BYTES));
  if (!kept->stream)
    OCU_TRY(ocu_device_check(ocu_device.driver->create_stream(&kept->stream)));
  *s = (slot){.pinned = kept->pinned, .stream = kept->stream};
  return OCU_OK;
}

ocu_status ocu_run_staged(const ocu_staged_job *job) {
  pipeline shared = {.job = job};
  OCU_TRY(ocu_device_open(&shared.driver));
  const size_t widest = job->in_element_bytes > job->out_element_bytes ? job->in_element_bytes
                                                                       : job->out_element_bytes;
  shared.chunk_count = OCU_CHUNK_BYTES / widest;
  /* Chunks end on the output's huge pages, so that no two threads fault in the same one. */
  if (job->is_out_on_host && job->count > shared.chunk_count)
    shared.lead = (uintptr_t)job->out % OCU_CHUNK_BYTES / widest;

  const size_t slot_bytes = job->function ? 2 * OCU_CHUNK_BYTES : 0;
  const size_t count = count_workers((job->count - 1) / shared.chunk_count + 1, SLOTS * slot_bytes);
  worker workers[MAX_WORKERS] = {0};
  for (size_t i = 0; i < count * SLOTS; i++)
    OCU_TRY(equip(&workers[i / SLOTS].slots[i % SLOTS], i));
  ocu_buffer *scratch = NULL;
  if (job->function)
    OCU_TRY(ocu_buffer_new(count * SLOTS * slot_bytes, &scratch));
  for (size_t w = 0; w < MAX_WORKERS; w++) {
    workers[w].shared = &shared;
    for (size_t i = 0; scratch && w < count && i < SLOTS; i++)
      workers[w].slots[i].scratch = (char *)scratch->data + (w * SLOTS + i) * slot_bytes;
  }

  /* Threads last for one transfer, so a fork never finds any. Fewer threads only cost time. */
  size_t started = 1;
  while (started < count &&
         pthread_create(&workers[started].thread, NULL, work, &workers[started]) == 0)
    started++;
  work(&workers[0]);
  for (size_t w = 1; w < started; w++)
    pthread_join(workers[w].thread, NULL);
  ocu_buffer_release(scratch);
  if (shared.status != OCU_OK)
    return ocu_device_check(ocu_fail((ocu_status)shared.status, "%s", shared.message));
  return OCU_OK;
}
