#include "device/queue.h"

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "core/clock.h"

enum {
  SLOTS = 64,
  LINE_BYTES = 128, /* cores fetch cache lines in pairs */
  /* In nanoseconds. Calls this close together wake the thread, which then polls for so long. */
  BURST_GAP = 200000,
  POLLING_TIME = 2000000,
  /* If requests lie untouched for this long, the thread has lost its core, and whoever waits runs
     them. */
  PATIENCE = 100000,
  /* One core is enough to wait for long kernels. */
  LONG_WAIT = 5000000,
  NAP = 20000,
};

typedef struct {
  _Alignas(LINE_BYTES) ocu_request request;
  _Alignas(16) char record[OCU_REQUEST_BYTES];
} slot;

static slot slots[SLOTS];
static struct {
  _Alignas(LINE_BYTES) _Atomic uint64_t posted;
  _Alignas(LINE_BYTES) _Atomic uint64_t done;
  _Atomic uint64_t awaited; /* of those */
  atomic_bool is_running;
  _Alignas(LINE_BYTES) atomic_bool is_awake;
  atomic_bool is_called;
  atomic_bool is_closing;
  atomic_bool has_failed;
} shared;
static char failure[1024];
static sem_t bell;

/* These are Octave's thread's. */
static ocu_status (*prepare_thread)(void); /* NULL while closed */
static pthread_t thread;
static bool has_thread;
static int pauses;
/* These save reading lines that the other core keeps taking. */
static uint64_t known_posted;
static uint64_t known_done;
static int64_t last_call;

static void relax(void) {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  __asm__ volatile("yield");
#endif
}

/* False if there is no request, or another thread is running one. */
static bool run_next(void) {
  if (shared.done == shared.posted || atomic_exchange(&shared.is_running, true))
    return false;
  const uint64_t next = shared.done;
  const bool has_request = next < shared.posted;
  slot *const s = &slots[next % SLOTS];
  if (has_request && !shared.has_failed && s->request(s->record) != OCU_OK) {
    snprintf(failure, sizeof failure, "%s", ocu_message());
    shared.has_failed = true;
  }
  atomic_store_explicit(&shared.done, next + has_request, memory_order_release);
  atomic_store_explicit(&shared.is_running, false, memory_order_release);
  return has_request;
}

static void await(uint64_t count) {
  if (shared.done >= count)
    return;
  const int64_t start = ocu_clock_nanoseconds();
  for (int64_t progress = start; shared.done < count; relax()) {
    const int64_t time = ocu_clock_nanoseconds();
    progress = shared.is_running ? time : progress;
    if ((!shared.is_awake || time - progress > PATIENCE) && run_next())
      continue;
    if (time - start > LONG_WAIT)
      nanosleep(&(struct timespec){.tv_nsec = NAP}, NULL);
    else if (time - start > PATIENCE)
      sched_yield();
  }
}

/* Calls that are waited for gain nothing here, so they do not keep the thread awake. */
static void poll_for_requests(void) {
  int64_t latest = ocu_clock_nanoseconds();
  for (uint64_t seen = 0; !shared.is_closing; relax()) {
    if (run_next())
      continue;
    const uint64_t gains = shared.done - shared.awaited;
    const int64_t time = ocu_clock_nanoseconds();
    latest = gains != seen ? time : latest;
    seen = gains;
    if (time - latest > POLLING_TIME)
      return;
  }
}

static void *serve(void *unused) {
  const bool is_ready = prepare_thread() == OCU_OK;
  while (!shared.is_closing) {
    sem_wait(&bell);
    if (!is_ready)
      continue;
    shared.is_awake = true;
    poll_for_requests();
    shared.is_awake = false;
    while (run_next())
      ;
    shared.is_called = false;
  }
  return unused;
}

static void forget(void) {
  prepare_thread = NULL;
  has_thread = false;
  shared.done = known_done = shared.posted;
  shared.is_running = shared.is_awake = shared.is_called = false;
  shared.is_closing = shared.has_failed = false;
}

/* Without a thread the calls stay direct. Signals are for Octave's threads. */
static void start_thread(void) {
  static bool watches_forks;
  sigset_t all;
  sigset_t before;
  watches_forks = watches_forks || pthread_atfork(NULL, NULL, forget) == 0;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  has_thread = watches_forks && sem_init(&bell, 0, 0) == 0 &&
               pthread_create(&thread, NULL, serve, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

/* With every core busy, as just after a product on the host, it would wake on ours. */
static void keep_thread_off_this_core(void) {
  cpu_set_t cores;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0)
    return;
  CPU_CLR((size_t)own, &cores);
  pthread_setaffinity_np(thread, sizeof cores, &cores);
}

static void wake_in_a_burst(void) {
  const int64_t before = last_call;
  last_call = ocu_clock_nanoseconds();
  if (last_call - before > BURST_GAP || atomic_exchange(&shared.is_called, true))
    return;
  if (!has_thread)
    start_thread();
  if (has_thread) {
    keep_thread_off_this_core();
    sem_post(&bell);
  }
}

void ocu_queue_open(ocu_status (*prepare)(void)) {
  prepare_thread = prepare;
}

void ocu_queue_close(void) {
  await(shared.posted);
  if (has_thread) {
    shared.is_closing = true;
    sem_post(&bell);
    pthread_join(thread, NULL);
    sem_destroy(&bell);
  }
  forget();
}

void ocu_queue_pause(bool is_starting) {
  pauses += is_starting ? 1 : -1;
  await(shared.posted);
}

void *ocu_queue_reserve(ocu_request request) {
  if (!prepare_thread || pauses > 0 || shared.has_failed)
    return NULL;
  if (!shared.is_awake) {
    wake_in_a_burst();
    return NULL;
  }
  const uint64_t next = known_posted;
  if (next - known_done >= SLOTS) {
    await(next - SLOTS + 1);
    known_done = shared.done;
  }
  slots[next % SLOTS].request = request;
  return slots[next % SLOTS].record;
}

/* With no fence, which would wait for the other core. If the thread is just falling asleep and
   misses the request, the next call runs it. */
void ocu_queue_post(void) {
  enum { USUAL_BYTES = 640 };
  const uint64_t posted = ++known_posted;
  atomic_store_explicit(&shared.posted, posted, memory_order_release);
  for (size_t offset = 0; offset < USUAL_BYTES; offset += LINE_BYTES / 2)
    __builtin_prefetch((char *)&slots[posted % SLOTS] + offset, 1);
}

bool ocu_queue_post_copy(ocu_request request, const void *record, size_t bytes) {
  void *const copy = ocu_queue_reserve(request);
  if (copy) {
    memcpy(copy, record, bytes);
    ocu_queue_post();
  }
  return copy;
}

typedef struct {
  ocu_request request;
  void *record;
  ocu_status status;
  char message[sizeof failure];
} awaited_call;

static ocu_status run_awaited(void *record) {
  awaited_call *const call = record;
  call->status = call->request(call->record);
  shared.awaited++;
  if (call->status != OCU_OK)
    snprintf(call->message, sizeof call->message, "%s", ocu_message());
  return OCU_OK;
}

ocu_status ocu_queue_call(ocu_request request, void *record) {
  awaited_call *const call = shared.is_awake ? ocu_queue_reserve(run_awaited) : NULL;
  if (call) {
    call->request = request;
    call->record = record;
    ocu_queue_post();
  }
  OCU_TRY(ocu_queue_drain());
  if (!call)
    return request(record);
  return call->status == OCU_OK ? OCU_OK : ocu_fail(call->status, "%s", call->message);
}

ocu_status ocu_queue_drain(void) {
  await(shared.posted);
  return shared.has_failed ? ocu_fail(OCU_CONTEXT_LOST, "%s", failure) : OCU_OK;
}
