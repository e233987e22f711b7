#include "rewrite/labels.h"

#include <math.h>
#include <stdlib.h>

#include "graph/node.h"
#include "graph/view.h"
#include "routines/sorting/bins.h"

enum {
  MOST_GROUPS = 256,
  /* With less, a pass for each label is as quick, or the sums outweigh the data. */
  FEWEST_SUMMED_GROUPS = 4,
  FEWEST_SUMMED_LABELS = 4 * MOST_GROUPS,
};

struct ocu_groups {
  int first_label;   /* which may be the only one, unless the array is known to hold labels */
  int highest_label; /* that occurs, once they are counted */
  bool is_counted;
  uint64_t counts[MOST_GROUPS];
  struct {
    uint64_t version;
    int dim;
  } summed[OCU_SUMMED_ARRAYS];
  int next_summed;
};

static bool is_map(const ocu_array *node, ocu_op op) {
  return node->kind == OCU_NODE_MAP && node->op == op;
}

/* If MASK is a variable == a small whole number, that variable, and the number in *LABEL. */
static ocu_array *labels_of(ocu_array *mask, int *label) {
  mask = ocu_node_without_reshapes(mask);
  if (!ocu_array_exists(mask) || !is_map(mask, OCU_OP_eq) || mask->count == 1)
    return NULL;
  const int side = mask->input[0]->count == 1;
  ocu_array *const labels = mask->input[side];
  const ocu_array *const number = mask->input[1 - side];
  const double value =
      ocu_node_is_scalar_constant(number, OCU_DOUBLE) ? number->value.as_double : 0;
  if (labels->holders == 0 || ocu_is_complex(labels->type) || labels->type == OCU_LOGICAL ||
      !(value >= 1 && value <= MOST_GROUPS && value == floor(value)))
    return NULL;
  *label = (int)value;
  return labels;
}

static ocu_status count_all(ocu_array *labels) {
  OCU_HELD(counts);
  OCU_TRY(ocu_count_bins(labels, MOST_GROUPS, &counts));
  struct ocu_groups *const groups = ocu_facts_of(labels)->groups;
  if (!groups) /* finding memory has made the labels forget */
    return OCU_OK;
  OCU_TRY(ocu_array_download(counts, groups->counts));
  for (int k = 0; k < MOST_GROUPS; k++)
    groups->highest_label = groups->counts[k] ? k + 1 : groups->highest_label;
  groups->is_counted = true;
  return OCU_OK;
}

ocu_status ocu_count_group(ocu_array *mask, ocu_array **count) {
  int label = 0;
  ocu_array *const labels = labels_of(mask, &label);
  if (!labels)
    return OCU_OK;
  ocu_facts *const facts = ocu_facts_of(labels);
  if (!facts->groups) {
    facts->groups = calloc(1, sizeof *facts->groups);
    if (!facts->groups)
      return ocu_fail_host_memory();
    const bool are_labels = facts->subscript_bound > 0 && facts->subscript_bound <= MOST_GROUPS;
    facts->groups->first_label = are_labels ? 0 : label;
  }
  if (label == facts->groups->first_label)
    return OCU_OK;
  if (!facts->groups->is_counted)
    OCU_TRY(count_all(labels));
  if (!facts->groups)
    return OCU_OK;
  const double members = (double)facts->groups->counts[label - 1];
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  OCU_TRY(ocu_array_constant(OCU_DOUBLE, &scalar, &members, count));
  ocu_facts_remember_count(mask, *count);
  return OCU_OK;
}

static bool is_position(const ocu_array *node, int64_t value) {
  return ocu_node_is_scalar_constant(node, OCU_INT64) && node->value.as_position == value;
}

/* Whether the positions are those of a colon along DIM of X. */
static bool is_colon(const ocu_array *positions, const ocu_array *x, int dim) {
  return is_map(positions, OCU_OP_advance) && is_position(positions->input[0], 0) &&
         positions->input[1]->kind == OCU_NODE_IOTA && is_position(positions->input[2], 1) &&
         positions->count == x->shape.extent[dim] &&
         positions->shape.extent[dim] == positions->count;
}

/* If VALUE is x(mask), x(mask, :) or x(:, mask), and runs through the mask along DIM, that mask. */
static ocu_array *picking_mask(const ocu_array *value, int dim) {
  if (value->kind != OCU_NODE_GATHER)
    return NULL;
  const ocu_array *const x = value->input[0];
  ocu_array *list = value->input[1];
  int64_t length = x->count;
  if (is_map(list, OCU_OP_advance) && x->shape.rank == 2 && (dim == 0 || dim == 1) &&
      is_position(list->input[2], x->shape.extent[0]) &&
      is_colon(list->input[1 - dim], x, 1 - dim)) {
    list = list->input[dim];
    length = x->shape.extent[dim];
  }
  const ocu_array *const found = ocu_node_without_reshapes(list);
  return found->kind == OCU_NODE_FIND && found->input[0]->count == length &&
                 (dim == OCU_ALL_DIMS || ocu_extent(&list->shape, dim) == list->count)
             ? found->input[0]
             : NULL;
}

static ocu_array **place_of_sums(ocu_array *labels, ocu_array *x, int dim) {
  ocu_facts *const facts = ocu_facts_of(labels);
  struct ocu_groups *const groups = facts->groups;
  const uint64_t version = ocu_facts_version(x);
  for (int k = 0; k < OCU_SUMMED_ARRAYS; k++)
    if (groups->summed[k].version == version && groups->summed[k].dim == dim)
      return &facts->group_sums[k];
  const int k = groups->next_summed;
  groups->next_summed = (k + 1) % OCU_SUMMED_ARRAYS;
  groups->summed[k].version = version;
  groups->summed[k].dim = dim;

  ocu_facts_drop(labels, &facts->group_sums[k]);
  return &facts->group_sums[k];
}

ocu_status ocu_sum_group(ocu_array *value, int dim, ocu_array **sum) {
  int label = 0;
  ocu_array *const mask = picking_mask(value, dim);
  ocu_array *const labels = mask ? labels_of(mask, &label) : NULL;
  const struct ocu_groups *const groups = labels ? ocu_facts_of(labels)->groups : NULL;
  const int bins = groups ? groups->highest_label : 0;
  if (bins < FEWEST_SUMMED_GROUPS || label > bins || label == groups->first_label ||
      labels->count < FEWEST_SUMMED_LABELS || value->input[0]->holders == 0)
    return OCU_OK;
  ocu_array *const x = value->input[0];
  const size_t bytes = ocu_array_bytes(x) / (size_t)labels->count * (size_t)bins;
  if (OCU_SUMMED_ARRAYS * bytes > ocu_array_bytes(labels))
    return OCU_OK;
  ocu_array **const place = place_of_sums(labels, x, dim);
  OCU_HELD(sums);
  if (*place)
    sums = ocu_array_retain(*place);
  else
    OCU_TRY(ocu_reduce_lines_in_bins(labels, x, dim == 1, bins, OCU_REDUCE_Sum, &sums));
  /* Finding memory may have made the labels forget. */
  if (ocu_facts_of(labels)->groups)
    ocu_facts_keep(labels, place, sums);
  const ocu_shape shape =
      dim == OCU_ALL_DIMS ? ocu_shape_matrix(1, 1) : ocu_shape_with(&value->shape, dim, 1);
  const int64_t strides[] = {bins, bins};
  return ocu_array_strided(sums, &shape, label - 1, strides, sum);
}
