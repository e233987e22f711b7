/* What is known of an array's values without a wait, by interval arithmetic over its graph. Most
   checks of subscripts need no more. */
#ifndef OCU_GRAPH_RANGE_H
#define OCU_GRAPH_RANGE_H

#include "graph/node.h"

OCU_BEGIN_C

ocu_value_range ocu_range_of(ocu_array *array);
/* Adds to what is known. */
void ocu_range_learn(ocu_array *array, ocu_value_range learnt);
/* For subscripts from 1 to MOST. */
void ocu_array_bound_subscripts(ocu_array *array, int64_t most, bool are_distinct);
/* Before a node becomes data, which ends its graph. Only whole numbers are worth the time. */
void ocu_range_keep(ocu_array *node);
/* The deepest array that the user holds, and that with constants alone gives ARRAY its range. It
   may be ARRAY itself. */
ocu_array *ocu_range_source(ocu_array *array);

OCU_END_C
#endif
