/* When pending values are computed before anything asks for them: to keep graphs small, to keep
   loops on the same few kernels, and to keep promises of memory honest. */
#ifndef OCU_RUN_SCHEDULE_H
#define OCU_RUN_SCHEDULE_H

#include "graph/node.h"

/* Takes in a new node, computing older ones if need be. */
ocu_status ocu_pending_admit(ocu_array *node);
void ocu_pending_remove(ocu_array *node);
/* For a node that is about to be held again. Computes nothing. */
void ocu_pending_restore(ocu_array *node);
/* While suspended, new nodes cause no computing. */
void ocu_pending_suspend(bool is_starting);
ocu_status ocu_pending_evaluate_all(void);
/* Computes values that keep more memory alive than they need. True if that freed any. */
bool ocu_pending_reclaim(void);

/* The size of the held pending values that read BUFFER. */
size_t ocu_pending_reader_bytes(const ocu_buffer *buffer);
ocu_status ocu_pending_evaluate_readers(const ocu_buffer *buffer);
/* How many views of DATA, under the held pending values, lie wholly outside SPAN. */
int64_t ocu_pending_views_beside(const ocu_array *data, const ocu_reach *span);

#endif
