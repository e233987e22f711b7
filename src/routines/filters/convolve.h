/* Convolution in any number of dimensions. */
#ifndef OCU_ROUTINES_FILTERS_CONVOLVE_H
#define OCU_ROUTINES_FILTERS_CONVOLVE_H

#include "graph/array.h"

OCU_BEGIN_C

/* The part of the full convolution that is wanted. */
typedef struct {
  ocu_shape shape;
  int64_t origin[OCU_MAX_RANK];
  bool skips_zero_taps; /* so that they spread no NaN, as in conv2 and unlike in filter */
} ocu_convolution;

/* IMAGE and TAPS have one floating-point type, and are not empty. */
ocu_status ocu_convolve(ocu_array *image, ocu_array *taps, const ocu_convolution *how,
                        ocu_array **result);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_convolution_kernels(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
