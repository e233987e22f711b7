/* An assignment such as energy(k) = sum (e) stays pending. Several then share a kernel, and so can
   their reductions. */
#ifndef OCU_OPS_LOG_ENTRY_H
#define OCU_OPS_LOG_ENTRY_H

#include "graph/array.h"

OCU_BEGIN_C

/* *LOGGED is TARGET with the scalar VALUE at POSITION, from 0. It stays NULL if the assignment is
   better made in place. */
ocu_status ocu_array_log_entry(ocu_array *target, int64_t position, ocu_array *value,
                               ocu_array **logged);

OCU_END_C
#endif
