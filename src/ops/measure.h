/* Questions about an array's values. Each waits for the device at most once, until the array
   changes. */
#ifndef OCU_OPS_MEASURE_H
#define OCU_OPS_MEASURE_H

#include "graph/array.h"

OCU_BEGIN_C

typedef struct {
  double least; /* the limits may be wider than the array's past 2^52 */
  double most;
  bool is_whole;
  bool has_nan;
} ocu_measures;
/* Of a real array that is not empty. */
ocu_status ocu_array_measure(ocu_array *array, ocu_measures *measures);

/* Whether the first line along DIM of a real array rises strictly. */
ocu_status ocu_array_rises(ocu_array *array, int dim, bool *answer);

OCU_END_C
#endif
