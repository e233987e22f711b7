#include "device/emulator/fault.h"

#undef NDEBUG /* for __assert_fail */
#include <assert.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>

#include "core/host.h"

enum { MESSAGE_BYTES = 4096 };

static const struct {
  int number;
  cudaError_t code;
  const char *what;
} signals[] = {{SIGSEGV, cudaErrorIllegalAddress, "an illegal memory access was encountered"},
               {SIGBUS, cudaErrorIllegalAddress, "an illegal memory access was encountered"},
               {SIGFPE, cudaErrorLaunchFailure, "an integer was divided by zero"},
               {SIGILL, cudaErrorIllegalInstruction, "an illegal instruction was encountered"}};
enum { SIGNAL_COUNT = sizeof signals / sizeof *signals };
static struct sigaction earlier_actions[SIGNAL_COUNT];

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic cudaError_t pending_code;
static ocu_status pending_status;
static char pending_message[MESSAGE_BYTES];

void ocu_fault_record(ocu_status status, cudaError_t code, const char *message) {
  pthread_mutex_lock(&lock);
  if (pending_code == cudaSuccess) {
    snprintf(pending_message, sizeof pending_message, "%s", message);
    pending_status = status;
    pending_code = code;
  }
  pthread_mutex_unlock(&lock);
}

OCU_ON_FIBER void ocu_fault_stop(ocu_worker *worker, cudaError_t code, const char *what) {
  const ocu_emu_kernel *const kernel = worker->job->kernel;
  const uint3 block = worker->block.index;
  const uint3 thread = *worker->block.thread_index;
  char message[MESSAGE_BYTES];
  snprintf(message, sizeof message, "%s in kernel %s, block (%u,%u,%u), thread (%u,%u,%u)%s", what,
           kernel->name, block.x, block.y, block.z, thread.x, thread.y, thread.z,
           kernel->is_checked || code != cudaErrorIllegalAddress
               ? ""
               : " (a build with -check finds the line)");
  /* A checked kernel has written nowhere that it should not. */
  ocu_fault_record(kernel->is_checked ? OCU_KERNEL_FAULT : OCU_CONTEXT_LOST, code, message);
  ocu_abandon_job(worker);
}

void ocu_emu_trap(void) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (!worker)
    __builtin_trap();
  ocu_fault_stop(worker, cudaErrorLaunchFailure, "__trap was called");
}

void ocu_emu_assert_fail(const char *condition, const char *file, unsigned int line,
                         const char *function) {
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (!worker)
    __assert_fail(condition, file, line, function);
  char what[MESSAGE_BYTES / 2];
  snprintf(what, sizeof what, "%s:%u: assertion '%s' failed", file, line, condition);
  ocu_fault_stop(worker, cudaErrorAssert, what);
}

static _Atomic bool may_stop_drivers_launch;

void ocu_fault_allow_interrupt(bool is_allowed) {
  may_stop_drivers_launch = is_allowed;
}

void ocu_fault_poll_interrupt(ocu_worker *worker) {
  if ((worker->job->request->is_from_driver && !may_stop_drivers_launch) ||
      !ocu_host.is_interrupted || !ocu_host.is_interrupted())
    return;
  ocu_fault_record(OCU_INTERRUPTED, cudaErrorLaunchTimeout, "interrupted");
  ocu_abandon_job(worker);
}

static void handle_signal(int number, siginfo_t *details, void *context) {
  int k = 0;
  while (k < SIGNAL_COUNT - 1 && signals[k].number != number)
    k++;
  ocu_worker *const worker = ocu_worker_in_kernel();
  if (worker && details->si_code > 0)
    ocu_fault_stop(worker, signals[k].code, signals[k].what);
  const struct sigaction *const earlier = &earlier_actions[k];
  if (earlier->sa_flags & SA_SIGINFO) {
    earlier->sa_sigaction(number, details, context);
  } else if (earlier->sa_handler != SIG_DFL && earlier->sa_handler != SIG_IGN) {
    earlier->sa_handler(number);
  } else {
    sigaction(number, earlier, NULL);
    raise(number);
  }
}

static void install_handlers(void) {
  /* The handler never returns from a kernel's fault, so the signal must stay unblocked. */
  const struct sigaction action = {.sa_sigaction = handle_signal,
                                   .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
  for (int k = 0; k < SIGNAL_COUNT; k++)
    sigaction(signals[k].number, &action, &earlier_actions[k]);
}

void ocu_fault_catch_signals(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, install_handlers);
}

cudaError_t ocu_fault_pending(void) {
  return pending_code;
}

ocu_status ocu_fault_report(void) {
  if (pending_code == cudaSuccess)
    return OCU_OK;
  pthread_mutex_lock(&lock);
  const ocu_status status = ocu_fail(pending_status, "%s", pending_message);
  if (status != OCU_CONTEXT_LOST)
    pending_code = cudaSuccess;
  pthread_mutex_unlock(&lock);
  return status;
}

void ocu_fault_clear(void) {
  pending_code = cudaSuccess;
}
