#include "run/scalar.h"

#include <math.h>
#include <string.h>

#include "run/domain.h"
#include "device/pinned.h"
#include "device/transfer.h"

enum { MIRRORS = 256, MOST_NODES = 24 };

static const uint64_t read_ticket = UINT64_MAX;

typedef struct {
  _Alignas(16) unsigned char bytes[16];
} mirror_slot;

static ocu_pinned mirrors; /* used in turn */
static uint64_t last_ticket;

static mirror_slot *slot_for(uint64_t ticket) {
  return (mirror_slot *)mirrors.memory + ticket % MIRRORS;
}

ocu_status ocu_scalar_mirror(ocu_buffer *buffer, void **mirror) {
  OCU_TRY(ocu_pinned_prepare(&mirrors, MIRRORS * sizeof(mirror_slot)));
  buffer->mirror_ticket = ++last_ticket;
  *mirror = slot_for(last_ticket);
  return OCU_OK;
}

/* A leaf's value on the host, or NULL. */
static const void *bytes_of(const ocu_array *node) {
  if (node->kind == OCU_NODE_CONSTANT)
    return &node->value;
  const uint64_t ticket = node->buffer ? node->buffer->mirror_ticket : 0;
  if (ticket == read_ticket)
    return node->buffer->mirrored;
  return ticket != 0 && last_ticket - ticket < MIRRORS ? slot_for(ticket) : NULL;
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

/* A loop's tolerance is read again long after its slot has gone to another. */
static ocu_status keep_leaves(const ocu_array *node) {
  for (int k = 0; k < node->input_count; k++)
    OCU_TRY(keep_leaves(node->input[k]));
  if (node->buffer) {
    memmove(node->buffer->mirrored, bytes_of(node), sizeof node->buffer->mirrored);
    node->buffer->mirror_ticket = read_ticket;
  }
  return ocu_domain_check_buffer(node->buffer);
}

static bool has_unread_leaf(const ocu_array *node) {
  for (int k = 0; k < node->input_count; k++)
    if (has_unread_leaf(node->input[k]))
      return true;
  return node->buffer && node->buffer->mirror_ticket != read_ticket;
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
