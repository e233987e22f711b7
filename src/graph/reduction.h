/* Reductions and scans, which take their input's pending graph into their own kernel. */
#ifndef OCU_GRAPH_REDUCTION_H
#define OCU_GRAPH_REDUCTION_H

#include "graph/array.h"
#include "core/reducer.h"

OCU_BEGIN_C

enum { OCU_ALL_DIMS = -1 };

typedef struct {
  ocu_reducer reducer;
  int dim;        /* from 0, or for a reduction OCU_ALL_DIMS */
  double divisor; /* of a mean or a variance */
} ocu_reduction;

/* Elements are accumulated in their own type. INDICES, unless NULL, gets where each smallest or
   largest lies, from 1. A line of no elements gives the reducer's identity. */
ocu_status ocu_array_reduce(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                            ocu_array **indices);
ocu_status ocu_array_scan(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                          ocu_array **indices);

/* Fills the new int64 array POSITIONS, which has room for exactly the nonzero elements. */
ocu_status ocu_list_nonzeros(ocu_array *array, ocu_array *positions);
/* The largest element, or INT64_MAX if any is not a positive whole number; 0 if there is none. It
   waits for the device, and remembers the answer until the array changes. A known bound that is at
   most ENOUGH stands for the answer. */
ocu_status ocu_array_largest_subscript(ocu_array *array, int64_t enough, int64_t *largest);
/* Says that every element is a whole number from 1 to BOUND. */
void ocu_array_bound_subscripts(ocu_array *array, int64_t bound);

OCU_END_C
#endif
