#include "graph/affine.h"

ocu_affine ocu_dense_affine(const ocu_shape *shape) {
  ocu_affine affine = {0};
  int64_t stride = 1;
  for (int dim = 0; dim < shape->rank; dim++) {
    affine.stride[dim] = shape->extent[dim] == 1 ? 0 : stride;
    stride *= shape->extent[dim];
  }
  return affine;
}

ocu_affine ocu_affine_of_view(const ocu_shape *shape, const ocu_coordinate *rules) {
  const ocu_affine dense = ocu_dense_affine(shape);
  ocu_affine affine = {0};
  for (int dim = 0; dim < shape->rank; dim++) {
    affine.offset += rules[dim].start * dense.stride[dim];
    affine.stride[rules[dim].axis] += rules[dim].step * dense.stride[dim];
  }
  return affine;
}

ocu_reach ocu_reach_of(const ocu_affine *affine, const ocu_shape *shape) {
  ocu_reach span = {affine->offset, affine->offset};
  for (int dim = 0; dim < shape->rank; dim++)
    *(affine->stride[dim] < 0 ? &span.first : &span.last) +=
        affine->stride[dim] * (shape->extent[dim] - 1);
  return span;
}

bool ocu_node_is_reshape(const ocu_array *node) {
  if (node->kind != OCU_NODE_STRIDED || node->count != node->input[0]->count)
    return false;
  int64_t stride = 1;
  for (int dim = 0; dim < node->shape.rank; stride *= node->shape.extent[dim++])
    if (node->shape.extent[dim] != 1 && node->strided.stride[dim] != stride)
      return false;
  return node->strided.offset == 0;
}

ocu_array *ocu_node_without_reshapes(ocu_array *node) {
  while (ocu_node_is_reshape(node))
    node = node->input[0];
  return node;
}
