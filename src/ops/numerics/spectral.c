#include "ops/numerics/spectral.h"

#include <math.h>

#include "ops/assign.h"
#include "ops/numerics/factor.h"
#include "ops/numerics/matrix.h"
#include "ops/numerics/product.h"

/* Divides by a power of two where squares could leave the range, which cuSOLVER does not guard
   against. *SCALED stays NULL if A is not finite. */
static ocu_status bring_into_range(ocu_array *a, ocu_array **scaled, double *scale) {
  enum { SAFE_EXPONENT = 30, LARGEST_SINGLE = 120, LARGEST_DOUBLE = 1000 };
  ocu_survey survey;
  OCU_TRY(ocu_survey_array(a, &survey));
  if (!isfinite(survey.norm))
    return OCU_OK;
  const double limit =
      ocu_real_type(ocu_array_type(a)) == OCU_SINGLE ? LARGEST_SINGLE : LARGEST_DOUBLE;
  const double exponent = survey.norm > 0 ? fmin(fmax(logb(survey.norm), -limit), limit) : 0;
  *scale = fabs(exponent) > SAFE_EXPONENT ? exp2(exponent) : 1;
  *scaled = ocu_array_retain(a);
  return *scale == 1 ? OCU_OK : ocu_update_by(scaled, OCU_OP_rdivide, *scale);
}

static ocu_status restore_range(ocu_array **values, double scale) {
  return !*values || scale == 1 ? OCU_OK : ocu_update_by(values, OCU_OP_times, scale);
}

static ocu_status square_svd(ocu_array **a, ocu_array **values, ocu_array **u, ocu_array **v) {
  const ocu_backend *backend = NULL;
  ocu_matrix matrix;
  ocu_matrix diagonal;
  ocu_matrix left = {0};
  ocu_matrix right = {0};
  bool is_v_adjoint = false;
  int info = 0;
  OCU_HELD(found);
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(ocu_matrix_to_write(a, &matrix));
  OCU_TRY(ocu_matrix_new(ocu_real_type(matrix.type), matrix.rows, 1, &found, &diagonal));
  if (u) {
    OCU_TRY(ocu_matrix_new(matrix.type, matrix.rows, matrix.rows, u, &left));
    OCU_TRY(ocu_matrix_new(matrix.type, matrix.rows, matrix.rows, v, &right));
  }
  OCU_TRY(backend->svd(&matrix, diagonal.data, left.data, right.data, &is_v_adjoint, &info));
  if (u && is_v_adjoint)
    OCU_TRY(ocu_make_adjoint(v));
  return info == 0 ? ocu_move(&found, values) : OCU_OK;
}

/* Replaces *U by Q, with its leading columns multiplied by the old U. */
static ocu_status extend_basis(ocu_array **q, ocu_array **u) {
  const ocu_range ranges[] = {{0, 1, ocu_rows(*q)}, {0, 1, ocu_rows(*u)}};
  const ocu_shape shape = *ocu_array_shape(*q);
  OCU_HELD(leading);
  OCU_TRY(ocu_array_slice(*q, 2, ranges, &leading));
  OCU_TRY(ocu_premultiply(leading, false, u));
  if (ocu_columns(*u) == ocu_columns(*q))
    return OCU_OK;
  OCU_TRY(ocu_array_assign_ranges(q, &shape, ranges, *u));
  return ocu_move(q, u);
}

ocu_status ocu_svd(ocu_array *a, bool is_economy, ocu_array **values, ocu_array **u,
                   ocu_array **v) {
  const bool is_wide = ocu_rows(a) < ocu_columns(a);
  ocu_array **long_side = is_wide ? v : u;
  double scale = 1;
  OCU_HELD(core);
  OCU_HELD(q);
  OCU_TRY(bring_into_range(a, &core, &scale));
  if (!core)
    return OCU_OK;
  if (is_wide)
    OCU_TRY(ocu_make_adjoint(&core));
  if (ocu_rows(core) > ocu_columns(core))
    OCU_TRY(ocu_orthogonalize(core, is_economy || !u ? ocu_columns(core) : ocu_rows(core),
                              u ? &q : NULL, &core));
  OCU_TRY(square_svd(&core, values, long_side, is_wide ? u : v));
  if (q)
    OCU_TRY(extend_basis(&q, long_side));
  return restore_range(values, scale);
}

ocu_status ocu_eigen(ocu_array *a, bool is_hermitian, ocu_array **values, ocu_array **vectors) {
  const ocu_backend *backend = NULL;
  ocu_matrix matrix;
  ocu_matrix diagonal;
  ocu_matrix basis = {0};
  double scale = 1;
  int info = 0;
  OCU_HELD(copy);
  OCU_HELD(found);
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(bring_into_range(a, &copy, &scale));
  if (!copy || (!is_hermitian && !backend->general_eigen))
    return OCU_OK;
  OCU_TRY(ocu_matrix_to_write(&copy, &matrix));
  OCU_TRY(ocu_matrix_new(is_hermitian ? ocu_real_type(matrix.type) : ocu_complex_type(matrix.type),
                         matrix.rows, 1, &found, &diagonal));
  if (is_hermitian) {
    OCU_TRY(backend->hermitian_eigen(&matrix, diagonal.data, vectors != NULL, &info));
    if (vectors)
      ocu_move(&copy, vectors);
  } else {
    if (vectors)
      OCU_TRY(ocu_matrix_new(matrix.type, matrix.rows, matrix.rows, vectors, &basis));
    OCU_TRY(backend->general_eigen(&matrix, diagonal.data, basis.data, &info));
  }
  if (info == 0)
    ocu_move(&found, values);
  return restore_range(values, scale);
}
