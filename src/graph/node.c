#include "graph/node.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "run/schedule.h"
#include "device/device.h"

#ifdef __SANITIZE_ADDRESS__
int ocu_spare_node_limit = 0;
#else
int ocu_spare_node_limit = 256;
#endif
static ocu_array *spare_nodes; /* linked by their older fields */
static int spare_count;

static ocu_array *allocate_node(void) {
  ocu_array *const node = spare_nodes;
  if (!node || ocu_spare_node_limit == 0)
    return malloc(sizeof *node);
  spare_nodes = node->older;
  spare_count--;
  return node;
}

static void free_node(ocu_array *node) {
  if (spare_count >= ocu_spare_node_limit)
    return free(node);
  node->older = spare_nodes;
  spare_nodes = node;
  spare_count++;
}

static void start_bounds(ocu_array *node);

ocu_status ocu_node_new(ocu_node_kind kind, ocu_type type, const ocu_shape *shape,
                        ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  const int64_t count = ocu_shape_count(shape);
  ocu_pool_usage usage;
  const size_t limit = ocu_pool_limit();
  if (limit == 0)
    OCU_TRY(ocu_pool_measure(&usage)); /* for the reason */
  const double bytes = (double)count * (double)ocu_type_bytes(type);
  if (bytes > (double)limit)
    return ocu_fail_device_memory(bytes, 0);
  ocu_array *node = allocate_node();
  if (!node)
    return ocu_fail_host_memory();
  memset(node, 0, offsetof(ocu_array, shape));
  node->kind = kind;
  node->type = type;
  node->count = count;
  node->generation = ocu_device_generation();
  node->holders = 1;
  node->shape = *shape;
  *result = node;
  start_bounds(node);
  return OCU_OK;
}

ocu_status ocu_node_check(const ocu_array *node) {
  return ocu_array_exists(node) ? OCU_OK : ocu_fail_dead_array();
}

ocu_status ocu_node_share(ocu_array *node, ocu_array **result) {
  OCU_TRY(ocu_node_check(node));
  if (node->holders == 0)
    ocu_pending_restore(node);
  *result = ocu_array_retain(node);
  return OCU_OK;
}

ocu_status ocu_node_attach(ocu_array *node, int count, ocu_array *const *inputs,
                           ocu_array **result) {
  ocu_status status = OCU_OK;
  for (int k = 0; k < count && status == OCU_OK; k++) {
    status = ocu_node_check(inputs[k]);
    node->input[node->input_count++] = inputs[k];
    inputs[k]->readers++;
  }
  if (node->kind == OCU_NODE_VIEW || node->kind == OCU_NODE_STRIDED ||
      node->kind == OCU_NODE_GATHER)
    ocu_facts_of(node)->subscript_bound = ocu_facts_of(inputs[0])->subscript_bound;
  if (status == OCU_OK && node->count == 0)
    ocu_node_materialize(node, NULL);
  else if (status == OCU_OK)
    status = ocu_pending_admit(node);
  if (status == OCU_OK)
    *result = node;
  else
    ocu_array_release(node);
  return status;
}

static void free_if_unused(ocu_array *node);

static void drop_inputs(ocu_array *node) {
  while (node->input_count > 0) {
    ocu_array *input = node->input[--node->input_count];
    input->readers--;
    free_if_unused(input);
  }
}

static void free_if_unused(ocu_array *node) {
  if (node->holders > 0 || node->readers > 0)
    return;
  drop_inputs(node);
  ocu_buffer_release(node->buffer);
  free_node(node);
}

ocu_array *ocu_array_retain(ocu_array *array) {
  array->holders++;
  return array;
}

void ocu_array_release(ocu_array *array) {
  if (!array || --array->holders > 0)
    return;
  ocu_pending_remove(array);
  ocu_facts_forget(array);
  free_if_unused(array);
}

void ocu_node_materialize(ocu_array *node, ocu_buffer *buffer) {
  ocu_pending_remove(node);
  drop_inputs(node);
  node->kind = OCU_NODE_DATA;
  node->buffer = buffer;
  ocu_node_estimate(node);
}

double ocu_node_known_number(const ocu_array *node) {
  return ocu_node_is_scalar_constant(node, OCU_DOUBLE)   ? node->value.as_double
         : ocu_node_is_scalar_constant(node, OCU_SINGLE) ? node->value.as_single
                                                         : NAN;
}

static int64_t capped_sum(int64_t a, int64_t b) {
  return a + b < INT32_MAX ? a + b : INT32_MAX;
}

static int64_t own_cost(const ocu_array *node) {
  switch (node->kind) {
  case OCU_NODE_MAP: return ocu_operations[node->op].cost;
  case OCU_NODE_GATHER: return 4;
  case OCU_NODE_DATA:
  case OCU_NODE_FIND:
  case OCU_NODE_PATCH: return 1;
  default: return 0;
  }
}

static void start_bounds(ocu_array *node) {
  node->nodes = 1;
  node->depth = 0;
  node->cost = own_cost(node);
  node->patches = node->kind == OCU_NODE_PATCH;
  node->read_bytes = node->kind == OCU_NODE_DATA ? (double)ocu_array_bytes(node) : 0;
}

void ocu_node_estimate(ocu_array *node) {
  start_bounds(node);
  for (int k = 0; k < node->input_count; k++) {
    const ocu_array *input = node->input[k];
    node->nodes = capped_sum(node->nodes, input->nodes);
    node->depth = input->depth >= node->depth ? input->depth + 1 : node->depth;
    node->cost = capped_sum(node->cost, input->cost);
    node->patches = capped_sum(node->patches, input->patches);
    node->read_bytes += input->read_bytes;
  }
}

void ocu_node_measure(ocu_array *node, uint64_t visit, ocu_census *census) {
  if (node->visit == visit)
    return;
  node->visit = visit;
  node->occurrence = 0;
  for (int k = 0; k < node->input_count; k++)
    ocu_node_measure(node->input[k], visit, census);
  ocu_node_estimate(node);
  census->nodes++;
  if (node->buffer && node->holders == 0 && node->buffer->references == 1)
    census->orphan_bytes += node->buffer->bytes;
}

uint64_t ocu_next_visit(void) {
  static uint64_t visit;
  return ++visit;
}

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
