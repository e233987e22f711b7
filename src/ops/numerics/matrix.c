#include "ops/numerics/matrix.h"

#include <float.h>
#include <stdio.h>

#include "device/kernel.h"
#include "device/pool.h"
#include "device/transfer.h"

ocu_status ocu_move(ocu_array **from, ocu_array **to) {
  ocu_array_release(*to);
  *to = *from;
  *from = NULL;
  return OCU_OK;
}

double ocu_epsilon(ocu_type type) {
  return ocu_real_type(type) == OCU_SINGLE ? FLT_EPSILON : DBL_EPSILON;
}

ocu_status ocu_check_length(int64_t length) {
  if (length < INT32_MAX)
    return OCU_OK;
  return ocu_fail(OCU_PAST_LIMIT, "a length of %lld is past the limit of %d for matrices",
                  (long long)length, INT32_MAX - 1);
}

static ocu_status describe(const ocu_array *array, ocu_matrix *matrix) {
  const int rows = (int)ocu_rows(array);
  *matrix = (ocu_matrix){ocu_array_type(array), NULL, rows, (int)ocu_columns(array), rows};
  OCU_TRY(ocu_check_length(ocu_rows(array)));
  return ocu_check_length(ocu_columns(array));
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
  return ocu_move(&result, x);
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
  return ocu_move(&block, x);
}

ocu_status ocu_make_adjoint(ocu_array **x) {
  static const int order[] = {1, 0};
  ocu_array *transposed = NULL;
  OCU_TRY(ocu_array_permute(*x, 2, order, &transposed));
  ocu_move(&transposed, x);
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

ocu_status ocu_run_typed(const char *family, const char *name, ocu_type type, int64_t threads,
                         void **arguments) {
  if (threads == 0)
    return OCU_OK;
  char full_name[64];
  snprintf(full_name, sizeof full_name, "%s_%s", name, ocu_type_kernel_name(type));
  const ocu_kernel *kernel = NULL;
  OCU_TRY(ocu_kernel_builtin(family, full_name, &kernel));
  const ocu_launch launch = {.grid = {(uint32_t)((threads - 1) / OCU_MATRIX_THREADS + 1), 1, 1},
                             .block = {OCU_MATRIX_THREADS, 1, 1}};
  return ocu_kernel_launch(kernel, &launch, arguments);
}

ocu_status ocu_survey_matrix(const ocu_matrix *a, ocu_survey *survey) {
  ocu_buffer *result = NULL;
  OCU_TRY(ocu_buffer_new(sizeof *survey, &result));
  const void *data = a->data;
  int64_t rows = a->rows;
  void *arguments[] = {&result->data, &data, &rows};
  ocu_status status = ocu_fill(result->data, 0, sizeof *survey);
  if (status == OCU_OK)
    status = ocu_run_typed("matrix", "survey", a->type, (int64_t)a->columns * OCU_MATRIX_THREADS,
                           arguments);
  if (status == OCU_OK)
    status = ocu_download(survey, result->data, sizeof *survey);
  ocu_buffer_release(result);
  return status;
}

ocu_status ocu_survey_array(ocu_array *a, ocu_survey *survey) {
  ocu_matrix matrix;
  OCU_TRY(ocu_matrix_to_read(a, &matrix));
  return ocu_survey_matrix(&matrix, survey);
}

ocu_status ocu_fill_upper(const ocu_matrix *a, bool is_mirrored) {
  void *data = a->data;
  int64_t n = a->rows;
  int mirrors = is_mirrored;
  void *arguments[] = {&data, &n, &mirrors};
  return ocu_run_typed("matrix", "fill_upper", a->type, n * n, arguments);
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
