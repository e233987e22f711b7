/* The profile: a list of timed events, which any thread may add to. */
#ifndef OCU_PROFILER_EVENTS_H
#define OCU_PROFILER_EVENTS_H

#include "device/driver.h"

OCU_BEGIN_C

enum { OCU_MAX_PROFILE_EVENTS = 1 << 20 };

/* The texts are places in the profile's list, counted from 1; 0 is the empty text. */
typedef struct {
  int kind, name, file;
  int line;
  int track;             /* 0 for the host; otherwise a stream of the device */
  double start, seconds; /* from ocu_clock_seconds; NaN seconds until the event has ended */
  uint64_t bytes;
  uint32_t grid[3], block[3];
  size_t shared_bytes;
  bool has_card_times;
} ocu_profile_event;

typedef struct {
  ocu_profile_event *events;
  size_t event_count;
  char **texts;
  size_t text_count;
  uint64_t lost_events; /* past the limit, or for lack of memory */
} ocu_profile;

/* The rest may be called only between these two. */
ocu_profile *ocu_profile_lock(void);
void ocu_profile_unlock(void);

int ocu_profile_text(const char *text);
/* Returns the event's number, which is never 0 and is not used again after a clear. */
uint64_t ocu_profile_add(const ocu_profile_event *event);
/* NULL if the event was lost or cleared. */
ocu_profile_event *ocu_profile_find(uint64_t number);
void ocu_profile_empty(void);

OCU_END_C
#endif
