/* Octave's filter, along any dimension. */
#ifndef OCU_ROUTINES_FILTERS_FILTER_H
#define OCU_ROUTINES_FILTERS_FILTER_H

#include "graph/array.h"

OCU_BEGIN_C

enum { OCU_MAX_FILTER_ORDER = 64 };

typedef struct {
  double re, im;
} ocu_coefficient;

/* The coefficients are divided by the first of A, and padded with zeros. */
typedef struct {
  int order; /* at least 1 */
  bool has_feedback;
  ocu_coefficient b[OCU_MAX_FILTER_ORDER + 1];
  ocu_coefficient a[OCU_MAX_FILTER_ORDER + 1];
} ocu_filter;

/* Whether the lines along DIM are too few and long to fill the device. A filter with feedback then
   cuts them up, and one without is better done as a convolution. */
bool ocu_filter_has_few_lines(const ocu_shape *shape, int dim);

/* X is a floating-point array, not empty. INITIAL, of the same type, and FINAL have a column of
   ORDER states for each line; either may be NULL. */
ocu_status ocu_filter_apply(const ocu_filter *filter, ocu_array *x, int dim, ocu_array *initial,
                            ocu_array **y, ocu_array **final);

OCU_END_C
#endif
