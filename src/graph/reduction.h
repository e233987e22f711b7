/* Reductions and scans. Their results must start as NULL. */
#ifndef OCU_GRAPH_REDUCTION_H
#define OCU_GRAPH_REDUCTION_H

#include "core/reducer.h"
#include "graph/array.h"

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

/* The int64 positions of the nonzero elements, of which there must be COUNT. */
ocu_status ocu_array_list_nonzeros(ocu_array *array, int64_t count, ocu_array **positions);

OCU_END_C
#endif
