#include "device/emulator/check/check.h"

#include <pthread.h>

#include "device/emulator/block.h"
#include "device/emulator/check/finding.h"
#include "device/emulator/check/races.h"
#include "device/emulator/memory.h"

enum { MARGIN_BYTES = 64 * 1024, NOBODY = -1 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Alignas(OCU_EMU_ALIGNMENT) char dynamic_shared[OCU_EMU_MAX_SHARED + 2 * MARGIN_BYTES];

/* A thread of this block that ran to the end of the kernel. One that left by a return statement
   does not count: the card lets those go, and programs rely on it. */
static int finished_thread;

void *ocu_emu_check_dynamic_shared(void) {
  return dynamic_shared + MARGIN_BYTES;
}

static bool add_dynamic_shared(void) {
  static ocu_region region = {.start = dynamic_shared + MARGIN_BYTES,
                              .bytes = OCU_EMU_MAX_SHARED,
                              .margin = MARGIN_BYTES,
                              .kind = OCU_REGION_SHARED,
                              .name = "the dynamic shared memory"};
  static bool is_added;
  if (!region.shadow)
    region.shadow = ocu_races_new_shadow(region.bytes);
  if (region.shadow && !is_added)
    is_added = ocu_memory_add(&region);
  return is_added;
}

static void begin_block(void) {
  finished_thread = NOBODY;
  ocu_races_synchronize();
}

void ocu_emu_check_kernel_end(void) {
  const ocu_worker *const worker = ocu_worker_in_kernel();
  if (worker && finished_thread == NOBODY)
    finished_thread = (int)ocu_worker_thread(worker);
}

OCU_ON_FIBER static void barrier(ocu_worker *worker) {
  ocu_races_confirm(worker);
  const ocu_fiber *first = NULL;
  for (unsigned thread = 0; thread < worker->threads; thread++) {
    const ocu_fiber *const fiber = &worker->fibers[thread];
    if (!(worker->warps[thread / OCU_EMU_WARP_SIZE].live >> thread % OCU_EMU_WARP_SIZE & 1))
      continue;
    if (finished_thread != NOBODY)
      ocu_find_in_kernel(worker, (unsigned)finished_thread, fiber->site,
                         "it misses this barrier, at which thread (%u,%u,%u) waits", fiber->index.x,
                         fiber->index.y, fiber->index.z);
    if (!first)
      first = fiber;
    if (fiber->site != first->site)
      ocu_find_in_kernel(worker, thread, first->site,
                         "it misses this barrier, and waits at another at %s",
                         ocu_locate(fiber->site).text);
  }
  ocu_races_synchronize();
}

static void end_block(ocu_worker *worker) {
  ocu_races_confirm(worker);
}

bool ocu_check_run(ocu_job *job) {
  static const ocu_block_observer observer = {begin_block, ocu_races_warp_met, barrier, end_block};
  job->observer = &observer;
  pthread_mutex_lock(&lock);
  const bool is_ready = add_dynamic_shared();
  ocu_memory_mark_used(ocu_emu_check_dynamic_shared(), job->request->shared_bytes);
  const bool has_run = is_ready && ocu_run_blocks(job);
  pthread_mutex_unlock(&lock);
  return has_run;
}
