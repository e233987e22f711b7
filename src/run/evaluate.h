/* Computes nodes: compiles each with what it needs first, runs the commands, and makes it data. */
#ifndef OCU_RUN_EVALUATE_H
#define OCU_RUN_EVALUATE_H

#include "compile/job.h"

/* Each of these that runs anything then starts the waiting reductions. */
ocu_status ocu_evaluate(ocu_array *node);
/* Some of the COUNT OTHERS may share the node's kernel. */
ocu_status ocu_evaluate_among(ocu_array *node, ocu_array *const *others, size_t count);
ocu_status ocu_evaluate_write(const ocu_write *write);

/* Starts the waiting reductions, but for those that could share a kernel with SPARED, unless that
   is NULL. One that finds no memory stays pending. */
ocu_status ocu_start_reductions(ocu_array *spared);
/* Meanwhile the graph must not change. */
bool ocu_is_compiling(void);

#endif
