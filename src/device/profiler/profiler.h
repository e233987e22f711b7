/* Records the device's work, with the line of Octave code that caused it. */
#ifndef OCU_PROFILER_PROFILER_H
#define OCU_PROFILER_PROFILER_H

#include "device/profiler/events.h"
#include "device/profiler/spans.h"

OCU_BEGIN_C

ocu_status ocu_profiler_start(void);
void ocu_profiler_stop(void);
bool ocu_profiler_is_on(void);
/* Brings in the card's records of the work that has ended. */
void ocu_profiler_collect(void);

OCU_END_C
#endif
