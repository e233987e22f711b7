#include "rewrite/masks.h"

#include "graph/node.h"
#include "run/schedule.h"
#include "graph/reduction.h"
#include "graph/view.h"

enum {
  MOST_NODES = 48,
  /* Listing pays once a mask is this sparse, and this long. */
  SPARSE_SHARE = 32,
  LONG_MASK = 1 << 18,
};

ocu_status ocu_array_count_nonzero(ocu_array *array, ocu_array **count) {
  OCU_TRY(
      ocu_array_reduce(array, &(ocu_reduction){OCU_REDUCE_Count, OCU_ALL_DIMS, 1}, count, NULL));
  ocu_facts_remember_count(array, *count);
  return OCU_OK;
}

/* The mask that MASK negates, if that is held. */
static ocu_array *negated_by(const ocu_array *mask) {
  return mask->kind == OCU_NODE_MAP && mask->op == OCU_OP_not && mask->input[0]->holders > 0 &&
                 !mask->input[0]->is_negation
             ? mask->input[0]
             : NULL;
}

static ocu_status count_by_opposite(ocu_array *mask, ocu_array *opposite) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  double count = 0;
  OCU_HELD(counted);
  OCU_TRY(ocu_array_download(ocu_facts_of(opposite)->nonzero_count, &count));
  count = (double)mask->count - count;
  OCU_TRY(ocu_array_constant(OCU_DOUBLE, &scalar, &count, &counted));
  ocu_facts_remember_count(mask, counted);
  return OCU_OK;
}

static ocu_status read_count(ocu_array *mask, double *count) {
  const ocu_facts *const facts = ocu_facts_of(mask);
  ocu_array *const opposite = negated_by(mask);
  if (!facts->nonzero_count && opposite && ocu_facts_of(opposite)->nonzero_count)
    OCU_TRY(count_by_opposite(mask, opposite));
  OCU_HELD(counted);
  mask->was_computed = true; /* it will be read again, so the count had better store it */
  OCU_TRY(facts->nonzero_count ? ocu_node_share(facts->nonzero_count, &counted)
                               : ocu_array_count_nonzero(mask, &counted));
  return ocu_array_download(counted, count);
}

ocu_status ocu_array_find(ocu_array *array, ocu_array **positions) {
  OCU_TRY(ocu_node_check(array));
  /* As in x(! bad) and y(! bad), which then share one list. */
  ocu_array *const opposite = negated_by(array);
  ocu_array **const negation = opposite ? &ocu_facts_of(opposite)->negation : NULL;
  if (negation && !*negation) {
    ocu_facts_keep(opposite, negation, array);
    array->is_negation = *negation == array;
  }
  OCU_HELD(mask);
  mask = ocu_array_retain(negation && *negation ? *negation : array);
  double count = 0;
  OCU_TRY(read_count(mask, &count));
  const ocu_shape shape = ocu_shape_matrix((int64_t)count, 1);
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_FIND, OCU_INT64, &shape, &node));
  return ocu_node_attach(node, 1, &mask, positions);
}

typedef struct {
  int dim; /* or OCU_ALL_DIMS for a vector */
  int room;
  ocu_array *mask;
  ocu_array *picks; /* the mask, in the shape that it is spread to */
} unpicking;

static bool is_repeated(const ocu_array *node, const unpicking *u) {
  return u->dim == OCU_ALL_DIMS ? node->count == 1 : ocu_extent(&node->shape, u->dim) == 1;
}

static bool is_picked(ocu_array *node, unpicking *u) {
  if (--u->room < 0)
    return false;
  if (is_repeated(node, u))
    return true;
  const bool is_line = u->dim == OCU_ALL_DIMS || ocu_extent(&node->shape, u->dim) == node->count;
  if (ocu_node_is_reshape(node) && u->dim == OCU_ALL_DIMS)
    return is_picked(node->input[0], u);
  if (is_line && ocu_node_without_reshapes(node)->kind == OCU_NODE_FIND) {
    ocu_array *mask = ocu_node_without_reshapes(node)->input[0];
    u->mask = u->mask ? u->mask : mask;
    return u->mask == mask && mask->type == OCU_LOGICAL;
  }
  if (node->kind == OCU_NODE_GATHER)
    return is_picked(node->input[1], u);
  bool are_picked = node->kind == OCU_NODE_MAP;
  for (int k = 0; k < node->input_count && are_picked; k++)
    are_picked =
        is_picked(node->input[k], u) && (u->dim != OCU_ALL_DIMS || node->input[k]->count == 1 ||
                                         node->input[k]->count == node->count);
  return are_picked;
}

static ocu_status choose(const unpicking *u, ocu_array *picked, ocu_array *otherwise,
                         ocu_array **chosen) {
  return ocu_array_map(OCU_OP_merge, picked->type,
                       (ocu_array *const[]){u->picks, picked, otherwise}, chosen);
}

static ocu_status choose_or(const unpicking *u, ocu_array *picked, double otherwise,
                            ocu_array **chosen) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  OCU_HELD(constant);
  OCU_TRY(ocu_array_constant(OCU_DOUBLE, &scalar, &otherwise, &constant));
  return choose(u, picked, constant, chosen);
}

static ocu_status spread(ocu_array *node, const unpicking *u, ocu_array **result);

static ocu_status spread_map(const ocu_array *node, const unpicking *u, ocu_array **result) {
  ocu_array *inputs[OCU_MAX_ARITY] = {0};
  ocu_type types[OCU_MAX_ARITY] = {0};
  ocu_status status = OCU_OK;
  for (int k = 0; k < node->input_count && status == OCU_OK; k++) {
    types[k] = node->input[k]->type;
    status = spread(node->input[k], u, &inputs[k]);
  }
  /* What the mask leaves out must raise no error, and 1 lies in every domain. */
  if (status == OCU_OK && inputs[0] && ocu_may_leave_domain(node->op, node->type, types)) {
    OCU_HELD(unguarded);
    unguarded = inputs[0];
    inputs[0] = NULL;
    status = choose_or(u, unguarded, 1, &inputs[0]);
  }
  if (status == OCU_OK)
    status = ocu_array_map(node->op, node->type, inputs, result);
  if (status == OCU_OK)
    (*result)->line = node->line;
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    ocu_array_release(inputs[k]);
  return status;
}

static ocu_status spread(ocu_array *node, const unpicking *u, ocu_array **result) {
  if (is_repeated(node, u))
    return ocu_node_share(node, result);
  if (ocu_node_without_reshapes(node)->kind == OCU_NODE_FIND)
    return ocu_array_iota(&u->picks->shape, result);
  if (node->kind == OCU_NODE_MAP)
    return spread_map(node, u, result);
  if (node->kind == OCU_NODE_STRIDED)
    return spread(node->input[0], u, result);
  if (ocu_node_without_reshapes(node->input[1])->kind == OCU_NODE_FIND &&
      node->input[0]->count == u->mask->count)
    return ocu_array_reshape(node->input[0], &u->picks->shape, result);
  /* Only the picked positions are known to be valid. The first element stays in the cache. */
  OCU_HELD(positions);
  OCU_HELD(valid);
  OCU_TRY(spread(node->input[1], u, &positions));
  OCU_TRY(choose_or(u, positions, 0, &valid));
  return ocu_array_gather(node->input[0], valid, result);
}

static bool is_worth_unpicking(ocu_array *value, unpicking *u) {
  return ocu_array_exists(value) && is_picked(value, u) && u->mask &&
         (u->mask->count < LONG_MASK ||
          u->mask->count / SPARSE_SHARE <
              (u->dim == OCU_ALL_DIMS ? value->count : ocu_extent(&value->shape, u->dim)));
}

/* Nothing may be computed meanwhile, or VALUE's graph would change under the walk. */
static ocu_status spread_over(ocu_array *value, const ocu_shape *shape, unpicking *u,
                              ocu_array **result) {
  ocu_pending_suspend(true);
  ocu_status status = ocu_array_reshape(u->mask, shape, &u->picks);
  if (status == OCU_OK)
    status = spread(value, u, result);
  ocu_pending_suspend(false);
  return status;
}

static void drop_picks(unpicking *u) {
  ocu_array_release(u->picks);
}
#define UNPICKING(name, along)                                                                     \
  __attribute__((cleanup(drop_picks))) unpicking name = {.dim = (along), .room = MOST_NODES}

ocu_status ocu_array_unpick(ocu_array *value, int dim, double otherwise, ocu_array **chosen) {
  const bool is_line = dim == OCU_ALL_DIMS || ocu_extent(&value->shape, dim) == value->count;
  UNPICKING(u, is_line ? OCU_ALL_DIMS : dim);
  if (!is_worth_unpicking(value, &u))
    return OCU_OK;
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  const ocu_shape shape = is_line ? u.mask->shape : ocu_shape_with(&scalar, dim, u.mask->count);
  OCU_HELD(whole);
  OCU_TRY(spread_over(value, &shape, &u, &whole));
  return choose_or(&u, whole, otherwise, chosen);
}

ocu_status ocu_array_unpick_into(ocu_array *value, ocu_array *mask, ocu_array *otherwise,
                                 ocu_array **chosen) {
  UNPICKING(u, OCU_ALL_DIMS);
  ocu_array *const opposite = negated_by(mask);
  if (!is_worth_unpicking(value, &u) ||
      (u.mask != mask && (!opposite || u.mask != ocu_facts_of(opposite)->negation)))
    return OCU_OK;
  OCU_HELD(whole);
  OCU_TRY(spread_over(value, &otherwise->shape, &u, &whole));
  return choose(&u, whole, otherwise, chosen);
}
