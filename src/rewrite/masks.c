/* Rules for masks. What a mask picks is listed only if the list is needed: arithmetic on picked
   elements that ends in a reduction, or in an assignment under the same mask, is predicated on the
   mask and runs on the whole arrays. */
#include <math.h>

#include "graph/affine.h"
#include "graph/elementwise.h"
#include "graph/memo.h"
#include "graph/view.h"
#include "rewrite/rules.h"

enum {
  MOST_NODES = 48,
  /* Listing pays once a mask is this sparse, and this long. */
  SPARSE_SHARE = 32,
  LONG_MASK = 1 << 18,
};

ocu_status ocu_rule_count_of_negation(ocu_array *node, ocu_array **replacement) {
  const ocu_array *const negation = ocu_node_without_reshapes(node->input[0]);
  if (node->lines.reducer != OCU_REDUCE_Count || node->count != 1 ||
      !ocu_node_is_map(negation, OCU_OP_not) || negation->input[0]->holders == 0)
    return OCU_OK;
  ocu_array *const mask = negation->input[0];
  ocu_array *const known = ocu_memo_find(mask, OCU_MEMO_NONZERO_COUNT);
  OCU_HELD(count);
  OCU_HELD(size);
  OCU_TRY(known ? ocu_node_share(known, &count)
                : ocu_array_reduce(mask, &(ocu_reduction){OCU_REDUCE_Count, OCU_ALL_DIMS, 1},
                                   &count, NULL));
  count->is_rewritten = true; /* so that the memo and the result share it */
  ocu_memo_store_count(mask, count);
  OCU_TRY(ocu_array_number((double)mask->count, &size));
  return ocu_array_map(OCU_OP_minus, OCU_DOUBLE, (ocu_array *const[]){size, count}, replacement);
}

ocu_status ocu_rule_reuse_positions(ocu_array *node, ocu_array **replacement) {
  ocu_array *const known = ocu_memo_find(node->input[0], OCU_MEMO_NONZERO_POSITIONS);
  if (known && known != node)
    return ocu_node_share(known, replacement);
  ocu_memo_store(node->input[0], OCU_MEMO_NONZERO_POSITIONS, node);
  return OCU_OK;
}

typedef struct {
  int dim; /* or OCU_ALL_DIMS for a vector */
  int room;
  ocu_array *mask;
  ocu_array *picks; /* the mask, in the shape that it is spread to */
} selection;

static bool is_repeated(const ocu_array *node, const selection *s) {
  return s->dim == OCU_ALL_DIMS ? node->count == 1 : ocu_extent(&node->shape, s->dim) == 1;
}

static bool is_picked(ocu_array *node, selection *s) {
  if (--s->room < 0)
    return false;
  if (is_repeated(node, s))
    return true;
  const bool is_line = s->dim == OCU_ALL_DIMS || ocu_extent(&node->shape, s->dim) == node->count;
  if (ocu_node_is_reshape(node) && s->dim == OCU_ALL_DIMS)
    return is_picked(node->input[0], s);
  if (is_line && ocu_node_without_reshapes(node)->kind == OCU_NODE_FIND) {
    ocu_array *mask = ocu_node_without_reshapes(node)->input[0];
    s->mask = s->mask ? s->mask : mask;
    return ocu_array_is_same_value(s->mask, mask) && mask->type == OCU_LOGICAL;
  }
  if (node->kind == OCU_NODE_GATHER)
    return is_picked(node->input[1], s);
  bool are_picked = node->kind == OCU_NODE_MAP;
  for (int k = 0; k < node->input_count && are_picked; k++)
    are_picked =
        is_picked(node->input[k], s) && (s->dim != OCU_ALL_DIMS || node->input[k]->count == 1 ||
                                         node->input[k]->count == node->count);
  return are_picked;
}

static ocu_status choose(const selection *s, ocu_array *picked, ocu_array *otherwise,
                         ocu_array **chosen) {
  return ocu_array_map(OCU_OP_merge, picked->type,
                       (ocu_array *const[]){s->picks, picked, otherwise}, chosen);
}

static ocu_status choose_or(const selection *s, ocu_array *picked, double otherwise,
                            ocu_array **chosen) {
  OCU_HELD(constant);
  OCU_TRY(ocu_array_number(otherwise, &constant));
  return choose(s, picked, constant, chosen);
}

static ocu_status spread(ocu_array *node, const selection *s, ocu_array **result);

static ocu_status spread_map(const ocu_array *node, const selection *s, ocu_array **result) {
  ocu_array *inputs[OCU_MAX_ARITY] = {0};
  ocu_type types[OCU_MAX_ARITY] = {0};
  ocu_status status = OCU_OK;
  for (int k = 0; k < node->input_count && status == OCU_OK; k++) {
    types[k] = node->input[k]->type;
    status = spread(node->input[k], s, &inputs[k]);
  }
  /* What the mask leaves out must raise no error, and 1 lies in every domain. */
  if (status == OCU_OK && inputs[0] && ocu_may_leave_domain(node->op, node->type, types)) {
    OCU_HELD(unguarded);
    unguarded = inputs[0];
    inputs[0] = NULL;
    status = choose_or(s, unguarded, 1, &inputs[0]);
  }
  if (status == OCU_OK)
    status = ocu_array_map(node->op, node->type, inputs, result);
  if (status == OCU_OK)
    (*result)->line = node->line;
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    ocu_array_release(inputs[k]);
  return status;
}

static ocu_status spread(ocu_array *node, const selection *s, ocu_array **result) {
  if (is_repeated(node, s))
    return ocu_node_share(node, result);
  if (ocu_node_without_reshapes(node)->kind == OCU_NODE_FIND)
    return ocu_array_iota(&s->picks->shape, result);
  if (node->kind == OCU_NODE_MAP)
    return spread_map(node, s, result);
  if (node->kind == OCU_NODE_STRIDED)
    return spread(node->input[0], s, result);
  if (ocu_node_without_reshapes(node->input[1])->kind == OCU_NODE_FIND &&
      node->input[0]->count == s->mask->count)
    return ocu_array_reshape(node->input[0], &s->picks->shape, result);
  /* Only the picked positions are known to be valid. The first element stays in the cache. */
  OCU_HELD(positions);
  OCU_HELD(valid);
  OCU_TRY(spread(node->input[1], s, &positions));
  OCU_TRY(choose_or(s, positions, 0, &valid));
  return ocu_array_gather(node->input[0], valid, result);
}

static bool is_worth_predicating(ocu_array *value, selection *s) {
  return is_picked(value, s) && s->mask &&
         (s->mask->count < LONG_MASK ||
          s->mask->count / SPARSE_SHARE <
              (s->dim == OCU_ALL_DIMS ? value->count : ocu_extent(&value->shape, s->dim)));
}

static ocu_status spread_over(ocu_array *value, const ocu_shape *shape, selection *s,
                              ocu_array **result) {
  OCU_TRY(ocu_array_reshape(s->mask, shape, &s->picks));
  return spread(value, s, result);
}

static void drop_picks(selection *s) {
  ocu_array_release(s->picks);
}
#define SELECTION(name, along)                                                                     \
  __attribute__((cleanup(drop_picks))) selection name = {.dim = (along), .room = MOST_NODES}

/* Whether some value makes no difference to the reducer. */
static bool has_neutral(ocu_reducer reducer, ocu_type type, double *neutral) {
  const bool is_extreme = reducer == OCU_REDUCE_Smallest || reducer == OCU_REDUCE_Largest;
  *neutral = is_extreme ? NAN : reducer == OCU_REDUCE_All ? 1.0 : 0.0;
  return is_extreme ? ocu_is_float(type) && !ocu_is_complex(type)
                    : reducer != OCU_REDUCE_Product && reducer != OCU_REDUCE_Variance;
}

ocu_status ocu_rule_reduce_under_mask(ocu_array *node, ocu_array **replacement) {
  ocu_reduction how = {node->lines.reducer, OCU_ALL_DIMS, node->lines.divisor};
  ocu_array *const value = node->input[0];
  double neutral = 0;
  if (!ocu_reduced_dim(node, &how.dim) || !has_neutral(how.reducer, value->type, &neutral))
    return OCU_OK;
  SELECTION(s, how.dim);
  if (!is_worth_predicating(value, &s))
    return OCU_OK;
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  const ocu_shape shape =
      how.dim == OCU_ALL_DIMS ? s.mask->shape : ocu_shape_with(&scalar, how.dim, s.mask->count);
  OCU_HELD(whole);
  OCU_HELD(chosen);
  OCU_HELD(totals);
  OCU_TRY(spread_over(value, &shape, &s, &whole));
  OCU_TRY(choose_or(&s, whole, neutral, &chosen));
  OCU_TRY(ocu_array_reduce(chosen, &how, &totals, NULL));
  return ocu_array_reshape(totals, &node->shape, replacement);
}

ocu_status ocu_rule_assign_under_mask(ocu_array *node, ocu_array **replacement) {
  SELECTION(s, OCU_ALL_DIMS);
  if (!is_worth_predicating(node->input[2], &s) || !ocu_array_is_same_value(s.mask, node->input[1]))
    return OCU_OK;
  OCU_HELD(whole);
  OCU_TRY(spread_over(node->input[2], &node->shape, &s, &whole));
  return choose(&s, whole, node->input[0], replacement);
}
