#include "device/emulator/block.h"

#include "device/emulator/fault.h"

#define EACH_LANE(lane, lanes)                                                                     \
  for (uint32_t rest_##lane = (lanes), lane;                                                       \
       rest_##lane && (lane = (uint32_t)__builtin_ctz(rest_##lane), true);                         \
       rest_##lane &= rest_##lane - 1)

enum { WARP = OCU_EMU_WARP_SIZE, PREFETCH_DISTANCE = 2 };

static void run_fiber(void);

static uint32_t lane_bit(unsigned thread) {
  return 1U << thread % WARP;
}

OCU_ON_FIBER static inline void advance(uint3 *index, uint3 size) {
  if (++index->x < size.x)
    return;
  index->x = 0;
  if (++index->y < size.y)
    return;
  index->y = 0;
  index->z++;
}

/* The threads before the running one have returned, and those after it have not begun. */
OCU_ON_FIBER static void make_fibers(ocu_worker *worker) {
  const unsigned first = ocu_worker_thread(worker);
  const uint3 size = worker->block.size;
  uint3 index = *worker->block.thread_index;
  for (unsigned w = 0; w < worker->warp_count; w++)
    worker->warps[w] = (ocu_warp){0};
  for (unsigned thread = first; thread < worker->threads; thread++) {
    worker->fibers[thread].index = index;
    worker->fibers[thread].has_started = thread == first;
    worker->warps[thread / WARP].live |= lane_bit(thread);
    worker->warps[thread / WARP].ready |= lane_bit(thread);
    advance(&index, size);
  }
  worker->first = worker->current = first;
  worker->votes = 0;
  worker->block.has_fibers = 1;
}

/* Gives each lane of GROUP the result of its warp call. */
static void finish_call(ocu_fiber *lanes, uint32_t group) {
  uint32_t ballot = 0;
  EACH_LANE(lane, group) {
    ballot |= (uint32_t)(lanes[lane].value != 0) << lane;
  }
  EACH_LANE(lane, group) {
    ocu_fiber *const fiber = &lanes[lane];
    if (fiber->call == OCU_EMU_SHUFFLE) {
      fiber->result = group >> fiber->source & 1 ? lanes[fiber->source].value : 0;
    } else if (fiber->call == OCU_EMU_BALLOT) {
      fiber->result = ballot;
    } else {
      fiber->result = 0;
      EACH_LANE(other, group) {
        fiber->result |= (uint64_t)(lanes[other].value == fiber->value) << other;
      }
    }
  }
}

/* Releases each group whose lanes have all come, or with IS_FORCED those that have. */
static void release_meetings(ocu_worker *worker, unsigned w, bool is_forced) {
  ocu_warp *const warp = &worker->warps[w];
  ocu_fiber *const lanes = &worker->fibers[(size_t)w * WARP];
  for (uint32_t rest = warp->meeting; rest;) {
    const uint32_t mask = lanes[__builtin_ctz(rest)].mask;
    uint32_t group = 0;
    EACH_LANE(lane, rest) {
      group |= (uint32_t)(lanes[lane].mask == mask) << lane;
    }
    rest &= ~group;
    if (!is_forced && (mask & warp->live & ~group))
      continue;
    finish_call(lanes, group);
    warp->meeting &= ~group;
    warp->ready |= group;
    if (worker->job->observer)
      worker->job->observer->warp_met(w, group);
  }
}

/* Lanes that yielded at the same place count as active together. */
static void release_yielders(ocu_worker *worker, unsigned w) {
  ocu_warp *const warp = &worker->warps[w];
  ocu_fiber *const lanes = &worker->fibers[(size_t)w * WARP];
  EACH_LANE(lane, warp->yielding) {
    if (!lanes[lane].site)
      continue;
    lanes[lane].result = 0;
    EACH_LANE(other, warp->yielding) {
      lanes[lane].result |= (uint64_t)(lanes[other].site == lanes[lane].site) << other;
    }
  }
  warp->ready |= warp->yielding;
  warp->yielding = 0;
}

/* Called when no lane of the block can run. False if all have returned. */
static bool release_block(ocu_worker *worker) {
  uint32_t live = 0;
  uint32_t meeting = 0;
  for (unsigned w = 0; w < worker->warp_count; w++) {
    live |= worker->warps[w].live;
    meeting |= worker->warps[w].meeting;
  }
  if (meeting) {
    for (unsigned w = 0; w < worker->warp_count; w++)
      release_meetings(worker, w, true);
    return true;
  }
  if (!live)
    return false;
  if (worker->job->observer)
    worker->job->observer->barrier(worker);
  for (unsigned w = 0; w < worker->warp_count; w++)
    worker->warps[w].ready = worker->warps[w].live;
  worker->barrier_result = worker->votes;
  worker->votes = 0;
  return true;
}

/* The warp to run when none of warp W's lanes is ready; -1 when the block is done. */
static int next_warp(ocu_worker *worker, unsigned w) {
  release_meetings(worker, w, false);
  if (worker->warps[w].ready && !worker->warps[w].yielding)
    return (int)w;
  /* Other warps get a turn after a yield, which may be a spin that waits for them. */
  release_yielders(worker, w);
  for (;;) {
    for (unsigned step = 0; step < worker->warp_count; step++) {
      w = w + 1 < worker->warp_count ? w + 1 : 0;
      if (worker->warps[w].ready)
        return (int)w;
    }
    if (!release_block(worker))
      return -1;
    w = worker->warp_count - 1;
  }
}

/* Leaves the running thread, and returns when it is next chosen. The thread on the first stack
   is chosen once more when the block is done. */
OCU_ON_FIBER static inline void suspend(ocu_worker *worker) {
  const unsigned from = worker->current;
  int w = (int)(from / WARP);
  worker->warps[w].ready &= ~lane_bit(from);
  if (!worker->warps[w].ready)
    w = next_warp(worker, (unsigned)w);
  const unsigned to =
      w < 0 ? worker->first : (unsigned)(w * WARP + __builtin_ctz(worker->warps[w].ready));
  if (to == from)
    return;
  ocu_fiber *const fiber = &worker->fibers[to];
  if (!fiber->has_started) {
    if (!ocu_worker_prepare_stack(worker, to, &fiber->context, run_fiber))
      ocu_fault_stop(worker, cudaErrorLaunchOutOfResources, "out of host memory for stacks");
    fiber->has_started = true;
  }
  worker->current = to;
  ocu_context_prefetch(&worker->fibers[(to + PREFETCH_DISTANCE) % OCU_EMU_MAX_THREADS].context);
  *worker->block.thread_index = fiber->index;
  ocu_context_switch(&worker->fibers[from].context, &fiber->context);
}

OCU_ON_FIBER static void retire(ocu_worker *worker) {
  worker->warps[worker->current / WARP].live &= ~lane_bit(worker->current);
  suspend(worker);
}

OCU_ON_FIBER static void run_fiber(void) {
  ocu_worker *const worker = ocu_this_worker;
  worker->job->runner(worker->job->closure, &worker->block, worker->fibers[worker->current].index);
  retire(worker);
}

OCU_ON_FIBER static inline ocu_fiber *running_fiber(ocu_worker *worker) {
  if (!worker->block.has_fibers)
    make_fibers(worker);
  return &worker->fibers[worker->current];
}

OCU_ON_FIBER int ocu_emu_barrier(int predicate) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (!worker)
    return predicate != 0;
  running_fiber(worker)->site = __builtin_return_address(0);
  worker->votes += predicate != 0;
  suspend(worker);
  return worker->barrier_result;
}

OCU_ON_FIBER static uint64_t yield_at(ocu_worker *worker, const void *site) {
  ocu_fiber *const fiber = running_fiber(worker);
  fiber->site = site;
  worker->warps[worker->current / WARP].yielding |= lane_bit(worker->current);
  suspend(worker);
  return fiber->result;
}

OCU_ON_FIBER unsigned long long ocu_emu_warp(ocu_emu_warp_call call, unsigned int mask,
                                             unsigned long long value, unsigned int source) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (!worker)
    return value;
  if (call == OCU_EMU_ACTIVE)
    return yield_at(worker, __builtin_return_address(0));
  ocu_fiber *const fiber = running_fiber(worker);
  fiber->call = call;
  fiber->mask = mask;
  fiber->value = value;
  fiber->source = source % WARP;
  worker->warps[worker->current / WARP].meeting |= lane_bit(worker->current);
  suspend(worker);
  return fiber->result;
}

OCU_ON_FIBER void ocu_emu_yield(void) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (worker)
    yield_at(worker, NULL);
}

OCU_ON_FIBER static void run_block(ocu_worker *worker, const ocu_job *job) {
  worker->block.has_fibers = 0;
  if (job->observer)
    job->observer->begin_block();
  job->runner(job->closure, &worker->block, (uint3){0, 0, 0});
  if (worker->block.has_fibers)
    retire(worker);
  if (job->observer)
    job->observer->end_block(worker);
}

OCU_ON_FIBER static void run_claims(void) {
  ocu_worker *const worker = ocu_this_worker;
  ocu_job *const job = worker->job;
  while (!job->is_stopped) {
    uint64_t place = atomic_fetch_add(&job->next_block, job->blocks_per_claim);
    const uint64_t end = place + job->blocks_per_claim;
    if (place >= job->blocks)
      break;
    worker->block.index = ocu_unflatten(place, worker->block.grid_size);
    for (; place < end && place < job->blocks; place++) {
      run_block(worker, job);
      advance(&worker->block.index, worker->block.grid_size);
    }
    ocu_fault_poll_interrupt(worker);
  }
  ocu_context_switch(&worker->fibers[0].context, &worker->host);
}

bool ocu_run_blocks(ocu_job *job) {
  static uint3 no_thread_yet;
  ocu_worker *const worker = ocu_worker_get();
  ocu_context start;
  if (!worker || !ocu_worker_prepare_stack(worker, 0, &start, run_claims))
    return false;
  const uint3 size = job->request->block;
  worker->block = (ocu_emu_block){
      .grid_size = job->request->grid, .size = size, .thread_index = &no_thread_yet};
  worker->threads = size.x * size.y * size.z;
  worker->warp_count = (worker->threads + WARP - 1) / WARP;
  worker->job = job;
  ocu_context_switch(&worker->host, &start);
  worker->job = NULL;
  return true;
}
