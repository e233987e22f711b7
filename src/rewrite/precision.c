/* Cheaper arithmetic with the same results. Beside integers, Octave does a scalar's in double. */
#include <math.h>
#include <stdlib.h>

#include "graph/elementwise.h"
#include "graph/range.h"
#include "rewrite/rules.h"

enum { WORTH_A_RULE = 4096 }; /* elements */

typedef struct {
  ocu_op op;
  int side; /* of the scalar */
  double scalar;
  double lowest, highest; /* of the class */
} mixed_operation;

static bool is_mixed(const ocu_array *node, mixed_operation *found) {
  if (!ocu_is_integer(node->type) || ocu_type_bytes(node->type) > 4 ||
      (node->op != OCU_OP_plus && node->op != OCU_OP_minus && node->op != OCU_OP_times &&
       node->op != OCU_OP_rdivide && node->op != OCU_OP_ldivide))
    return false;
  const int side = node->input[0]->type == node->type;
  const double values = ldexp(1, 8 * (int)ocu_type_bytes(node->type));
  const double lowest = ocu_type_class(node->type)[0] == 'u' ? 0 : -values / 2;
  *found = (mixed_operation){node->op, side, ocu_node_known_number(node->input[side]), lowest,
                             lowest + values - 1};
  return !isnan(found->scalar);
}

/* OPERATION on ARRAY and the scalar at VALUE, both of ARRAY's type. */
static ocu_status with_scalar(const mixed_operation *operation, ocu_array *array, const void *value,
                              ocu_array **result) {
  const ocu_shape shape = ocu_shape_matrix(1, 1);
  OCU_HELD(scalar);
  OCU_TRY(ocu_array_constant(array->type, &shape, value, &scalar));
  ocu_array *operands[OCU_MAX_ARITY] = {0};
  operands[operation->side] = scalar;
  operands[1 - operation->side] = array;
  return ocu_array_map(operation->op, array->type, operands, result);
}

ocu_status ocu_rule_whole_scalar_as_integer(ocu_array *node, ocu_array **replacement) {
  mixed_operation operation;
  /* A zero's sign decides a quotient. */
  if (!is_mixed(node, &operation) || operation.scalar != floor(operation.scalar) ||
      operation.scalar < operation.lowest || operation.scalar > operation.highest ||
      (operation.scalar == 0 && signbit(operation.scalar)))
    return OCU_OK;
  const int64_t whole = (int64_t)operation.scalar; /* whose low bytes come first */
  return with_scalar(&operation, node->input[1 - operation.side], &whole, replacement);
}

static double applied(const mixed_operation *operation, double element, double scalar) {
  const double a = operation->side ? element : scalar;
  const double b = operation->side ? scalar : element;
  switch (operation->op) {
  case OCU_OP_plus: return a + b;
  case OCU_OP_minus: return a - b;
  case OCU_OP_times: return a * b;
  case OCU_OP_rdivide: return a / b;
  default: return b / a;
  }
}

static int rounded(const mixed_operation *operation, double x) {
  return isnan(x)                 ? 0
         : x < operation->lowest  ? (int)operation->lowest
         : x > operation->highest ? (int)operation->highest
                                  : (int)(x + copysign(0.5 - 0x1p-54, x));
}

/* An operation on singles is the one on doubles, rounded. */
static bool gives_same_bytes(const mixed_operation *operation, float scalar) {
  for (int element = (int)operation->lowest; element <= operation->highest; element++)
    if (rounded(operation, (float)applied(operation, element, scalar)) !=
        rounded(operation, applied(operation, element, operation->scalar)))
      return false;
  return true;
}

/* A neighbour of the nearest single may put every half on the right side. */
static bool find_single(const mixed_operation *operation, float *scalar) {
  const float nearest = (float)operation->scalar;
  const float tries[] = {nearest, nextafterf(nearest, INFINITY), nextafterf(nearest, -INFINITY)};
  for (size_t k = 0; k < sizeof tries / sizeof *tries; k++)
    if (gives_same_bytes(operation, tries[k])) {
      *scalar = tries[k];
      return true;
    }
  return false;
}

ocu_status ocu_rule_bytes_in_single(ocu_array *node, ocu_array **replacement) {
  mixed_operation operation;
  float scalar = 0;
  if (node->count < WORTH_A_RULE || ocu_type_bytes(node->type) != 1 ||
      !is_mixed(node, &operation) || !find_single(&operation, &scalar))
    return OCU_OK;
  OCU_HELD(elements);
  OCU_HELD(results);
  OCU_TRY(ocu_array_cast(node->input[1 - operation.side], OCU_SINGLE, &elements));
  OCU_TRY(with_scalar(&operation, elements, &scalar, &results));
  return ocu_array_cast(results, node->type, replacement);
}

/* Its reciprocal is exact in either precision, so the results have the same bits. */
ocu_status ocu_rule_divisor_as_factor(ocu_array *node, ocu_array **replacement) {
  enum { MOST_EXPONENT = 64 };
  if (node->op != OCU_OP_rdivide || !ocu_is_float(node->type) || ocu_is_complex(node->type) ||
      node->input[0]->type != node->type)
    return OCU_OK;
  int exponent = 0;
  const double divisor = ocu_node_known_number(node->input[1]);
  if (frexp(divisor, &exponent) != 0.5 || abs(exponent) > MOST_EXPONENT)
    return OCU_OK;
  OCU_HELD(factor);
  OCU_TRY(ocu_array_number(1 / divisor, &factor));
  OCU_TRY(ocu_array_map(OCU_OP_times, node->type, (ocu_array *const[]){node->input[0], factor},
                        replacement));
  (*replacement)->line = node->line;
  return OCU_OK;
}

/* The mask or the bytes that NODE stands for, or NULL. */
static ocu_array *as_count(ocu_array *node) {
  if (ocu_node_is_map(node, OCU_OP_cast) && node->type == OCU_DOUBLE)
    node = node->input[0];
  return node->type == OCU_LOGICAL || node->type == OCU_UINT8 ? node : NULL;
}

ocu_status ocu_rule_count_in_bytes(ocu_array *node, ocu_array **replacement) {
  if (node->op != OCU_OP_plus || node->type != OCU_DOUBLE || node->count < WORTH_A_RULE)
    return OCU_OK;
  ocu_array *const a = as_count(node->input[0]);
  ocu_array *const b = as_count(node->input[1]);
  if (!a || !b || !(ocu_range_of(a).most + ocu_range_of(b).most <= UINT8_MAX))
    return OCU_OK;
  OCU_HELD(left);
  OCU_HELD(right);
  OCU_HELD(sum);
  OCU_TRY(ocu_array_cast(a, OCU_UINT8, &left));
  OCU_TRY(ocu_array_cast(b, OCU_UINT8, &right));
  OCU_TRY(ocu_array_map(OCU_OP_plus, OCU_UINT8, (ocu_array *const[]){left, right, NULL}, &sum));
  return ocu_array_cast(sum, OCU_DOUBLE, replacement);
}

ocu_status ocu_rule_compared_modulus(ocu_array *node, ocu_array **replacement) {
  if (ocu_operations[node->op].rule != OCU_RULE_COMPARISON || node->count < WORTH_A_RULE)
    return OCU_OK;
  const int side = !ocu_node_is_map(node->input[0], OCU_OP_abs);
  const ocu_array *const modulus = node->input[side];
  const ocu_type given = node->input[1 - side]->type;
  if (!ocu_node_is_map(modulus, OCU_OP_abs) || !ocu_is_complex(modulus->input[0]->type) ||
      modulus->is_variable || modulus->count < node->count ||
      (given != modulus->type && given != OCU_DOUBLE))
    return OCU_OK;
  OCU_HELD(limit);
  OCU_HELD(rough);
  OCU_TRY(ocu_array_cast(node->input[1 - side], modulus->type, &limit));
  OCU_TRY(ocu_array_map(OCU_OP_rough_abs, modulus->type,
                        (ocu_array *const[]){modulus->input[0], limit, NULL}, &rough));
  ocu_array *operands[OCU_MAX_ARITY] = {0};
  operands[side] = rough;
  operands[1 - side] = limit;
  return ocu_array_map(node->op, OCU_LOGICAL, operands, replacement);
}
