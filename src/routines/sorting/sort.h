/* Sorting real arrays, none of them empty. */
#ifndef OCU_ROUTINES_SORTING_SORT_H
#define OCU_ROUTINES_SORTING_SORT_H

#include "graph/array.h"

OCU_BEGIN_C

/* Sorts each column stably, with NaN as the largest value. INDICES, unless NULL, gets the rows
   that the values came from, from 1. */
ocu_status ocu_sort_columns(ocu_array *array, bool descends, ocu_array **values,
                            ocu_array **indices);

/* Without sorting a floating-point array, its values at two ranks from 0, and after them NaN if it
   has one, or else -0. A zero comes out as -0 only if all its zeros are. */
ocu_status ocu_select(ocu_array *array, int64_t low_rank, int64_t high_rank, ocu_array **result);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_sorting_kernels(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
