#include "graph/elementwise.h"

#include <string.h>

#include "graph/range.h"

/* Octave computes these by multiplying, so this is their meaning, and no rewrite. */
static ocu_op simplest_power(ocu_type type, const ocu_array *exponent) {
  if (ocu_node_known_number(exponent) == 2)
    return OCU_OP_square;
  if (ocu_node_known_number(exponent) == 3)
    return OCU_OP_cube;
  return ocu_node_known_number(exponent) == -1 && ocu_is_float(type) ? OCU_OP_reciprocal
                                                                     : OCU_OP_power;
}

static ocu_status add_node(ocu_op op, ocu_type type, ocu_array *const *operands,
                           ocu_array **result) {
  const int arity = ocu_operations[op].arity;
  ocu_shape shape = operands[0]->shape;
  for (int k = 1; k < arity; k++)
    if (!ocu_shape_broadcast(&shape, &operands[k]->shape, &shape))
      return ocu_fail(OCU_INVALID_INPUT, "the operands' sizes do not agree");
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_MAP, type, &shape, &node));
  node->op = op;
  if (ocu_operations[op].domain_error[0])
    node->line = ocu_running_line();
  return ocu_node_attach(node, arity, operands, result);
}

/* Beside a single, a double is rounded first, and may become zero. */
static ocu_status truth_of(ocu_array *operand, ocu_type beside, ocu_array **result) {
  if (!ocu_is_float(operand->type))
    return ocu_node_share(operand, result);
  const bool is_rounded = ocu_real_type(beside) == OCU_SINGLE;
  ocu_array *rounded = NULL;
  OCU_TRY(ocu_array_cast(
      operand, is_rounded ? ocu_in_precision_of(beside, operand->type) : operand->type, &rounded));
  const ocu_status status = ocu_array_cast(rounded, OCU_LOGICAL, result);
  ocu_array_release(rounded);
  return status;
}

ocu_status ocu_array_map(ocu_op op, ocu_type type, ocu_array *const *operands, ocu_array **result) {
  if (op == OCU_OP_power)
    op = simplest_power(type, operands[1]);
  if (ocu_operations[op].rule != OCU_RULE_TRUTH)
    return add_node(op, type, operands, result);
  ocu_array *truths[OCU_MAX_ARITY] = {0};
  ocu_status status = OCU_OK;
  for (int k = 0; k < ocu_operations[op].arity && status == OCU_OK; k++) {
    status = truth_of(operands[k],
                      op == OCU_OP_and || op == OCU_OP_or ? operands[1 - k]->type : OCU_LOGICAL,
                      &truths[k]);
  }
  if (status == OCU_OK && truths[0])
    status = add_node(op, type, truths, result);
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    ocu_array_release(truths[k]);
  return status;
}

ocu_status ocu_array_outside_domain(ocu_op op, ocu_type type, ocu_array *const *operands,
                                    ocu_array **result) {
  const bool has_other_limits =
      op == OCU_OP_asin || op == OCU_OP_acos || op == OCU_OP_acosh || op == OCU_OP_atanh;
  if (!has_other_limits && ocu_range_of(operands[0]).least >= 0)
    return OCU_OK;
  OCU_HELD(a);
  OCU_HELD(b);
  OCU_TRY(ocu_array_cast(operands[0], type, &a));
  OCU_TRY(ocu_array_cast(operands[ocu_operations[op].arity - 1], type, &b));
  return add_node((ocu_op)(op + OCU_OP_COUNT / 2), OCU_LOGICAL, (ocu_array *const[]){a, b, NULL},
                  result);
}

ocu_status ocu_array_cast(ocu_array *array, ocu_type type, ocu_array **result) {
  if (array->type == type)
    return ocu_node_share(array, result);
  return add_node(type == OCU_LOGICAL ? OCU_OP_logical : OCU_OP_cast, type, &array, result);
}

ocu_status ocu_array_imag(ocu_array *array, ocu_array **result) {
  const ocu_type type = array->type == OCU_LOGICAL ? OCU_DOUBLE : ocu_real_type(array->type);
  return add_node(OCU_OP_imag, type, &array, result);
}

static bool is_same_value(const ocu_array *a, const ocu_array *b, int levels) {
  if (a == b)
    return true;
  if (a->kind != b->kind || a->type != b->type || !ocu_shape_equal(&a->shape, &b->shape))
    return false;
  if (a->kind == OCU_NODE_CONSTANT)
    return a->parameter == b->parameter &&
           memcmp(a->value.bytes, b->value.bytes, sizeof a->value.bytes) == 0;
  bool is_same = a->kind == OCU_NODE_MAP && a->op == b->op && levels > 0;
  for (int k = 0; k < a->input_count && is_same; k++)
    is_same = is_same_value(a->input[k], b->input[k], levels - 1);
  return is_same;
}

bool ocu_array_is_same_value(const ocu_array *a, const ocu_array *b) {
  enum { LEVELS = 4 };
  return is_same_value(a, b, LEVELS);
}
