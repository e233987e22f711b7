/* Linear systems, with Octave's choice of method. Matrices are non-empty, and of one
   floating-point type. RCOND is the reciprocal condition number in the 1-norm. */
#ifndef OCU_OPS_NUMERICS_SOLVE_H
#define OCU_OPS_NUMERICS_SOLVE_H

#include "graph/array.h"

OCU_BEGIN_C

/* Whether Octave warns of a matrix with this RCOND. */
bool ocu_is_singular(ocu_type type, double rcond);

/* A \ B. *RCOND is 1 unless A is square and near enough to singular to be worth an estimate. */
ocu_status ocu_solve(ocu_array *a, ocu_array *b, ocu_array **x, double *rcond);
/* Without WANTS_RCOND, *RCOND is as for ocu_solve. A singular matrix's inverse is all Inf.
   So is that of one that is not finite: *RCOND is then NaN for a general one with a NaN, else Inf.
 */
ocu_status ocu_invert(ocu_array *a, bool wants_rcond, ocu_array **inverse, double *rcond);
ocu_status ocu_rcond(ocu_array *a, double *rcond);

OCU_END_C
#endif
