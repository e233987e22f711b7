#include "graph/reduction.h"

#include <math.h>

#include "graph/elementwise.h"
#include "graph/node.h"
#include "graph/range.h"

static ocu_type result_type(ocu_reducer reducer, ocu_type type) {
  switch (reducer) {
  case OCU_REDUCE_Imaginary:
  case OCU_REDUCE_Any:
  case OCU_REDUCE_All: return OCU_LOGICAL;
  case OCU_REDUCE_Count: return OCU_DOUBLE;
  case OCU_REDUCE_Peak:
  case OCU_REDUCE_Norm: return ocu_real_type(type);
  default: return type;
  }
}

static ocu_status add_lines(ocu_node_kind kind, ocu_array *array, const ocu_reduction *how,
                            const ocu_shape *shape, ocu_array **values, ocu_array **indices) {
  const uint32_t wanted = how->dim == OCU_ALL_DIMS ? UINT32_MAX : 1U << how->dim;
  ocu_array *node = NULL;
  OCU_HELD(made);
  OCU_TRY(ocu_node_new(kind, result_type(how->reducer, array->type), shape, &node));
  node->lines.reducer = how->reducer;
  node->lines.dims = wanted & ocu_shape_dims(&array->shape);
  node->lines.divisor = how->divisor;
  OCU_TRY(ocu_node_attach(node, 1, &array, &made));
  if (indices) {
    OCU_TRY(ocu_node_new_second(made, OCU_DOUBLE, shape, indices));
    ocu_array_bound_subscripts(
        *indices, how->dim == OCU_ALL_DIMS ? array->count : ocu_extent(&array->shape, how->dim),
        false);
  }
  return ocu_move(&made, values);
}

static ocu_status identity(const ocu_reduction *how, ocu_type type, const ocu_shape *shape,
                           ocu_array **result) {
  const double value = how->reducer == OCU_REDUCE_Product || how->reducer == OCU_REDUCE_All ? 1
                       : how->reducer == OCU_REDUCE_Mean || how->reducer == OCU_REDUCE_Variance
                           ? NAN
                           : 0;
  ocu_array *constant = NULL;
  OCU_TRY(ocu_array_constant(OCU_DOUBLE, shape, &value, &constant));
  const ocu_status status = ocu_array_cast(constant, result_type(how->reducer, type), result);
  ocu_array_release(constant);
  return status;
}

ocu_status ocu_array_reduce(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                            ocu_array **indices) {
  OCU_TRY(ocu_node_check(array));
  const ocu_shape shape = how->dim == OCU_ALL_DIMS ? ocu_shape_matrix(1, 1)
                                                   : ocu_shape_with(&array->shape, how->dim, 1);
  if (array->count > 0 || ocu_shape_count(&shape) == 0)
    return add_lines(OCU_NODE_REDUCE, array, how, &shape, values, indices);
  if (indices)
    return ocu_fail(OCU_INVALID_INPUT, "a line of no elements has no extreme");
  return identity(how, array->type, &shape, values);
}

ocu_status ocu_array_scan(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                          ocu_array **indices) {
  return add_lines(OCU_NODE_SCAN, array, how, &array->shape, values, indices);
}

ocu_status ocu_array_list_nonzeros(ocu_array *array, int64_t count, ocu_array **positions) {
  const ocu_shape shape = ocu_shape_matrix(count, 1);
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_FIND, OCU_INT64, &shape, &node));
  node->lines.reducer = OCU_REDUCE_Count;
  node->lines.dims = ocu_shape_dims(&array->shape);
  node->lines.divisor = 1;
  return ocu_node_attach(node, 1, &array, positions);
}
