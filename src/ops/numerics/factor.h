/* Factorizations of non-empty floating-point matrices. Results replace what their slots hold. */
#ifndef OCU_OPS_NUMERICS_FACTOR_H
#define OCU_OPS_NUMERICS_FACTOR_H

#include "graph/array.h"

OCU_BEGIN_C

typedef struct {
  ocu_array *factors; /* L below the diagonal, and U */
  ocu_array *order;   /* an int32 row: the rows of A that L * U holds, from 0 */
  bool is_odd;        /* as a permutation */
  bool has_zero_pivot;
} ocu_lu_factors;

/* The caller releases both arrays, after a failure too. */
ocu_status ocu_lu(ocu_array *a, ocu_lu_factors *result);
/* From the lower triangle. *FAILURE is 0, or the order of the first minor that is not positive. */
ocu_status ocu_lower_cholesky(ocu_array *a, ocu_array **l, int *failure);
/* R on and above the diagonal, and the reflectors below it, as LAPACK leaves them. */
ocu_status ocu_householder(ocu_array *a, ocu_array **packed, ocu_array **tau);
/* The first COLUMNS columns of Q, which are at least as many as the reflectors. */
ocu_status ocu_form_q(ocu_array *packed, ocu_array *tau, int64_t columns, ocu_array **q);
/* A = Q * R, for a matrix that is not wide. R is square, and its rows' signs are not LAPACK's. Q
   may be NULL, and has COLUMNS columns, from A's number of columns to its number of rows. */
ocu_status ocu_orthogonalize(ocu_array *a, int64_t columns, ocu_array **q, ocu_array **r);

OCU_END_C
#endif
