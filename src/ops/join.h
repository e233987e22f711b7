/* Concatenation. */
#ifndef OCU_OPS_JOIN_H
#define OCU_OPS_JOIN_H

#include "graph/array.h"

OCU_BEGIN_C

/* Joins arrays of one type along DIM into SHAPE. Empty ones are passed over. */
ocu_status ocu_array_concatenate(const ocu_shape *shape, int dim, int64_t count,
                                 ocu_array *const *arrays, ocu_array **result);

OCU_END_C
#endif
