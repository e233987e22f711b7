/* Discrete Fourier transforms. */
#ifndef OCU_OPS_NUMERICS_FOURIER_H
#define OCU_OPS_NUMERICS_FOURIER_H

#include "graph/array.h"

OCU_BEGIN_C

/* Transforms a non-empty floating-point array along dimensions FIRST to END - 1, from 0. */
ocu_status ocu_fourier(ocu_array *x, int first, int end, bool is_inverse, ocu_array **result);

OCU_END_C
#endif
