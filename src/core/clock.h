/* The host's clock that never steps back. Any thread may read it. */
#ifndef OCU_CORE_CLOCK_H
#define OCU_CORE_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline int64_t ocu_clock_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

static inline double ocu_clock_seconds(void) {
  return 1e-9 * (double)ocu_clock_nanoseconds();
}

#endif
