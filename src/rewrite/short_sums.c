/* A sum of a few terms is elementwise work on as many slices, and needs no kernel of its own. */
#include "graph/elementwise.h"
#include "graph/view.h"
#include "rewrite/rules.h"
#include "run/recording.h"

enum {
  MOST_TERMS = 4,
  MOST_NODES = 8, /* in each */
  /* The result may be broadcast back, and then reads the slices again. */
  CACHED_BYTES = 16 << 20,
  /* Below this the nodes cost the host more than the kernel does the device, but for a replay. */
  LARGE_COUNT = 1 << 20,
};

/* A variable is sliced as it is, since its value may be wanted again. */
static bool is_written_out(const ocu_array *node, int dim) {
  return node->kind == OCU_NODE_MAP && node->holders == 0 && ocu_extent(&node->shape, dim) > 1;
}

static int count_nodes(const ocu_array *node, int dim, int room) {
  int count = 1;
  for (int k = 0; is_written_out(node, dim) && k < node->input_count && count <= room; k++)
    count += count_nodes(node->input[k], dim, room - count);
  return count;
}

static ocu_status slice_at(ocu_array *node, int dim, int64_t place, ocu_array **result) {
  ocu_range ranges[OCU_MAX_RANK];
  for (int k = 0; k < node->shape.rank; k++)
    ranges[k] = k == dim && node->shape.extent[k] > 1 ? (ocu_range){place, 1, 1}
                                                      : (ocu_range){0, 1, node->shape.extent[k]};
  return ocu_array_slice(node, node->shape.rank, ranges, result);
}

static ocu_status term_at(ocu_array *node, bool is_map, int dim, int64_t place, ocu_array **term) {
  if (!is_map)
    return slice_at(node, dim, place, term);
  ocu_array *inputs[OCU_MAX_ARITY] = {0};
  ocu_status status = OCU_OK;
  for (int k = 0; k < node->input_count && status == OCU_OK; k++)
    status = term_at(node->input[k], is_written_out(node->input[k], dim), dim, place, &inputs[k]);
  if (status == OCU_OK)
    status = ocu_array_map(node->op, node->type, inputs, term);
  if (status == OCU_OK)
    (*term)->line = node->line;
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    ocu_array_release(inputs[k]);
  return status;
}

ocu_status ocu_rule_short_sum(ocu_array *node, ocu_array **replacement) {
  ocu_array *const input = node->input[0];
  int dim = 0;
  if (node->lines.reducer != OCU_REDUCE_Sum || !ocu_is_float(node->type) ||
      !ocu_reduced_dim(node, &dim) || dim <= 0 || input->count > MOST_TERMS * node->count ||
      input->read_bytes > CACHED_BYTES || (input->count < LARGE_COUNT && !ocu_recorder.active))
    return OCU_OK;
  const bool is_map = input->kind == OCU_NODE_MAP && !input->is_variable;
  int nodes = 1;
  for (int k = 0; is_map && k < input->input_count; k++)
    nodes += count_nodes(input->input[k], dim, MOST_NODES);
  if (nodes > MOST_NODES)
    return OCU_OK;
  OCU_HELD(total);
  OCU_TRY(ocu_array_number(0, &total));
  for (int64_t k = 0; k < input->shape.extent[dim]; k++) {
    OCU_HELD(term);
    OCU_HELD(next);
    OCU_TRY(term_at(input, is_map, dim, k, &term));
    OCU_TRY(ocu_array_map(OCU_OP_plus, node->type, (ocu_array *const[]){total, term}, &next));
    ocu_move(&next, &total);
  }
  total->line = node->line;
  return ocu_array_reshape(total, &node->shape, replacement);
}
