#include "ops/numerics/sparse.h"

#include "graph/call.h"
#include "ops/numerics/matrix.h"

typedef struct {
  ocu_sparse_rows a;
  ocu_matrix in;
  ocu_matrix out;
} operands;

/* Without their pointers. */
static ocu_status describe(const ocu_sparse *a, const ocu_array *b, operands *o) {
  const ocu_shape shape = ocu_shape_matrix(a->starts->count - 1, ocu_columns(b));
  o->a = (ocu_sparse_rows){.type = b->type,
                           .rows = (int)shape.extent[0],
                           .columns = (int)ocu_rows(b),
                           .count = (int)a->values->count};
  OCU_TRY(ocu_describe_matrix(b->type, &b->shape, &o->in));
  return ocu_describe_matrix(b->type, &shape, &o->out);
}

static ocu_status run_product(const ocu_call *call) {
  const ocu_backend *backend = NULL;
  operands o = *(const operands *)call->settings;
  o.a.starts = call->inputs[0];
  o.a.indices = call->inputs[1];
  o.a.values = call->inputs[2];
  o.in.data = (void *)call->inputs[3];
  o.out.data = call->outputs[0];
  OCU_TRY(ocu_find_backend(&backend));
  return backend->multiply_sparse(&o.a, &o.in, &o.out);
}

ocu_status ocu_sparse_multiply(const ocu_sparse *a, ocu_array *b, ocu_array **c) {
  static const ocu_routine routine = {run_product};
  const ocu_shape shape = ocu_shape_matrix(a->starts->count - 1, ocu_columns(b));
  if (a->values->count == 0 || b->count == 0)
    return ocu_filled(b->type, shape.extent[0], shape.extent[1], 0, c);
  operands o;
  OCU_TRY(describe(a, b, &o));
  return ocu_array_call(&(ocu_call_request){
      &routine, &o, sizeof o, {a->starts, a->indices, a->values, b}, {{b->type, &shape, c}}});
}

/* It changes the analysis, so it is no node. */
ocu_status ocu_sparse_solve(const ocu_sparse *a, bool is_upper, ocu_sparse_analysis *analysis,
                            ocu_array *b, ocu_array **x) {
  const ocu_backend *backend = NULL;
  operands o;
  OCU_TRY(ocu_find_backend(&backend));
  OCU_TRY(describe(a, b, &o));
  OCU_TRY(ocu_matrix_to_read(b, &o.in));
  OCU_TRY(ocu_array_data(a->starts, &o.a.starts));
  OCU_TRY(ocu_array_data(a->indices, &o.a.indices));
  OCU_TRY(ocu_array_data(a->values, &o.a.values));
  OCU_TRY(ocu_matrix_new(o.a.type, o.a.rows, o.in.columns, x, &o.out));
  analysis->forget = backend->forget_analysis;
  return backend->solve_sparse(&o.a, is_upper, &analysis->state, &o.in, &o.out);
}
