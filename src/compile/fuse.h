/* Flattens graphs into a plan, and decides which values on the way are worth storing. */
#ifndef OCU_COMPILE_FUSE_H
#define OCU_COMPILE_FUSE_H

#include "compile/plan.h"

/* Plans COUNT roots, each broadcast to BOX, and gives their steps in VALUES. The plan's kept nodes
   have no buffers yet. SETTLING, if not NULL, is a root that the caller stores itself. The result
   is NULL, or a pending node that must be computed before the walk can succeed. */
ocu_array *ocu_walk(ocu_plan *plan, const ocu_shape *box, int count, ocu_array *const *roots,
                    const ocu_array *settling, int *values);
/* After the latest walk's kernel has run. */
void ocu_walk_mark_computed(void);

#endif
