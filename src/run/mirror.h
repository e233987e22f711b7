/* A reduction to one value writes it to pinned memory too, where the host reads it. */
#ifndef OCU_RUN_MIRROR_H
#define OCU_RUN_MIRROR_H

#include "device/pool.h"

/* Where the next kernel must write the value that it writes to BUFFER. */
ocu_status ocu_mirror_reserve(ocu_buffer *buffer, void **mirror);
/* NULL if the buffer has none. Unless it has been kept, the kernel may not have written it yet. */
const void *ocu_mirror_of(const ocu_buffer *buffer);
/* After a wait. A loop's tolerance is read again long after its slot has gone to another. */
void ocu_mirror_keep(ocu_buffer *buffer);
bool ocu_mirror_is_kept(const ocu_buffer *buffer);
ocu_status ocu_mirror_prepare(void);

#endif
