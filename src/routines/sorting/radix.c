#include "config.h"

#include "routines/sorting/radix.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "device/activity.h"
#include "device/cuda/library.h"
#include "device/device.h"
#include "device/queue.h"
#include "routines/task.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

ocu_status ocu_radix_check_count(int64_t count) {
  return count < UINT32_MAX
             ? OCU_OK
             : ocu_fail(OCU_PAST_LIMIT, "%lld elements are too many to sort; the most is %u",
                        (long long)count, UINT32_MAX - 1);
}

static unsigned digit_of(const ocu_radix_job *job, size_t k, int bit) {
  const uint64_t key = job->key_bytes == sizeof key ? ((const uint64_t *)job->keys[0])[k]
                                                    : ((const uint32_t *)job->keys[0])[k];
  const int width = (int)ocu_clamp(job->end_bit - bit, 0, DIGIT_BITS);
  return (unsigned)(key >> bit) & ((1U << width) - 1);
}

static void sort_by_digit(ocu_radix_job *job, int bit) {
  size_t starts[DIGITS + 1] = {0};
  for (size_t k = 0; k < job->count; k++)
    starts[digit_of(job, k, bit) + 1]++;
  for (int digit = 0; digit < DIGITS; digit++)
    starts[digit + 1] += starts[digit];
  for (size_t k = 0; k < job->count; k++) {
    const size_t to = starts[digit_of(job, k, bit)]++;
    memcpy((char *)job->keys[1] + to * job->key_bytes, (char *)job->keys[0] + k * job->key_bytes,
           job->key_bytes);
    if (job->places[0])
      job->places[1][to] = job->places[0][k];
  }
  const ocu_radix_job old = *job;
  for (int k = 0; k < 2; k++) {
    job->keys[k] = old.keys[1 - k];
    job->places[k] = old.places[1 - k];
  }
}

/* The emulator's memory is the host's. */
static ocu_status sort_on_emulator(ocu_radix_job *job) {
  for (int bit = job->first_bit; bit < job->end_bit; bit += DIGIT_BITS) {
    OCU_TRY(ocu_check_interrupt());
    sort_by_digit(job, bit);
  }
  return OCU_OK;
}

#ifdef OCU_HAVE_CUDA
static ocu_status call_cub(ocu_radix_job *job, void *workspace, size_t *bytes) {
  static __typeof__(ocu_cub_sort) *cub_sort;
  if (!cub_sort) {
    const ocu_symbol symbol = {"ocu_cub_sort", &cub_sort};
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/liboctave_cuda_sort.so", ocu_library_folder());
    OCU_TRY(ocu_library_open(path, &symbol, 1));
  }
  OCU_TRY(ocu_device_check(ocu_queue_drain()));
  const char *failure = cub_sort(job, workspace, bytes);
  if (!failure)
    return OCU_OK;
  OCU_TRY(ocu_device_wait()); /* which tells a lost context from a refusal */
  return ocu_fail(OCU_DRIVER_FAILED, "CUB's sort failed: %s", failure);
}

static ocu_status sort_on_card(ocu_radix_job *job) {
  size_t bytes = 0;
  ocu_task task = {.status = call_cub(job, NULL, &bytes)};
  void *workspace = ocu_task_scratch(&task, bytes);
  OCU_TASK_DO(&task, call_cub(job, workspace, &bytes));
  return ocu_task_end(&task);
}
#else
#define sort_on_card sort_on_emulator
#endif

bool ocu_radix_takes_floats(void) {
  const ocu_driver *driver = NULL;
  return ocu_device_open(&driver) == OCU_OK && !driver->is_emulated;
}

ocu_status ocu_radix_sort(ocu_radix_job *job) {
  if (job->first_bit >= job->end_bit)
    return OCU_OK;
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  ocu_activity activity = {.kind = OCU_ACTIVITY_KERNEL, .name = "radix_sort"};
  ocu_activity_begin(&activity);
  const ocu_status status = (driver->is_emulated ? sort_on_emulator : sort_on_card)(job);
  ocu_activity_end(&activity);
  return status;
}
