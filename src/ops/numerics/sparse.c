#include "ops/numerics/sparse.h"

#include "ops/numerics/matrix.h"

typedef struct {
  const ocu_backend *backend;
  ocu_sparse_rows a;
  ocu_matrix in;
  ocu_matrix out;
} operands;

static ocu_status prepare(const ocu_sparse *a, ocu_array *b, ocu_array **result, operands *call) {
  OCU_TRY(ocu_find_backend(&call->backend));
  OCU_TRY(ocu_matrix_to_read(b, &call->in));
  call->a = (ocu_sparse_rows){.type = call->in.type,
                              .rows = (int)ocu_array_count(a->starts) - 1,
                              .columns = call->in.rows,
                              .count = (int)ocu_array_count(a->values)};
  OCU_TRY(ocu_array_data(a->starts, &call->a.starts));
  OCU_TRY(ocu_array_data(a->indices, &call->a.indices));
  OCU_TRY(ocu_array_data(a->values, &call->a.values));
  return ocu_matrix_new(call->a.type, call->a.rows, call->in.columns, result, &call->out);
}

ocu_status ocu_sparse_multiply(const ocu_sparse *a, ocu_array *b, ocu_array **c) {
  if (ocu_array_count(a->values) == 0 || ocu_array_count(b) == 0)
    return ocu_filled(ocu_array_type(b), ocu_array_count(a->starts) - 1, ocu_columns(b), 0, c);
  operands call;
  OCU_TRY(prepare(a, b, c, &call));
  return call.backend->multiply_sparse(&call.a, &call.in, &call.out);
}

ocu_status ocu_sparse_solve(const ocu_sparse *a, bool is_upper, ocu_sparse_analysis *analysis,
                            ocu_array *b, ocu_array **x) {
  operands call;
  OCU_TRY(prepare(a, b, x, &call));
  analysis->forget = call.backend->forget_analysis;
  return call.backend->solve_sparse(&call.a, is_upper, &analysis->state, &call.in, &call.out);
}
