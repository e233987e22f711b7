/* Reads scalars without a copy or a kernel, since loops wait on them. A full reduction writes its
   result to a mirror in host memory too, and the host does the simple arithmetic on top. */
#ifndef OCU_RUN_SCALAR_H
#define OCU_RUN_SCALAR_H

#include "graph/node.h"

/* Where the next kernel must write the value that it writes to BUFFER. */
ocu_status ocu_scalar_mirror(ocu_buffer *buffer, void **mirror);

bool ocu_scalar_is_readable(const ocu_array *node);
/* Waits for the device if need be. */
ocu_status ocu_scalar_read(const ocu_array *node, void *host);

#endif
