#include "graph/view.h"

#include <string.h>

#include "graph/affine.h"

static ocu_status add_view(ocu_array *array, const ocu_shape *shape, const ocu_coordinate *rules,
                           ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_VIEW, array->type, shape, &node));
  memcpy(node->view, rules, (size_t)array->shape.rank * sizeof *rules);
  return ocu_node_attach(node, 1, &array, result);
}

ocu_status ocu_array_strided(ocu_array *array, const ocu_shape *shape, int64_t offset,
                             const int64_t *strides, ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_STRIDED, array->type, shape, &node));
  node->strided = (ocu_affine){.offset = offset};
  for (int dim = 0; dim < shape->rank; dim++)
    node->strided.stride[dim] = shape->extent[dim] == 1 ? 0 : strides[dim];
  return ocu_node_attach(node, 1, &array, result);
}

bool ocu_array_is_vector(const ocu_array *array) {
  for (int dim = 0; dim < array->shape.rank; dim++)
    if (array->shape.extent[dim] == array->count)
      return true;
  return false;
}

ocu_status ocu_array_reshape(ocu_array *array, const ocu_shape *shape, ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  if (ocu_shape_count(shape) != array->count)
    return ocu_fail(OCU_INVALID_INPUT, "a reshape must keep the number of elements");
  if (ocu_shape_equal(shape, &array->shape))
    return ocu_node_share(array, result);
  const ocu_affine dense = ocu_dense_affine(shape);
  return ocu_array_strided(array, shape, 0, dense.stride, result);
}

ocu_status ocu_array_slice(ocu_array *array, int rank, const ocu_range *ranges,
                           ocu_array **result) {
  int64_t extents[OCU_MAX_RANK] = {0};
  ocu_coordinate rules[OCU_MAX_RANK] = {0};
  bool is_whole = true;
  for (int dim = 0; dim < rank; dim++) {
    extents[dim] = ranges[dim].count;
    rules[dim] = (ocu_coordinate){ranges[dim].start, ranges[dim].step, dim};
    is_whole &= extents[dim] == ocu_extent(&array->shape, dim) &&
                (extents[dim] == 1 || ranges[dim].step == 1);
  }
  ocu_shape shape;
  OCU_TRY(ocu_shape_make(rank, extents, &shape));
  return is_whole ? ocu_node_share(array, result) : add_view(array, &shape, rules, result);
}

ocu_status ocu_array_permute(ocu_array *array, int rank, const int *order, ocu_array **result) {
  int64_t extents[OCU_MAX_RANK] = {0};
  ocu_coordinate rules[OCU_MAX_RANK] = {0};
  for (int axis = 0; axis < rank; axis++) {
    extents[axis] = ocu_extent(&array->shape, order[axis]);
    rules[order[axis]] = (ocu_coordinate){0, 1, axis};
  }
  ocu_shape shape;
  OCU_TRY(ocu_shape_make(rank, extents, &shape));
  return ocu_array_is_vector(array) ? ocu_array_reshape(array, &shape, result)
                                    : add_view(array, &shape, rules, result);
}

ocu_status ocu_array_broadcast(ocu_array *array, const ocu_shape *shape, ocu_array **result) {
  if (ocu_shape_equal(shape, &array->shape))
    return ocu_node_share(array, result);
  OCU_TRY(ocu_shape_check(shape));
  ocu_coordinate rules[OCU_MAX_RANK] = {0};
  for (int dim = 0; dim < array->shape.rank; dim++)
    rules[dim] = (ocu_coordinate){0, array->shape.extent[dim] != 1, dim};
  return add_view(array, shape, rules, result);
}

ocu_status ocu_array_iota(const ocu_shape *shape, ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_IOTA, OCU_INT64, shape, &node));
  return ocu_node_attach(node, 0, NULL, result);
}

ocu_status ocu_array_gather(ocu_array *array, ocu_array *positions, ocu_array **result) {
  ocu_array *const inputs[] = {array, positions};
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_GATHER, array->type, &positions->shape, &node));
  return ocu_node_attach(node, 2, inputs, result);
}

ocu_status ocu_array_search(ocu_array *table, ocu_array *values, ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_SEARCH, OCU_INT64, &values->shape, &node));
  return ocu_node_attach(node, 2, (ocu_array *const[]){table, values}, result);
}

ocu_status ocu_array_patch(const ocu_shape *shape, ocu_array *piece, const int64_t *piece_origin,
                           ocu_array *rest, const int64_t *rest_origin, ocu_array **result) {
  if (ocu_shape_equal(shape, &piece->shape))
    return ocu_node_share(piece, result);
  if (piece->count == 0)
    return ocu_array_broadcast(rest, shape, result);
  ocu_array *const inputs[] = {piece, rest};
  const int64_t *const origins[] = {piece_origin, rest_origin};
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_PATCH, piece->type, shape, &node));
  for (int k = 0; k < 2; k++)
    for (int dim = 0; dim < OCU_MAX_RANK; dim++)
      node->origin[k][dim] = origins[k] ? origins[k][dim] : 0;
  return ocu_node_attach(node, 2, inputs, result);
}

bool ocu_array_has_patches(const ocu_array *array) {
  return array->patches > 0;
}

ocu_status ocu_array_grow(ocu_array *array, const ocu_shape *shape, ocu_array **result) {
  static const unsigned char zero[sizeof array->value];
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  ocu_array *padding = NULL;
  OCU_TRY(ocu_node_check(array));
  OCU_TRY(ocu_array_constant(array->type, &scalar, zero, &padding));
  const ocu_status status = ocu_array_patch(shape, array, NULL, padding, NULL, result);
  ocu_array_release(padding);
  return status;
}
