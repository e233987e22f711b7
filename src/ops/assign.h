/* Assignment into arrays. *TARGET changes in place when nothing else can see it, and is replaced
   otherwise. After a failure it still holds its old value. VALUE has the target's type. */
#ifndef OCU_OPS_ASSIGN_H
#define OCU_OPS_ASSIGN_H

#include "graph/view.h"

OCU_BEGIN_C

/* RANGES has one entry for each dimension of AS, a shape with the target's number of elements.
   VALUE is a scalar, or has the shape of the ranges' counts. */
ocu_status ocu_array_assign_ranges(ocu_array **target, const ocu_shape *as, const ocu_range *ranges,
                                   ocu_array *value);

/* VALUE is a scalar, or has the shape of the int64 POSITIONS. If they MAY_REPEAT, the last wins. */
ocu_status ocu_array_assign_positions(ocu_array **target, ocu_array *positions, bool may_repeat,
                                      ocu_array *value);

OCU_END_C
#endif
