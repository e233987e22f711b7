/* Eigenvalues and singular values of non-empty floating-point matrices. *VALUES stays NULL if the
   matrix is not finite, or if the device's library cannot solve the problem. */
#ifndef OCU_OPS_NUMERICS_SPECTRAL_H
#define OCU_OPS_NUMERICS_SPECTRAL_H

#include "graph/array.h"

OCU_BEGIN_C

/* VALUES is a descending column. U and V may both be NULL. */
ocu_status ocu_svd(ocu_array *a, bool is_economy, ocu_array **values, ocu_array **u, ocu_array **v);
/* VECTORS may be NULL. A Hermitian matrix has ascending real values. Another has complex ones, and
   if it is real, a conjugate pair's two vectors hold the first one's real and imaginary parts. */
ocu_status ocu_eigen(ocu_array *a, bool is_hermitian, ocu_array **values, ocu_array **vectors);

OCU_END_C
#endif
