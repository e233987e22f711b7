/* Octave's filter, along any dimension. */
#ifndef OCU_ROUTINES_FILTERS_FILTER_H
#define OCU_ROUTINES_FILTERS_FILTER_H

#include "graph/array.h"
#include "routines/filters/coefficients.h"

OCU_BEGIN_C

/* Whether the lines along DIM are too few and long to fill the device. A filter with feedback then
   cuts them up, and one without is better done as a convolution. */
bool ocu_filter_has_few_lines(const ocu_shape *shape, int dim);

/* X is a floating-point array, not empty. INITIAL, of the same type, and FINAL have a column of
   ORDER states for each line; either may be NULL. */
ocu_status ocu_filter_apply(const ocu_filter *filter, ocu_array *x, int dim, ocu_array *initial,
                            ocu_array **y, ocu_array **final);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_filter_kernels(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
