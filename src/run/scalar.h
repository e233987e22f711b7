/* Reads scalars without a copy or a kernel, since loops wait on them. The host reads the mirrors of
   reductions, and does the simple arithmetic on top. */
#ifndef OCU_RUN_SCALAR_H
#define OCU_RUN_SCALAR_H

#include "graph/node.h"

/* Computes the reductions under a scalar that the host could then finish. */
ocu_status ocu_scalar_prepare(ocu_array *node);
bool ocu_scalar_is_readable(const ocu_array *node);
/* Waits for the device if need be. */
ocu_status ocu_scalar_read(const ocu_array *node, void *host);

#endif
