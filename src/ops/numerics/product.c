#include "ops/numerics/product.h"

#include "ops/numerics/matrix.h"
#include "routines/product.h"

bool ocu_allows_tf32;

static ocu_status dot_product(ocu_array *row, ocu_array *column, ocu_array **result) {
  const ocu_reduction sum = {OCU_REDUCE_Sum, OCU_ALL_DIMS, 1};
  OCU_HELD(terms);
  OCU_TRY(ocu_array_reshape(row, ocu_array_shape(column), &terms));
  OCU_TRY(ocu_update(&terms, OCU_OP_times, column));
  return ocu_array_reduce(terms, &sum, result, NULL);
}

ocu_status ocu_multiply(ocu_array *a, ocu_array *b, bool allows_tf32, ocu_array **result) {
  const ocu_type type = ocu_array_type(a);
  if (ocu_array_count(a) == 0 || ocu_array_count(b) == 0)
    return ocu_filled(type, ocu_rows(a), ocu_columns(b), 0, result);
  if (ocu_columns(a) == 1)
    return ocu_array_map(OCU_OP_times, type, (ocu_array *const[]){a, b}, result);
  if (ocu_rows(a) == 1 && ocu_columns(b) == 1)
    return dot_product(a, b, result);
  const ocu_shape shape = ocu_shape_matrix(ocu_rows(a), ocu_columns(b));
  return ocu_array_product(a, OCU_AS_IS, b, OCU_AS_IS, &shape, allows_tf32, result);
}

ocu_status ocu_premultiply(ocu_array *a, bool is_adjoint, ocu_array **b) {
  OCU_HELD(left);
  OCU_HELD(product);
  left = ocu_array_retain(a);
  if (is_adjoint)
    OCU_TRY(ocu_make_adjoint(&left));
  OCU_TRY(ocu_multiply(left, *b, false, &product));
  OCU_TRY(ocu_array_submit(&product));
  return ocu_move(&product, b);
}

ocu_status ocu_multiply_pages(ocu_array *a, bool is_a_adjoint, ocu_array *b, bool is_b_adjoint,
                              const ocu_shape *shape, ocu_array **result) {
  return ocu_array_product(a, is_a_adjoint ? OCU_ADJOINT : OCU_AS_IS, b,
                           is_b_adjoint ? OCU_ADJOINT : OCU_AS_IS, shape, ocu_allows_tf32, result);
}
