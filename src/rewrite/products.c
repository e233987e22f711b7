/* Rules for matrix products. */
#include <math.h>

#include "rewrite/rules.h"
#include "routines/gram.h"
#include "routines/product.h"

/* The matrix is SCALE times the stored one, transposed and conjugated as the flags say. */
typedef struct {
  ocu_array *stored;
  int64_t offset;
  int64_t stride; /* between the stored columns */
  bool is_transposed;
  bool is_conjugated;
  double scale;
} operand;

/* The settings of a product of two matrices that no rule has changed, or NULL. */
static ocu_product_settings *plain_product(const ocu_array *node) {
  ocu_product_settings *const settings = node->call.settings;
  return node->call.routine == &ocu_product_routine && settings->is_plain ? settings : NULL;
}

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
static ocu_array *absorb_step(const ocu_array *node, operand *o) {
  if (is_transposition(node)) {
    o->is_transposed ^= true;
    return node->input[0];
  }
  if (node->kind != OCU_NODE_MAP)
    return NULL;
  const int side = node->input[0]->count == 1 && node->input_count == 2;
  if (node->input[side]->type != node->type)
    return NULL;
  if (node->op == OCU_OP_conj) {
    o->is_conjugated ^= ocu_is_complex(node->type);
    return node->input[0];
  }
  const double factor = node->op == OCU_OP_uminus  ? -1
                        : node->op == OCU_OP_times ? ocu_node_known_number(node->input[1 - side])
                                                   : NAN;
  /* BLAS scales after it sums. Before a factor under 1 the sum could overflow, and before a large
     one it could vanish. */
  enum { LARGEST_FACTOR = 16 };
  if (!(fabs(factor) >= 1 && fabs(o->scale * factor) <= LARGEST_FACTOR))
    return NULL;
  o->scale *= factor;
  return node->input[side];
}

/* The same for a block of a computed array, which ends the walk. */
static ocu_array *absorb_block(const ocu_array *node, operand *o) {
  if (node->kind != OCU_NODE_STRIDED || ocu_node_is_pending(node->input[0]))
    return NULL;
  const int64_t *extent = node->shape.extent;
  const int64_t *stride = node->strided.stride;
  for (int down = 0; down < 2; down++) {
    const int64_t across = extent[1 - down] == 1 ? extent[down] : stride[1 - down];
    if ((extent[down] == 1 || stride[down] == 1) && across >= extent[down] && across <= INT32_MAX) {
      o->is_transposed ^= down == 1;
      o->stride = across;
      o->offset = node->strided.offset;
      return node->input[0];
    }
  }
  return NULL;
}

/* BLAS has no conjugate without a transpose. */
static operand as_operand(ocu_array *array) {
  operand found = {.stored = array, .scale = 1};
  for (ocu_array *input; (input = absorb_step(found.stored, &found));)
    found.stored = input;
  found.stride = found.stored->shape.extent[0];
  ocu_array *const whole = absorb_block(found.stored, &found);
  found.stored = whole ? whole : found.stored;
  return found.is_conjugated && !found.is_transposed ? (operand){.stored = array} : found;
}

ocu_status ocu_rule_product_operands(ocu_array *node, ocu_array **replacement) {
  ocu_product_settings *const settings = plain_product(node);
  if (!settings)
    return OCU_OK;
  ocu_product *const p = &settings->product;
  for (int k = 0; k < 2; k++) {
    const operand o = as_operand(node->input[k]);
    if (o.stored == node->input[k])
      continue;
    const int64_t *const extent = node->input[k]->shape.extent;
    *(k ? &p->b : &p->a) = (ocu_matrix){node->type, NULL, (int)extent[o.is_transposed],
                                        (int)extent[!o.is_transposed], (int)o.stride};
    *(k ? &p->op_b : &p->op_a) = o.is_conjugated   ? OCU_ADJOINT
                                 : o.is_transposed ? OCU_TRANSPOSED
                                                   : OCU_AS_IS;
    p->scale *= o.scale;
    settings->offsets[k] = o.offset;
    settings->is_plain = false;
    ocu_node_set_input(node, k, o.stored);
  }
  return settings->is_plain ? OCU_OK : ocu_node_share(node, replacement);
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

ocu_status ocu_rule_weighted_gram(ocu_array *node, ocu_array **replacement) {
  if (!plain_product(node))
    return OCU_OK;
  ocu_array *const sides[] = {transposed_by(node->input[0]), node->input[1]};
  for (int k = 0; k < 2 && sides[0]; k++) {
    ocu_array *const weights = weights_of(sides[k], sides[1 - k]);
    if (weights && ocu_suits_weighted_gram(sides[1 - k]))
      return ocu_weighted_gram(sides[1 - k], weights, replacement);
  }
  return OCU_OK;
}
