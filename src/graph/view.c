#include "graph/view.h"

#include <string.h>

#include "ops/assign.h"
#include "run/evaluate.h"

/* Every element pays for each patch's test, so longer chains are computed. */
enum { MAX_PATCHES = 6, MAX_PENDING_PIECES = 4 };

static ocu_status add_view(ocu_array *array, const ocu_shape *shape, const ocu_coordinate *rules,
                           ocu_array **result) {
  /* Of data, every view is strided, and that affine lets reshapes share the buffer. */
  if (!ocu_node_is_pending(array) || ocu_shape_count(shape) == 1) {
    const ocu_affine affine = ocu_affine_of_view(&array->shape, rules);
    return ocu_array_strided(array, shape, affine.offset, affine.stride, result);
  }
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_VIEW, array->type, shape, &node));
  memcpy(node->view, rules, (size_t)array->shape.rank * sizeof *rules);
  return ocu_node_attach(node, 1, &array, result);
}

ocu_status ocu_array_strided(ocu_array *array, const ocu_shape *shape, int64_t offset,
                             const int64_t *strides, ocu_array **result) {
  if (array->kind == OCU_NODE_CONSTANT && ocu_array_exists(array))
    return ocu_array_constant(array->type, shape, &array->value, result);
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_STRIDED, array->type, shape, &node));
  node->strided = (ocu_affine){.offset = offset};
  for (int dim = 0; dim < shape->rank; dim++)
    node->strided.stride[dim] = shape->extent[dim] == 1 ? 0 : strides[dim];
  OCU_TRY(ocu_node_attach(node, 1, &array, result));
  if (!ocu_node_is_pending(array) && ocu_node_is_reshape(node))
    return ocu_evaluate(node); /* only shares the buffer */
  return OCU_OK;
}

/* Matches the dimensions that are not singletons, if the two shapes have the same ones. */
static bool match_dimensions(const ocu_shape *from, const ocu_shape *to, ocu_coordinate *rules) {
  int axis = 0;
  for (int dim = 0; dim < from->rank; dim++) {
    rules[dim] = (ocu_coordinate){0};
    if (from->extent[dim] == 1)
      continue;
    while (axis < to->rank && to->extent[axis] == 1)
      axis++;
    if (axis == to->rank || to->extent[axis] != from->extent[dim])
      return false;
    rules[dim] = (ocu_coordinate){0, 1, axis++};
  }
  return true;
}

static bool is_vector(const ocu_array *array) {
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
  ocu_coordinate rules[OCU_MAX_RANK] = {0};
  if (array->input_count > 0 && !is_vector(array) && match_dimensions(&array->shape, shape, rules))
    return add_view(array, shape, rules, result);
  const ocu_affine dense = ocu_dense_affine(shape);
  return ocu_array_strided(array, shape, 0, dense.stride, result);
}

/* The input of a patch that has all of the slice, with RANGES moved into it; or NULL. */
static ocu_array *part_with(const ocu_array *patch, int rank, ocu_range *ranges) {
  bool is_inside = true;
  bool is_beside = false;
  for (int dim = 0; dim < rank; dim++) {
    const int64_t first = ranges[dim].start - patch->origin[0][dim];
    const int64_t last = first + (ranges[dim].count - 1) * ranges[dim].step;
    const int64_t extent = ocu_extent(&patch->input[0]->shape, dim);
    is_inside &= first >= 0 && last >= 0 && first < extent && last < extent;
    is_beside |= (first < 0 && last < 0) || (first >= extent && last >= extent);
    if (ranges[dim].count == 0)
      return NULL;
  }
  if (!is_inside && (!is_beside || patch->input[1]->count == 1))
    return NULL;
  for (int dim = 0; dim < rank; dim++)
    ranges[dim].start -= patch->origin[!is_inside][dim];
  return patch->input[!is_inside];
}

ocu_status ocu_array_slice(ocu_array *array, int rank, const ocu_range *ranges,
                           ocu_array **result) {
  if (array->kind == OCU_NODE_PATCH) {
    ocu_range moved[OCU_MAX_RANK];
    memcpy(moved, ranges, (size_t)rank * sizeof *ranges);
    ocu_array *const part = part_with(array, rank, moved);
    if (part) {
      OCU_HELD(held);
      OCU_TRY(ocu_node_share(part, &held));
      return ocu_array_slice(held, rank, moved, result);
    }
  }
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
  return is_vector(array) ? ocu_array_reshape(array, &shape, result)
                          : add_view(array, &shape, rules, result);
}

ocu_status ocu_array_broadcast(ocu_array *array, const ocu_shape *shape, ocu_array **result) {
  if (ocu_shape_equal(shape, &array->shape))
    return ocu_node_share(array, result);
  OCU_TRY(ocu_shape_check(shape));
  if (array->kind == OCU_NODE_CONSTANT && ocu_array_exists(array))
    return ocu_array_constant(array->type, shape, &array->value, result);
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

ocu_status ocu_array_patch(const ocu_shape *shape, ocu_array *piece, const int64_t *piece_origin,
                           ocu_array *rest, const int64_t *rest_origin, ocu_array **result) {
  if (ocu_shape_equal(shape, &piece->shape))
    return ocu_node_share(piece, result);
  if (piece->count == 0)
    return ocu_array_broadcast(rest, shape, result);
  ocu_array *const inputs[] = {piece, rest};
  const int64_t *const origins[] = {piece_origin, rest_origin};
  if (piece->patches + rest->patches >= MAX_PATCHES)
    OCU_TRY(ocu_evaluate(inputs[rest->patches > piece->patches]));
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_PATCH, piece->type, shape, &node));
  for (int k = 0; k < 2; k++)
    for (int dim = 0; dim < OCU_MAX_RANK; dim++)
      node->origin[k][dim] = origins[k] ? origins[k][dim] : 0;
  return ocu_node_attach(node, 2, inputs, result);
}

static ocu_status append_pending(ocu_array **joined, int dim, ocu_array *next) {
  int64_t origin[OCU_MAX_RANK] = {0};
  ocu_array *head = *joined;
  origin[dim] = ocu_extent(&head->shape, dim);
  const ocu_shape shape =
      ocu_shape_with(&head->shape, dim, origin[dim] + ocu_extent(&next->shape, dim));
  OCU_TRY(ocu_array_patch(&shape, head, NULL, next, origin, joined));
  ocu_array_release(head);
  return OCU_OK;
}

static ocu_status copy_piece(ocu_array **joined, int dim, int64_t start, ocu_array *piece) {
  ocu_range ranges[OCU_MAX_RANK];
  for (int d = 0; d < OCU_MAX_RANK; d++)
    ranges[d] = (ocu_range){d == dim ? start : 0, 1, ocu_extent(&piece->shape, d)};
  return ocu_array_assign_ranges(joined, &(*joined)->shape, ranges, piece);
}

ocu_status ocu_array_concatenate(const ocu_shape *shape, int dim, int64_t count,
                                 ocu_array *const *arrays, ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  const bool is_pending = count <= MAX_PENDING_PIECES && ocu_shape_count(shape) > 0;
  ocu_array *joined = NULL;
  ocu_status status = is_pending ? OCU_OK : ocu_array_new(arrays[0]->type, shape, &joined);
  int64_t start = 0;
  for (int64_t k = 0; k < count && status == OCU_OK; k++) {
    if (arrays[k]->count == 0)
      continue;
    status = !joined      ? ocu_node_share(arrays[k], &joined)
             : is_pending ? append_pending(&joined, dim, arrays[k])
                          : copy_piece(&joined, dim, start, arrays[k]);
    start += ocu_extent(&arrays[k]->shape, dim);
  }
  if (status == OCU_OK)
    *result = joined;
  else
    ocu_array_release(joined);
  return status;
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

ocu_status ocu_array_reinterpret(ocu_array *array, ocu_type type, const ocu_shape *shape,
                                 ocu_array **result) {
  OCU_TRY(ocu_evaluate(array));
  OCU_TRY(ocu_node_new(OCU_NODE_DATA, type, shape, result));
  (*result)->buffer = array->buffer;
  if (array->buffer)
    array->buffer->references++;
  return OCU_OK;
}
