#include "routines/product.h"

#include "routines/matrix_kernels.h"

/* A' * A must be exactly Hermitian, or eig and \ would take it for a general matrix. */
static bool is_hermitian(const ocu_product *p) {
  const ocu_transposition adjoint = ocu_is_complex(p->c.type) ? OCU_ADJOINT : OCU_TRANSPOSED;
  return p->pages == 1 && p->a.data == p->b.data && p->a.stride == p->b.stride &&
         p->c.rows == p->c.columns &&
         ((p->op_a == adjoint && p->op_b == OCU_AS_IS) ||
          (p->op_a == OCU_AS_IS && p->op_b == adjoint));
}

static ocu_status run(const ocu_call *call) {
  const ocu_product_settings *const settings = call->settings;
  const ocu_backend *backend = NULL;
  ocu_product p = settings->product;
  const int64_t bytes = (int64_t)ocu_type_bytes(p.c.type);
  p.a.data = (char *)call->inputs[0] + settings->offsets[0] * bytes;
  p.b.data = (char *)call->inputs[1] + settings->offsets[1] * bytes;
  p.c.data = call->outputs[0];
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(backend->multiply(&p));
  return is_hermitian(&p) ? ocu_fill_upper(&p.c, true) : OCU_OK;
}

const ocu_routine ocu_product_routine = {run};

static int64_t page_step(const ocu_shape *shape) {
  return shape->rank == 2 ? 0 : shape->extent[0] * shape->extent[1];
}

ocu_status ocu_array_product(ocu_array *a, ocu_transposition op_a, ocu_array *b,
                             ocu_transposition op_b, const ocu_shape *shape, bool allows_tf32,
                             ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  const int64_t pages = ocu_shape_count(shape) / (shape->extent[0] * shape->extent[1]);
  ocu_product_settings settings = {.product = {.op_a = op_a,
                                               .op_b = op_b,
                                               .scale = 1,
                                               .pages = (int)pages,
                                               .step_a = page_step(&a->shape),
                                               .step_b = page_step(&b->shape),
                                               .allows_tf32 = allows_tf32},
                                   .is_plain =
                                       pages == 1 && op_a == OCU_AS_IS && op_b == OCU_AS_IS};
  OCU_TRY(ocu_check_length(pages));
  OCU_TRY(ocu_describe_matrix(a->type, &a->shape, &settings.product.a));
  OCU_TRY(ocu_describe_matrix(a->type, &b->shape, &settings.product.b));
  OCU_TRY(ocu_describe_matrix(a->type, shape, &settings.product.c));
  return ocu_array_call(&(ocu_call_request){
      &ocu_product_routine, &settings, sizeof settings, {a, b}, {{a->type, shape, result}}});
}
