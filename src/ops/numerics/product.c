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

/* Column K of each page of A times row K of each of B. */
static ocu_status outer_products(ocu_array *a, ocu_array *b, int64_t k, ocu_array **result) {
  OCU_HELD(column);
  OCU_HELD(row);
  for (int dim = 0; dim < 2; dim++) {
    ocu_array *const x = dim == 1 ? a : b;
    const ocu_shape *const shape = ocu_array_shape(x);
    ocu_range ranges[OCU_MAX_RANK];
    for (int d = 0; d < shape->rank; d++)
      ranges[d] = d == dim ? (ocu_range){k, 1, 1} : (ocu_range){0, 1, shape->extent[d]};
    OCU_TRY(ocu_array_slice(x, shape->rank, ranges, dim == 1 ? &column : &row));
  }
  return ocu_array_map(OCU_OP_times, ocu_array_type(a), (ocu_array *const[]){column, row}, result);
}

/* A library's tiles would be almost empty, and a formula fuses with what is around it. */
static ocu_status multiply_tiny_pages(ocu_array *a, ocu_array *b, ocu_array **result) {
  OCU_HELD(sum);
  OCU_TRY(outer_products(a, b, 0, &sum));
  for (int64_t k = 1; k < ocu_columns(a); k++) {
    OCU_HELD(term);
    OCU_TRY(outer_products(a, b, k, &term));
    OCU_TRY(ocu_update(&sum, OCU_OP_plus, term));
  }
  return ocu_move(&sum, result);
}

ocu_status ocu_multiply_pages(ocu_array *a, bool is_a_adjoint, ocu_array *b, bool is_b_adjoint,
                              const ocu_shape *shape, ocu_array **result) {
  enum { TINY_ORDER = 4 };
  if (!is_a_adjoint && !is_b_adjoint && ocu_columns(a) <= TINY_ORDER)
    return multiply_tiny_pages(a, b, result);
  return ocu_array_product(a, is_a_adjoint ? OCU_ADJOINT : OCU_AS_IS, b,
                           is_b_adjoint ? OCU_ADJOINT : OCU_AS_IS, shape, ocu_allows_tf32, result);
}
