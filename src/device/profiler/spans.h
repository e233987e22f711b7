/* Events that begin and end on the host, each with the line of Octave code that caused it. */
#ifndef OCU_PROFILER_SPANS_H
#define OCU_PROFILER_SPANS_H

#include <stdint.h>

#include "core/status.h"

OCU_BEGIN_C

/* Gives the user's file that Octave is running, good until the next call, and its line. It is
   called only on Octave's thread, and may not throw. */
extern const char *(*ocu_profiler_locate)(int *line);
/* Says that this thread is Octave's. */
void ocu_profiler_adopt_thread(void);

/* An event that starts now, at the user's current line. Returns its number. */
uint64_t ocu_profiler_begin(const char *kind, const char *name);
void ocu_profiler_end(uint64_t number);

OCU_END_C
#endif
