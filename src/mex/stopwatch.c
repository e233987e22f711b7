#include "include/ocu/stopwatch.h"

#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>

#include "core/clock.h"

typedef struct {
  double total, started;
  unsigned laps;
  bool is_used, is_running;
} stopwatch;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static stopwatch *watches;
static unsigned count, first_free;

static double milliseconds(void) {
  return 1e3 * ocu_clock_seconds();
}

static stopwatch *find(unsigned number) {
  return number >= 1 && number <= count && watches[number - 1].is_used ? &watches[number - 1]
                                                                       : NULL;
}

unsigned ocu_stopwatch_new(void) {
  pthread_mutex_lock(&lock);
  while (first_free < count && watches[first_free].is_used)
    first_free++;
  stopwatch *grown = first_free == count ? realloc(watches, (count + 1) * sizeof *grown) : NULL;
  if (grown) {
    watches = grown;
    count++;
  }
  const unsigned number = first_free < count ? first_free + 1 : 0;
  if (number)
    watches[first_free] = (stopwatch){.is_used = true};
  pthread_mutex_unlock(&lock);
  return number;
}

int ocu_stopwatch_do(unsigned number, ocu_stopwatch_action action) {
  pthread_mutex_lock(&lock);
  stopwatch *watch = find(number);
  if (watch && action == OCU_STOPWATCH_START) {
    watch->started = milliseconds();
    watch->is_running = true;
  } else if (watch && action == OCU_STOPWATCH_STOP && watch->is_running) {
    watch->total += milliseconds() - watch->started;
    watch->laps++;
    watch->is_running = false;
  } else if (watch && action == OCU_STOPWATCH_RESET) {
    *watch =
        (stopwatch){.started = milliseconds(), .is_used = true, .is_running = watch->is_running};
  } else if (watch && action == OCU_STOPWATCH_DELETE) {
    watch->is_used = false;
    first_free = number - 1 < first_free ? number - 1 : first_free;
  }
  pthread_mutex_unlock(&lock);
  return watch != NULL;
}

static stopwatch snapshot(unsigned number) {
  pthread_mutex_lock(&lock);
  const stopwatch *watch = find(number);
  const stopwatch copy = watch ? *watch : (stopwatch){0};
  pthread_mutex_unlock(&lock);
  return copy;
}

float ocu_stopwatch_total(unsigned number) {
  const stopwatch watch = snapshot(number);
  return (float)(watch.total + (watch.is_running ? milliseconds() - watch.started : 0));
}

float ocu_stopwatch_average(unsigned number) {
  const stopwatch watch = snapshot(number);
  return watch.laps ? (float)(watch.total / watch.laps) : 0;
}
