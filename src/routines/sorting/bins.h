/* Totals by bin, with the same bits on every run. SUBSCRIPTS is a real array, not empty, of bins'
   numbers from 1. Other values are passed over. A result is a column of BINS elements. */
#ifndef OCU_ROUTINES_SORTING_BINS_H
#define OCU_ROUTINES_SORTING_BINS_H

#include "graph/reduction.h"

OCU_BEGIN_C

/* The counts are uint64. */
ocu_status ocu_count_bins(ocu_array *subscripts, int64_t bins, ocu_array **counts);

/* REDUCER is Sum for floating-point VALUES, or Smallest or Largest for real ones. There is a value
   for each subscript. A bin without any has 0 as its sum, and NaN or the type's far end as its
   extreme. */
ocu_status ocu_reduce_bins(ocu_array *subscripts, ocu_array *values, int64_t bins,
                           ocu_reducer reducer, ocu_array **totals);

/* The same for each column of a matrix, or for each row if it GOES_ACROSS, with a column of the
   result for each. The bins must fit in 32 KiB. */
ocu_status ocu_reduce_lines_in_bins(ocu_array *subscripts, ocu_array *values, bool goes_across,
                                    int64_t bins, ocu_reducer reducer, ocu_array **totals);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_bin_kernels(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
