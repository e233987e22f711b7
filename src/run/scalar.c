#include "run/scalar.h"

#include <math.h>
#include <string.h>

#include "device/transfer.h"
#include "run/domain.h"
#include "run/evaluate.h"
#include "run/mirror.h"

enum { MOST_NODES = 24 };

/* A leaf's value on the host, or NULL. */
static const void *bytes_of(const ocu_array *node) {
  if (node->kind == OCU_NODE_CONSTANT)
    return &node->value;
  return node->buffer ? ocu_mirror_of(node->buffer) : NULL;
}

/* False for an operation that only kernels do. Rounding these to single gives single's answer. */
static bool operate(ocu_op op, double a, double b, double *result) {
  switch (op) {
  case OCU_OP_plus: *result = a + b; break;
  case OCU_OP_minus: *result = a - b; break;
  case OCU_OP_times: *result = a * b; break;
  case OCU_OP_rdivide: *result = a / b; break;
  case OCU_OP_abs: *result = fabs(a); break;
  case OCU_OP_cast: *result = a; break;
  case OCU_OP_lt: *result = a < b; break;
  case OCU_OP_le: *result = a <= b; break;
  case OCU_OP_gt: *result = a > b; break;
  case OCU_OP_ge: *result = a >= b; break;
  case OCU_OP_eq: *result = a == b; break;
  case OCU_OP_ne: *result = a != b; break;
  case OCU_OP_and: *result = a != 0 && b != 0; break;
  case OCU_OP_or: *result = a != 0 || b != 0; break;
  case OCU_OP_not: *result = a == 0; break;
  default: return false;
  }
  return true;
}

static bool is_simple(const ocu_array *node, int *room) {
  double unused = 0;
  if (--*room < 0 ||
      (node->type != OCU_DOUBLE && node->type != OCU_SINGLE && node->type != OCU_LOGICAL))
    return false;
  if (node->kind != OCU_NODE_MAP)
    return bytes_of(node);
  return operate(node->op, 1, 1, &unused) && is_simple(node->input[0], room) &&
         (node->input_count == 1 || is_simple(node->input[1], room));
}

static ocu_array *first_reduction(ocu_array *node, int *room) {
  if (node->kind == OCU_NODE_REDUCE)
    return node;
  ocu_array *found = NULL;
  for (int k = 0; node->kind == OCU_NODE_MAP && k < node->input_count && !found && --*room > 0; k++)
    found = first_reduction(node->input[k], room);
  return found;
}

ocu_status ocu_scalar_prepare(ocu_array *node) {
  for (ocu_array *next; node->count == 1 && (next = first_reduction(node, &(int){MOST_NODES}));)
    OCU_TRY(ocu_evaluate(next));
  return OCU_OK;
}

bool ocu_scalar_is_readable(const ocu_array *node) {
  return node->count == 1 && (bytes_of(node) || is_simple(node, &(int){MOST_NODES}));
}

static double rounded_to(ocu_type type, double value) {
  return type == OCU_SINGLE ? (float)value : value;
}

static double leaf_value(const ocu_array *node) {
  union {
    double wide;
    float narrow;
    bool truth;
  } value = {0};
  memcpy(&value, bytes_of(node), ocu_type_bytes(node->type));
  return node->type == OCU_DOUBLE   ? value.wide
         : node->type == OCU_SINGLE ? (double)value.narrow
                                    : (double)value.truth;
}

static double value_of(const ocu_array *node) {
  if (node->kind != OCU_NODE_MAP)
    return leaf_value(node);
  const ocu_array *const inputs[] = {node->input[0], node->input[node->input_count - 1]};
  const ocu_type types[] = {inputs[0]->type, inputs[1]->type};
  double operands[2] = {0};
  for (int k = 0; k < node->input_count && k < 2; k++)
    operands[k] = rounded_to(ocu_operand_type(node->op, node->type, types, k), value_of(inputs[k]));
  double result = 0;
  operate(node->op, operands[0], operands[1], &result);
  return rounded_to(node->type, result);
}

static ocu_status keep_leaves(const ocu_array *node) {
  for (int k = 0; k < node->input_count; k++)
    OCU_TRY(keep_leaves(node->input[k]));
  if (node->buffer)
    ocu_mirror_keep(node->buffer);
  return ocu_domain_check_buffer(node->buffer);
}

static bool has_unread_leaf(const ocu_array *node) {
  for (int k = 0; k < node->input_count; k++)
    if (has_unread_leaf(node->input[k]))
      return true;
  return node->buffer && !ocu_mirror_is_kept(node->buffer);
}

ocu_status ocu_scalar_read(const ocu_array *node, void *host) {
  if (has_unread_leaf(node))
    OCU_TRY(ocu_await_mirror(ocu_array_bytes(node)));
  OCU_TRY(keep_leaves(node));
  if (node->kind != OCU_NODE_MAP)
    memcpy(host, bytes_of(node), ocu_array_bytes(node));
  else if (node->type == OCU_DOUBLE)
    *(double *)host = value_of(node);
  else if (node->type == OCU_SINGLE)
    *(float *)host = (float)value_of(node);
  else
    *(bool *)host = value_of(node) != 0;
  return OCU_OK;
}
