/* Loops over groups, as in "for j = 1:k, mean (x(labels == j, :), 1)". One pass over the data
   serves every label. Each function leaves its result NULL where that does not apply. */
#ifndef OCU_REWRITE_LABELS_H
#define OCU_REWRITE_LABELS_H

#include "graph/reduction.h"

OCU_BEGIN_C

/* As ocu_array_count_nonzero, but the host knows the count. */
ocu_status ocu_count_group(ocu_array *mask, ocu_array **count);
/* The sum of floating-point VALUE along DIM, which may be OCU_ALL_DIMS. */
ocu_status ocu_sum_group(ocu_array *value, int dim, ocu_array **sum);

OCU_END_C
#endif
