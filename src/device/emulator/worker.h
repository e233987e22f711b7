/* What a host thread needs to run blocks. Only the emulator's own files see it. */
#ifndef OCU_EMULATOR_WORKER_H
#define OCU_EMULATOR_WORKER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#include "device/emulator/context.h"
#include "device/emulator/device_limits.h"

/* Fibers end without unwinding, which would leave AddressSanitizer's marks on their stacks. */
#define OCU_ON_FIBER __attribute__((no_sanitize("address")))

/* One launch, shared by the workers that run it. */
typedef struct {
  const ocu_emu_kernel *kernel;
  const ocu_emu_request *request;
  ocu_emu_runner runner;
  const void *closure;
  size_t closure_bytes;
  const struct ocu_block_observer *observer; /* or NULL */
  uint64_t blocks;
  uint64_t blocks_per_claim;
  atomic_uint_fast64_t next_block;
  atomic_bool is_stopped;
} ocu_job;

typedef struct {
  ocu_context context;
  uint3 index;
  bool has_started;
  const void *site; /* of the call that it waits in */
  ocu_emu_warp_call call;
  uint32_t mask, source;
  uint64_t value, result;
} ocu_fiber;

/* Sets of lanes. A live lane that is in none of the others waits at the block's barrier. */
typedef struct {
  uint32_t live, ready, meeting, yielding;
} ocu_warp;

/* A block's threads share the first stack until one of them has to wait. An odd number of pages
   spreads the stacks over all sets of the TLB. */
enum { OCU_STACK_BYTES = OCU_EMU_LOCAL_BYTES + 68 * 1024, OCU_STACKS = OCU_EMU_MAX_THREADS };

typedef struct {
  ocu_emu_block block;
  ocu_job *job; /* NULL outside a kernel */
  unsigned threads, warp_count;
  unsigned current; /* the running fiber */
  unsigned first;   /* the fiber on the first stack */
  int votes, barrier_result;
  ocu_context host;
  ocu_warp warps[OCU_EMU_MAX_WARPS];
  ocu_fiber fibers[OCU_EMU_MAX_THREADS];
  char *stacks[OCU_STACKS]; /* mapped at first need */
  char *signal_stack;
  void *dynamic_shared;
} ocu_worker;

extern __attribute__((visibility("hidden"))) _Thread_local ocu_worker *ocu_this_worker;

/* This thread's worker, made at first need; NULL when memory is short. */
ocu_worker *ocu_worker_get(void);
/* This thread's worker if it is inside a kernel, or NULL. */
static inline ocu_worker *ocu_worker_in_kernel(void) {
  ocu_worker *const worker = ocu_this_worker;
  return worker && worker->job ? worker : NULL;
}
/* Makes CONTEXT call START on stack NUMBER. False when memory is short. */
bool ocu_worker_prepare_stack(ocu_worker *worker, unsigned number, ocu_context *context,
                              void (*start)(void));
bool ocu_worker_stacks_hold(const ocu_worker *worker, const void *address);
/* Stops the launch that WORKER is in, and returns from its ocu_run_blocks. */
_Noreturn void ocu_abandon_job(ocu_worker *worker);
/* The running thread's place in its block. */
static inline unsigned ocu_worker_thread(const ocu_worker *worker) {
  const uint3 *const index = worker->block.thread_index;
  return index->x + worker->block.size.x * (index->y + worker->block.size.y * index->z);
}
static inline uint3 ocu_unflatten(uint64_t place, uint3 size) {
  const uint64_t row = place / size.x;
  return (uint3){(unsigned)(place % size.x), (unsigned)(row % size.y), (unsigned)(row / size.y)};
}

#endif
