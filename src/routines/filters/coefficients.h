/* A recursive filter. */
#ifndef OCU_ROUTINES_FILTERS_COEFFICIENTS_H
#define OCU_ROUTINES_FILTERS_COEFFICIENTS_H

#include "core/type.h"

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

#endif
