#include "device/emulator/worker.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
  SIGNAL_STACK_BYTES = 256 * 1024,
  MAX_GUARD_PAGES = 8192, /* each takes two of the process's 65,530 mappings */
  STAGGER_BYTES = 320,
  STAGGER_STEPS = 128
};

_Thread_local ocu_worker *ocu_this_worker;
static pthread_key_t worker_key;
static atomic_int guard_pages;

static char *map_pages(size_t bytes) {
  void *const pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

static void destroy_worker(void *data) {
  ocu_worker *const worker = data;
  for (unsigned k = 0; k < OCU_STACKS; k++)
    if (worker->stacks[k])
      munmap(worker->stacks[k], OCU_STACK_BYTES);
  if (worker->signal_stack) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    munmap(worker->signal_stack, SIGNAL_STACK_BYTES);
  }
  munmap(worker->dynamic_shared, OCU_EMU_MAX_SHARED);
  ocu_this_worker = NULL;
  free(worker);
}

static void create_key(void) {
  pthread_key_create(&worker_key, destroy_worker);
}

/* The handler of a stack overflow needs a stack of its own. */
static void add_signal_stack(ocu_worker *worker) {
  stack_t stack;
  if (sigaltstack(NULL, &stack) != 0 || !(stack.ss_flags & SS_DISABLE))
    return;
  worker->signal_stack = map_pages(SIGNAL_STACK_BYTES);
  if (worker->signal_stack)
    sigaltstack(&(stack_t){.ss_sp = worker->signal_stack, .ss_size = SIGNAL_STACK_BYTES}, NULL);
}

ocu_worker *ocu_worker_get(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (ocu_this_worker)
    return ocu_this_worker;
  ocu_worker *const worker = calloc(1, sizeof *worker);
  if (worker)
    worker->dynamic_shared = map_pages(OCU_EMU_MAX_SHARED);
  if (!worker || !worker->dynamic_shared) {
    free(worker);
    return NULL;
  }
  pthread_once(&once, create_key);
  pthread_setspecific(worker_key, worker);
  add_signal_stack(worker);
  ocu_this_worker = worker;
  return worker;
}

bool ocu_worker_prepare_stack(ocu_worker *worker, unsigned number, ocu_context *context,
                              void (*start)(void)) {
  if (!worker->stacks[number]) {
    char *const stack = map_pages(OCU_STACK_BYTES);
    if (!stack)
      return false;
    madvise(stack, OCU_STACK_BYTES, MADV_NOHUGEPAGE);
    if (number == 0 || atomic_fetch_add(&guard_pages, 1) < MAX_GUARD_PAGES)
      mprotect(stack, (size_t)getpagesize(), PROT_NONE);
    worker->stacks[number] = stack;
  }
  /* Stacks that all began at one offset in a page would fight over a few cache sets. */
  const size_t stagger = (size_t)(number % STAGGER_STEPS) * STAGGER_BYTES;
  ocu_context_prepare(context, worker->stacks[number], OCU_STACK_BYTES - stagger, start);
  return true;
}

bool ocu_worker_stacks_hold(const ocu_worker *worker, const void *address) {
  const bool is_on_first = !worker->block.has_fibers || worker->current == worker->first;
  const char *const stack = worker->stacks[is_on_first ? 0 : worker->current];
  return (uintptr_t)address - (uintptr_t)stack < OCU_STACK_BYTES;
}

OCU_ON_FIBER void ocu_abandon_job(ocu_worker *worker) {
  worker->job->is_stopped = true;
  ocu_context_switch(&worker->fibers[0].context, &worker->host);
  __builtin_unreachable();
}
