#include "rewrite/products.h"

#include <math.h>

#include "graph/node.h"

static bool is_transposition(const ocu_array *node) {
  if (node->kind != OCU_NODE_VIEW || node->input[0]->shape.rank != 2)
    return false;
  for (int dim = 0; dim < 2; dim++) {
    const ocu_coordinate *rule = &node->view[dim];
    if (rule->start != 0 || rule->step != 1 || rule->axis != 1 - dim ||
        node->shape.extent[1 - dim] != node->input[0]->shape.extent[dim])
      return false;
  }
  return true;
}

/* Takes over the node's own step and gives its input, or gives NULL. */
static ocu_array *absorb_step(const ocu_array *node, ocu_operand *operand) {
  if (is_transposition(node)) {
    operand->is_transposed ^= true;
    return node->input[0];
  }
  if (node->kind != OCU_NODE_MAP)
    return NULL;
  const int side = node->input[0]->count == 1 && node->input_count == 2;
  if (node->input[side]->type != node->type)
    return NULL;
  if (node->op == OCU_OP_conj) {
    operand->is_conjugated ^= ocu_is_complex(node->type);
    return node->input[0];
  }
  const double factor = node->op == OCU_OP_uminus  ? -1
                        : node->op == OCU_OP_times ? ocu_node_known_number(node->input[1 - side])
                                                   : NAN;
  /* BLAS scales after it sums. Before a factor under 1 the sum could overflow, and before a large
     one it could vanish. */
  enum { LARGEST_FACTOR = 16 };
  if (!(fabs(factor) >= 1 && fabs(operand->scale * factor) <= LARGEST_FACTOR))
    return NULL;
  operand->scale *= factor;
  return node->input[side];
}

/* The same for a block of a computed array, which ends the walk. */
static ocu_array *absorb_block(const ocu_array *node, ocu_operand *operand, int64_t *offset) {
  if (node->kind != OCU_NODE_STRIDED || ocu_node_is_pending(node->input[0]))
    return NULL;
  const int64_t *extent = node->shape.extent;
  const int64_t *stride = node->strided.stride;
  for (int down = 0; down < 2; down++) {
    const int64_t across = extent[1 - down] == 1 ? extent[down] : stride[1 - down];
    if ((extent[down] == 1 || stride[down] == 1) && across >= extent[down] && across <= INT32_MAX) {
      operand->is_transposed ^= down == 1;
      operand->stride = across;
      *offset = node->strided.offset;
      return node->input[0];
    }
  }
  return NULL;
}

ocu_status ocu_array_as_operand(ocu_array *array, ocu_operand *operand) {
  OCU_TRY(ocu_node_check(array));
  ocu_operand found = {.scale = 1};
  ocu_array *node = array;
  int64_t offset = 0;
  for (ocu_array *input; (input = absorb_step(node, &found));)
    node = input;
  found.stride = node->shape.extent[0];
  ocu_array *whole = absorb_block(node, &found, &offset);
  found.owner = whole ? whole : node;
  if (found.is_conjugated && !found.is_transposed) {
    found = (ocu_operand){.owner = array, .stride = array->shape.extent[0], .scale = 1};
    offset = 0;
  }
  const ocu_status status = ocu_array_data(ocu_array_retain(found.owner), &found.data);
  if (status != OCU_OK) {
    ocu_array_release(found.owner);
    return status;
  }
  found.data = (const char *)found.data + (size_t)offset * ocu_type_bytes(array->type);
  *operand = found;
  return OCU_OK;
}

/* What NODE transposes, or NULL. */
static ocu_array *transposed_by(const ocu_array *node) {
  if (is_transposition(node))
    return node->input[0];
  if (node->kind != OCU_NODE_STRIDED)
    return NULL;
  const ocu_shape *const shape = &node->input[0]->shape;
  return shape->rank == 2 && node->strided.offset == 0 &&
                 node->shape.extent[0] == shape->extent[1] &&
                 node->shape.extent[1] == shape->extent[0] &&
                 node->strided.stride[0] == shape->extent[0] && node->strided.stride[1] == 1
             ? node->input[0]
             : NULL;
}

/* The column W if NODE is X .* W, pending; or NULL. */
static ocu_array *weights_of(const ocu_array *node, const ocu_array *x) {
  if (node->kind != OCU_NODE_MAP || node->op != OCU_OP_times ||
      (node->input[0] != x && node->input[1] != x))
    return NULL;
  ocu_array *const w = node->input[node->input[0] == x];
  return w->count == x->shape.extent[0] && w->count == w->shape.extent[0] ? w : NULL;
}

bool ocu_array_as_gram(ocu_array *a, ocu_array *b, ocu_array **x, ocu_array **w) {
  ocu_array *const sides[] = {transposed_by(a), b};
  for (int k = 0; k < 2 && sides[0]; k++) {
    ocu_array *const weights = weights_of(sides[k], sides[1 - k]);
    if (weights) {
      *x = ocu_array_retain(sides[1 - k]);
      *w = ocu_array_retain(weights);
      return true;
    }
  }
  return false;
}
