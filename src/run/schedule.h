/* When pending values are computed before anything asks for them: to keep the device busy, graphs
   small, loops on the same few kernels, and promises of memory honest. */
#ifndef OCU_RUN_SCHEDULE_H
#define OCU_RUN_SCHEDULE_H

#include "graph/affine.h"

/* Takes in a held node that has been rewritten. It may compute that node, or older ones. */
ocu_status ocu_schedule(ocu_array *node);
ocu_status ocu_evaluate_all(void);
/* Unless NULL, that calls this first, for the values that have no node yet. */
extern ocu_status (*ocu_make_deferred_nodes)(void);
/* Between its start and end, the nodes are one long formula and no loop, so few need a cut. */
void ocu_schedule_formula(bool is_starting);

/* The size of the held pending values that read BUFFER. */
size_t ocu_reader_bytes(const ocu_buffer *buffer);
/* SPARED may be NULL. */
ocu_status ocu_evaluate_readers(const ocu_buffer *buffer, const ocu_array *spared);
/* How many inputs of the pending nodes from NODE down are USED. */
int64_t ocu_count_uses(ocu_array *node, const ocu_array *used);
/* How many views of DATA, under the held pending values, lie wholly outside SPAN. */
int64_t ocu_views_beside(const ocu_array *data, const ocu_reach *span);

#endif
