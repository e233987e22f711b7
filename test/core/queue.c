/* The launch thread: requests keep their order, also among direct calls, and a failure stays. */
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "device/queue.h"
#include "expect.h"

enum { FAILING = -1 };

static long expected; /* plain, since the queue must order its readers and writers */
static long issued;
static bool is_out_of_order;
static pthread_t main_thread;
static atomic_long elsewhere;

static ocu_status prepare(void) {
  return OCU_OK;
}

static ocu_status check_turn(void *record) {
  const long number = *(const long *)record;
  if (number == FAILING)
    return ocu_fail(OCU_DRIVER_FAILED, "a planted fault");
  is_out_of_order |= number != expected++;
  elsewhere += !pthread_equal(pthread_self(), main_thread);
  return OCU_OK;
}

static bool post(long number) {
  return ocu_queue_post_copy(check_turn, &number, sizeof number);
}

static bool issue(void) {
  long number = issued++;
  const bool is_queued = post(number);
  if (!is_queued)
    ocu_queue_call(check_turn, &number);
  return is_queued;
}

static void issue_until_the_thread_helps(void) {
  for (const long before = elsewhere; elsewhere == before; sched_yield())
    issue();
}

static void check_order(void) {
  for (int round = 0; round < 20; round++) {
    issue_until_the_thread_helps();
    for (int k = 1; k <= 5000; k++) {
      issue();
      if (k % 701 == 0)
        expect(ocu_queue_drain() == OCU_OK && expected == issued, "a drain runs everything");
    }
    usleep((useconds_t)round * 200); /* around the moment when the thread falls asleep */
  }
}

static void check_awaited_calls(void) {
  for (int k = 0; k < 20; k++) {
    issue_until_the_thread_helps();
    expect(ocu_queue_call(check_turn, &(long){FAILING}) == OCU_DRIVER_FAILED &&
               strcmp(ocu_message(), "a planted fault") == 0,
           "an awaited call gives its own failure");
    ocu_fail_host_memory();
    expect(ocu_queue_call(check_turn, &(long){issued++}) == OCU_OK && expected == issued,
           "and harms no later one");
  }
}

static void check_pause(void) {
  issue_until_the_thread_helps();
  issue();
  ocu_queue_pause(true);
  ocu_queue_pause(true);
  expect(expected == issued, "a pause runs everything");
  ocu_queue_pause(false);
  expect(!issue(), "pauses nest");
  ocu_queue_pause(false);
}

static void check_fork(void) {
  issue_until_the_thread_helps();
  issue();
  const pid_t child = fork();
  if (child == 0) {
    const bool is_direct = !post(0) && ocu_queue_drain() == OCU_OK;
    ocu_queue_close();
    _exit(!is_direct);
  }
  int status = 1;
  expect(waitpid(child, &status, 0) == child && status == 0, "a child waits for no thread");
}

static void check_failure(void) {
  while (!post(FAILING))
    sched_yield();
  post(issued);
  for (int k = 0; k < 2; k++)
    expect(ocu_queue_drain() == OCU_CONTEXT_LOST && strcmp(ocu_message(), "a planted fault") == 0,
           "a failure stays");
  expect(expected == issued && !post(issued), "nothing runs after a failure");
  ocu_queue_close();
  expect(ocu_queue_drain() == OCU_OK, "closing forgets the failure");
}

int main(void) {
  main_thread = pthread_self();
  for (int k = 0; k < 100; k++)
    expect(!issue(), "a closed queue takes nothing");
  for (int opening = 0; opening < 2; opening++) {
    ocu_queue_open(prepare);
    check_order();
    check_awaited_calls();
    check_pause();
    check_fork();
    check_failure();
  }
  expect(!is_out_of_order && expected == issued, "every request ran in its turn");
  return failures != 0;
}
