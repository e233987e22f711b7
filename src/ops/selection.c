#include "ops/selection.h"

#include <stdlib.h>

#include "graph/elementwise.h"
#include "graph/memo.h"
#include "graph/view.h"
#include "ops/access.h"
#include "ops/subscripts.h"
#include "rewrite/rewrite.h"
#include "run/domain.h"
#include "run/recording.h"
#include "run/schedule.h"

enum {
  MOST_STEPS = 32,
  /* Each keeps its whole source alive. */
  MOST_HELD = 16,
  SOURCE_SHARE = 64, /* of the device's memory */
  /* A long mask may pick few, so costly arithmetic waits for the count. */
  LONG_MASK = 1 << 18,
  COSTLY = 64,
};

struct ocu_selection {
  bool is_held;
  int readers;
  ocu_type type;
  ocu_array *listed; /* from when there is nothing else */
  ocu_array *mask;
  ocu_array *source; /* or else the operation */
  ocu_op op;
  ocu_selection_operand operands[OCU_MAX_ARITY];
  ocu_source_line line;
  int steps;
  int cost;
};

/* Those that are held and not listed, the oldest first. */
static ocu_selection *held[MOST_HELD];
static int held_count;

static void leave_held(const ocu_selection *selection) {
  int kept = 0;
  for (int k = 0; k < held_count; k++)
    if (held[k] != selection)
      held[kept++] = held[k];
  held_count = kept;
}

static void free_if_unused(ocu_selection *selection);

static void drop_formula(ocu_selection *selection) {
  for (int k = 0; k < OCU_MAX_ARITY; k++) {
    const ocu_selection_operand operand = selection->operands[k];
    selection->operands[k] = (ocu_selection_operand){0};
    ocu_array_release(operand.scalar);
    if (operand.selection && --operand.selection->readers == 0)
      free_if_unused(operand.selection);
  }
  ocu_array_release(selection->mask);
  ocu_array_release(selection->source);
  selection->mask = selection->source = NULL;
}

static void free_if_unused(ocu_selection *selection) {
  if (selection->is_held || selection->readers > 0)
    return;
  drop_formula(selection);
  ocu_array_release(selection->listed);
  free(selection);
}

void ocu_selection_release(ocu_selection *selection) {
  selection->is_held = false;
  leave_held(selection);
  free_if_unused(selection);
}

ocu_type ocu_selection_type(const ocu_selection *selection) {
  return selection->type;
}

ocu_array *ocu_selection_mask(const ocu_selection *selection) {
  return selection->mask;
}

static ocu_status list_source(const ocu_selection *selection, ocu_array **elements) {
  OCU_HELD(positions);
  OCU_HELD(oriented);
  OCU_TRY(ocu_array_find(selection->mask, &positions));
  OCU_TRY(ocu_array_submit(&positions));
  const ocu_shape *const from = &selection->source->shape;
  const ocu_shape shape = from->rank == 2 && from->extent[0] == 1
                              ? ocu_shape_matrix(1, positions->count)
                              : positions->shape;
  OCU_TRY(ocu_array_reshape(positions, &shape, &oriented));
  OCU_TRY(ocu_array_submit(&oriented));
  return ocu_array_gather(selection->source, oriented, elements);
}

typedef ocu_status (*operand_maker)(const ocu_selection *user, ocu_selection *operand,
                                    ocu_array **result);

static ocu_status operate(const ocu_selection *selection, operand_maker make, ocu_array **result) {
  ocu_array *inputs[OCU_MAX_ARITY] = {0};
  ocu_status status = OCU_OK;
  for (int k = 0; k < ocu_operations[selection->op].arity && status == OCU_OK; k++) {
    const ocu_selection_operand operand = selection->operands[k];
    status = operand.scalar ? ocu_node_share(operand.scalar, &inputs[k])
                            : make(selection, operand.selection, &inputs[k]);
  }
  if (status == OCU_OK)
    status = ocu_array_map(selection->op, selection->type, inputs, result);
  if (status == OCU_OK)
    (*result)->line = selection->line;
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    ocu_array_release(inputs[k]);
  return status;
}

static ocu_status list_operand(const ocu_selection *user, ocu_selection *operand,
                               ocu_array **result) {
  (void)user;
  return ocu_selection_list(operand, result);
}

ocu_status ocu_selection_list(ocu_selection *selection, ocu_array **elements) {
  if (!selection->listed) {
    OCU_HELD(made);
    if (!ocu_array_exists(selection->mask)) /* any dead array will do */
      made = ocu_array_retain(selection->source ? selection->source : selection->mask);
    else
      OCU_TRY(selection->source ? list_source(selection, &made)
                                : operate(selection, list_operand, &made));
    OCU_TRY(ocu_array_submit(&made));
    ocu_move(&made, &selection->listed);
    leave_held(selection);
    drop_formula(selection);
  }
  *elements = ocu_array_retain(selection->listed);
  return OCU_OK;
}

/* One that fails raises its error again when it is read. A domain error waits until then. */
static ocu_status list_oldest(void) {
  OCU_HELD(elements);
  ocu_selection *const oldest = held[0];
  leave_held(oldest);
  ocu_domain_withhold(true);
  const ocu_status status = ocu_selection_list(oldest, &elements);
  ocu_domain_withhold(false);
  return status == OCU_DOMAIN_ERROR ? OCU_OK : status;
}

static ocu_status list_all(void) {
  while (held_count > 0)
    OCU_TRY(list_oldest());
  return OCU_OK;
}

static ocu_status add_selection(ocu_selection model, ocu_selection **result) {
  if (!(*result = malloc(sizeof model)))
    return ocu_fail_host_memory();
  model.is_held = true;
  ocu_array_retain(model.mask);
  if (model.source)
    ocu_array_retain(model.source);
  for (int k = 0; k < OCU_MAX_ARITY; k++) {
    if (model.operands[k].scalar)
      ocu_array_retain(model.operands[k].scalar);
    if (model.operands[k].selection)
      model.operands[k].selection->readers++;
  }
  **result = model;
  held[held_count++] = *result;
  ocu_make_deferred_nodes = list_all;
  return OCU_OK;
}

/* The rules for labels serve all of a loop's groups at once. */
static bool is_better_counted(const ocu_array *mask) {
  return !ocu_recorder.active &&
         (ocu_memo_find(mask, OCU_MEMO_NONZERO_COUNT) || ocu_node_is_map(mask, OCU_OP_eq));
}

ocu_status ocu_selection_new(ocu_array *source, ocu_array *mask, ocu_selection **result) {
  if (mask->type != OCU_LOGICAL || mask->count < 2 || ocu_is_complex(source->type) ||
      !ocu_shape_equal(&source->shape, &mask->shape) ||
      (mask->shape.rank > 2 && ocu_array_is_vector(mask)) ||
      ocu_array_bytes(source) > ocu_pool_limit() / SOURCE_SHARE || is_better_counted(mask) ||
      !ocu_rules_are_on() || !ocu_array_exists(source) || !ocu_array_exists(mask))
    return OCU_OK;
  if (held_count == MOST_HELD)
    OCU_TRY(list_oldest());
  return add_selection((ocu_selection){.type = source->type, .mask = mask, .source = source},
                       result);
}

static bool may_fail(ocu_op op) {
  return ocu_operations[op].domain_error[0] || ocu_operations[op].rule == OCU_RULE_TRUTH;
}

ocu_status ocu_selection_map(ocu_op op, ocu_type type, const ocu_selection_operand *operands,
                             ocu_selection **result) {
  ocu_selection model = {.type = type, .op = op, .steps = 1, .cost = ocu_operations[op].cost};
  for (int k = 0; k < ocu_operations[op].arity; k++) {
    const ocu_selection *const operand = operands[k].selection;
    model.operands[k] = operands[k];
    if (!operand)
      continue;
    model.mask = model.mask ? model.mask : operand->mask;
    if (!operand->mask || !ocu_array_is_same_value(model.mask, operand->mask))
      return OCU_OK;
    model.steps += operand->steps;
    model.cost += operand->cost;
  }
  if (!model.mask || model.steps > MOST_STEPS || held_count == MOST_HELD ||
      (!ocu_recorder.active && model.mask->count >= LONG_MASK && model.cost > COSTLY))
    return OCU_OK;
  if (may_fail(op) || ocu_recorder.active)
    model.line = ocu_running_line();
  return add_selection(model, result);
}

static bool can_spread(const ocu_selection *selection) {
  bool answer = !selection->listed;
  for (int k = 0; k < OCU_MAX_ARITY && answer; k++)
    answer = !selection->operands[k].selection || can_spread(selection->operands[k].selection);
  return answer;
}

static ocu_status spread_operand(const ocu_selection *user, ocu_selection *operand,
                                 ocu_array **result);

static ocu_status spread_among(const ocu_selection *selection, ocu_array *mask, ocu_array *others,
                               ocu_array **result) {
  OCU_HELD(whole);
  OCU_TRY(selection->source ? ocu_node_share(selection->source, &whole)
                            : operate(selection, spread_operand, &whole));
  return others ? ocu_array_map(OCU_OP_merge, selection->type,
                                (ocu_array *const[]){mask, whole, others}, result)
                : ocu_move(&whole, result);
}

/* What the mask leaves out must raise no error, and 1 lies in every domain. */
static ocu_status spread_operand(const ocu_selection *user, ocu_selection *operand,
                                 ocu_array **result) {
  OCU_HELD(one);
  if (may_fail(user->op))
    OCU_TRY(ocu_array_number(1, &one));
  return spread_among(operand, user->mask, one, result);
}

ocu_status ocu_selection_spread(const ocu_selection *selection, ocu_array *mask, ocu_array *others,
                                ocu_array **result) {
  if (!can_spread(selection) || (mask && !ocu_array_is_same_value(mask, selection->mask)))
    return OCU_OK;
  return spread_among(selection, selection->mask, others, result);
}
