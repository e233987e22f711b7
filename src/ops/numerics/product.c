#include "ops/numerics/product.h"

#include "rewrite/products.h"
#include "graph/reduction.h"
#include "routines/gram.h"
#include "ops/numerics/matrix.h"

bool ocu_allows_tf32;

static ocu_status dot_product(ocu_array *row, ocu_array *column, ocu_array **result) {
  const ocu_reduction sum = {OCU_REDUCE_Sum, OCU_ALL_DIMS, 1};
  OCU_HELD(terms);
  OCU_TRY(ocu_array_reshape(row, ocu_array_shape(column), &terms));
  OCU_TRY(ocu_update(&terms, OCU_OP_times, column));
  return ocu_array_reduce(terms, &sum, result, NULL);
}

static ocu_status take_operand(ocu_array *array, ocu_array **owner, ocu_matrix *matrix,
                               ocu_transposition *op, double *scale) {
  OCU_TRY(ocu_check_length(ocu_rows(array)));
  OCU_TRY(ocu_check_length(ocu_columns(array)));
  ocu_operand operand;
  OCU_TRY(ocu_array_as_operand(array, &operand));
  const int64_t *extent = ocu_array_shape(array)->extent;
  *owner = operand.owner;
  *matrix =
      (ocu_matrix){ocu_array_type(array), (void *)operand.data, (int)extent[operand.is_transposed],
                   (int)extent[!operand.is_transposed], (int)operand.stride};
  *op = operand.is_conjugated ? OCU_ADJOINT : operand.is_transposed ? OCU_TRANSPOSED : OCU_AS_IS;
  *scale *= operand.scale;
  return OCU_OK;
}

/* A' * A must be exactly Hermitian, or eig and \ would take it for a general matrix. */
static bool is_hermitian(const ocu_product *p) {
  const ocu_transposition adjoint = ocu_is_complex(p->c.type) ? OCU_ADJOINT : OCU_TRANSPOSED;
  return p->a.data == p->b.data && p->a.stride == p->b.stride && p->c.rows == p->c.columns &&
         ((p->op_a == adjoint && p->op_b == OCU_AS_IS) ||
          (p->op_a == OCU_AS_IS && p->op_b == adjoint));
}

ocu_status ocu_multiply(ocu_array *a, ocu_array *b, bool allows_tf32, ocu_array **result) {
  const ocu_type type = ocu_array_type(a);
  if (ocu_array_count(a) == 0 || ocu_array_count(b) == 0)
    return ocu_filled(type, ocu_rows(a), ocu_columns(b), 0, result);
  if (ocu_columns(a) == 1)
    return ocu_array_map(OCU_OP_times, type, (ocu_array *const[]){a, b}, result);
  if (ocu_rows(a) == 1 && ocu_columns(b) == 1)
    return dot_product(a, b, result);
  const ocu_backend *backend = NULL;
  ocu_product p = {.scale = 1, .pages = 1, .allows_tf32 = allows_tf32};
  OCU_HELD(owner_a);
  OCU_HELD(owner_b);
  OCU_HELD(c);
  OCU_TRY(ocu_weighted_gram(a, b, &c));
  if (c)
    return ocu_move(&c, result);
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(take_operand(a, &owner_a, &p.a, &p.op_a, &p.scale));
  OCU_TRY(take_operand(b, &owner_b, &p.b, &p.op_b, &p.scale));
  OCU_TRY(ocu_matrix_new(type, ocu_rows(a), ocu_columns(b), &c, &p.c));
  OCU_TRY(backend->multiply(&p));
  if (is_hermitian(&p))
    OCU_TRY(ocu_fill_upper(&p.c, true));
  return ocu_move(&c, result);
}

ocu_status ocu_premultiply(ocu_array *a, bool is_adjoint, ocu_array **b) {
  OCU_HELD(left);
  OCU_HELD(product);
  left = ocu_array_retain(a);
  if (is_adjoint)
    OCU_TRY(ocu_make_adjoint(&left));
  OCU_TRY(ocu_multiply(left, *b, false, &product));
  return ocu_move(&product, b);
}

static int64_t page_step(const ocu_array *array) {
  return ocu_array_shape(array)->rank == 2 ? 0 : ocu_rows(array) * ocu_columns(array);
}

ocu_status ocu_multiply_pages(ocu_array *a, bool is_a_adjoint, ocu_array *b, bool is_b_adjoint,
                              const ocu_shape *shape, ocu_array **result) {
  const ocu_backend *backend = NULL;
  OCU_HELD(c);
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(ocu_array_new(ocu_array_type(a), shape, &c));
  const int64_t pages = ocu_array_count(c) / (ocu_rows(c) * ocu_columns(c));
  OCU_TRY(ocu_check_length(pages));
  ocu_product p = {.op_a = is_a_adjoint ? OCU_ADJOINT : OCU_AS_IS,
                   .op_b = is_b_adjoint ? OCU_ADJOINT : OCU_AS_IS,
                   .scale = 1,
                   .pages = (int)pages,
                   .step_a = page_step(a),
                   .step_b = page_step(b),
                   .allows_tf32 = ocu_allows_tf32};
  OCU_TRY(ocu_matrix_to_read(a, &p.a));
  OCU_TRY(ocu_matrix_to_read(b, &p.b));
  OCU_TRY(ocu_matrix_to_write(&c, &p.c));
  OCU_TRY(backend->multiply(&p));
  return ocu_move(&c, result);
}
