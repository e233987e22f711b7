/* What the numerics share: arrays seen as matrices, and short ways to combine them. */
#ifndef OCU_OPS_NUMERICS_MATRIX_H
#define OCU_OPS_NUMERICS_MATRIX_H

#include "graph/elementwise.h"
#include "graph/reduction.h"
#include "graph/view.h"
#include "ops/access.h"
#include "ops/assign.h"
#include "routines/matrix_kernels.h"

OCU_BEGIN_C

static inline int64_t ocu_rows(const ocu_array *a) {
  return ocu_array_shape(a)->extent[0];
}
static inline int64_t ocu_columns(const ocu_array *a) {
  return ocu_array_shape(a)->extent[1];
}
double ocu_epsilon(ocu_type type);

/* Each describes the array's first page. */
ocu_status ocu_matrix_to_read(ocu_array *array, ocu_matrix *matrix);
ocu_status ocu_matrix_to_write(ocu_array **array, ocu_matrix *matrix);
ocu_status ocu_matrix_new(ocu_type type, int64_t rows, int64_t columns, ocu_array **array,
                          ocu_matrix *matrix);
ocu_status ocu_matrix_copy(ocu_array *array, ocu_array **copy, ocu_matrix *matrix);

/* These replace *X by a pending value. Operations keep its type, and Y is NULL for a unary one. */
ocu_status ocu_update(ocu_array **x, ocu_op op, ocu_array *y);
ocu_status ocu_update_by(ocu_array **x, ocu_op op, double y);
ocu_status ocu_keep_block(ocu_array **x, ocu_range rows, ocu_range columns);
ocu_status ocu_make_adjoint(ocu_array **x);
ocu_status ocu_filled(ocu_type type, int64_t rows, int64_t columns, double value,
                      ocu_array **result);

ocu_status ocu_survey_array(ocu_array *a, ocu_survey *survey);
/* Fills OUT with COLUMNS columns of B, or of the identity if B is NULL, and then with fixed noise
   from -1 to 1. ORDER, unless NULL, says which row each comes from. */
ocu_status ocu_load_right_side(const ocu_matrix *out, ocu_array *b, ocu_array *order,
                               int64_t columns);

OCU_END_C
#endif
