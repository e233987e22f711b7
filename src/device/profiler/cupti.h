/* The card's own times for every kernel and copy in the process, from NVIDIA's CUPTI. */
#ifndef OCU_PROFILER_CUPTI_H
#define OCU_PROFILER_CUPTI_H

#include <stdbool.h>
#include <stdint.h>

#include "core/status.h"

/* How to tell the package's own calls from others'. */
typedef struct {
  uint64_t (*event)(void);      /* of the kernel, copy or fill that this thread is in, or 0 */
  bool (*is_in_transfer)(void); /* of a host array: one event, however many copies it takes */
} ocu_own_work;

ocu_status ocu_cupti_start(ocu_own_work own);
void ocu_cupti_collect(void);
void ocu_cupti_stop(void);

#endif
