/* Named ranges, for the profiler and, through NVTX, for NVIDIA's tools. */
#ifndef OCU_PROFILER_RANGES_H
#define OCU_PROFILER_RANGES_H

#include "core/status.h"

ocu_status ocu_range_push(const char *name);
ocu_status ocu_range_pop(void);

#endif
