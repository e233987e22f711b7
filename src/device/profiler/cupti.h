/* The card's own times for every kernel and copy in the process, from NVIDIA's CUPTI. */
#ifndef OCU_PROFILER_CUPTI_H
#define OCU_PROFILER_CUPTI_H

#include "core/status.h"

ocu_status ocu_cupti_start(void);
void ocu_cupti_collect(void);
void ocu_cupti_stop(void);

#endif
