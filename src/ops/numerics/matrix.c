#include "ops/numerics/matrix.h"

#include <float.h>

double ocu_epsilon(ocu_type type) {
  return ocu_real_type(type) == OCU_SINGLE ? FLT_EPSILON : DBL_EPSILON;
}

static ocu_status describe(const ocu_array *array, ocu_matrix *matrix) {
  return ocu_describe_matrix(ocu_array_type(array), ocu_array_shape(array), matrix);
}

ocu_status ocu_matrix_to_read(ocu_array *array, ocu_matrix *matrix) {
  OCU_TRY(describe(array, matrix));
  return ocu_array_data(array, (const void **)&matrix->data);
}

ocu_status ocu_matrix_to_write(ocu_array **array, ocu_matrix *matrix) {
  OCU_TRY(describe(*array, matrix));
  return ocu_array_writable_data(array, &matrix->data);
}

ocu_status ocu_matrix_new(ocu_type type, int64_t rows, int64_t columns, ocu_array **array,
                          ocu_matrix *matrix) {
  const ocu_shape shape = ocu_shape_matrix(rows, columns);
  OCU_HELD(fresh);
  OCU_TRY(ocu_array_new(type, &shape, &fresh));
  OCU_TRY(ocu_matrix_to_write(&fresh, matrix));
  return ocu_move(&fresh, array);
}

ocu_status ocu_matrix_copy(ocu_array *array, ocu_array **copy, ocu_matrix *matrix) {
  ocu_array *shared = ocu_array_retain(array);
  ocu_move(&shared, copy);
  return ocu_matrix_to_write(copy, matrix);
}

ocu_status ocu_update(ocu_array **x, ocu_op op, ocu_array *y) {
  ocu_array *const operands[] = {*x, y};
  ocu_array *result = NULL;
  OCU_TRY(ocu_array_map(op, ocu_array_type(*x), operands, &result));
  ocu_move(&result, x);
  return ocu_array_submit(x);
}

ocu_status ocu_update_by(ocu_array **x, ocu_op op, double y) {
  OCU_HELD(scalar);
  OCU_TRY(ocu_filled(OCU_DOUBLE, 1, 1, y, &scalar));
  return ocu_update(x, op, scalar);
}

ocu_status ocu_keep_block(ocu_array **x, ocu_range rows, ocu_range columns) {
  const ocu_range ranges[] = {rows, columns};
  ocu_array *block = NULL;
  OCU_TRY(ocu_array_slice(*x, 2, ranges, &block));
  ocu_move(&block, x);
  return ocu_array_submit(x);
}

ocu_status ocu_make_adjoint(ocu_array **x) {
  static const int order[] = {1, 0};
  ocu_array *transposed = NULL;
  OCU_TRY(ocu_array_permute(*x, 2, order, &transposed));
  ocu_move(&transposed, x);
  OCU_TRY(ocu_array_submit(x));
  return ocu_is_complex(ocu_array_type(*x)) ? ocu_update(x, OCU_OP_conj, NULL) : OCU_OK;
}

ocu_status ocu_filled(ocu_type type, int64_t rows, int64_t columns, double value,
                      ocu_array **result) {
  const ocu_shape shape = ocu_shape_matrix(rows, columns);
  const double wide[2] = {value};
  const float narrow[2] = {(float)value};
  const bool is_single = ocu_real_type(type) == OCU_SINGLE;
  return ocu_array_constant(type, &shape, is_single ? (const void *)narrow : wide, result);
}

ocu_status ocu_survey_array(ocu_array *a, ocu_survey *survey) {
  ocu_matrix matrix;
  OCU_TRY(ocu_matrix_to_read(a, &matrix));
  return ocu_survey_matrix(&matrix, survey);
}

ocu_status ocu_load_right_side(const ocu_matrix *out, ocu_array *b, ocu_array *order,
                               int64_t columns) {
  void *data = out->data;
  const void *source = NULL;
  const void *positions = NULL;
  if (b)
    OCU_TRY(ocu_array_data(b, &source));
  if (order)
    OCU_TRY(ocu_array_data(order, &positions));
  int64_t rows = out->rows;
  int64_t count = rows * out->columns;
  void *arguments[] = {&data, &source, &positions, &rows, &columns, &count};
  return ocu_run_typed("matrix", "load_right_side", out->type, count, arguments);
}
