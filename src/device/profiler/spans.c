#include "device/profiler/spans.h"

#include <math.h>
#include <pthread.h>

#include "core/clock.h"
#include "device/profiler/events.h"

const char *(*ocu_profiler_locate)(int *line);

static pthread_t octave_thread;

void ocu_profiler_adopt_thread(void) {
  octave_thread = pthread_self();
}

uint64_t ocu_profiler_begin(const char *kind, const char *name) {
  static uint64_t latest; /* a transfer's workers act for the line that began it */
  ocu_profile_event event = {.seconds = NAN};
  const bool can_locate = ocu_profiler_locate && pthread_equal(pthread_self(), octave_thread);
  const char *const file = can_locate ? ocu_profiler_locate(&event.line) : NULL;
  ocu_profile_lock();
  const ocu_profile_event *const cause = can_locate ? NULL : ocu_profile_find(latest);
  event.file = cause ? cause->file : ocu_profile_text(file);
  if (cause)
    event.line = cause->line;
  event.kind = ocu_profile_text(kind);
  event.name = ocu_profile_text(name);
  event.start = ocu_clock_seconds();
  const uint64_t number = latest = ocu_profile_add(&event);
  ocu_profile_unlock();
  return number;
}

void ocu_profiler_end(uint64_t number) {
  const double now = ocu_clock_seconds();
  ocu_profile_lock();
  ocu_profile_event *const event = ocu_profile_find(number);
  if (event && isnan(event->seconds))
    event->seconds = now - event->start;
  ocu_profile_unlock();
}
