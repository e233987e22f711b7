#include "run/evaluate.h"

#include <string.h>

#include "graph/reduction.h"
#include "compile/fuse.h"
#include "device/transfer.h"

enum { SPARE = 2 * (OCU_MAX_KEPT + 1) + OCU_MAX_RANK }; /* room for the steps that store */

static ocu_plan plan;
static bool is_plan_in_use;

bool ocu_is_evaluating(void) {
  return is_plan_in_use;
}

static bool has_outgrown_kernel(void) {
  return plan.is_full || plan.step_count + SPARE > OCU_MAX_STEPS ||
         plan.affine_count + 2 > OCU_MAX_AFFINES ||
         plan.word_count + (plan.affine_count + 1) * plan.rank + SPARE > OCU_MAX_WORDS;
}

/* The largest part of the job that can be computed by itself. */
static ocu_array *largest_part(const ocu_job *job) {
  ocu_array *const *parts = job->settling ? job->settling->input : job->roots;
  const int count = job->settling ? job->settling->input_count : job->root_count;
  ocu_array *largest = parts[0];
  for (int k = 1; k < count; k++)
    largest = parts[k]->nodes > largest->nodes ? parts[k] : largest;
  return largest;
}

/* A value that finds no memory just stays pending. */
static void store_kept(const ocu_shape *box) {
  const ocu_affine dense = ocu_dense_affine(box);
  for (int k = 0; k < plan.kept_count; k++) {
    ocu_kept *kept = &plan.kept[k];
    if (ocu_buffer_new(ocu_array_bytes(kept->node), &kept->buffer) == OCU_OK)
      ocu_plan_store(&plan, kept->step, kept->buffer->data, &dense);
  }
}

/* Gives each step the checks that its value rests on, in the order that Octave would meet them. */
static ocu_status trace_taints(ocu_taint **taints, int **flags) {
  /* First whatever may wait, since a wait would decide the new checks before they have run. */
  for (int i = 0; i < plan.step_count; i++) {
    ocu_taint *loaded = NULL;
    OCU_TRY(ocu_taint_of(plan.sources[i] ? plan.sources[i]->buffer : NULL, &loaded));
    OCU_TRY(ocu_taint_add(&taints[i], loaded));
  }
  OCU_TRY(ocu_domain_reserve(plan.check_count, flags));
  for (int i = 0, next = 0; i < plan.step_count; i++) {
    for (int k = 0; k < OCU_MAX_ARITY; k++)
      if (plan.steps[i].argument[k] != OCU_NONE)
        OCU_TRY(ocu_taint_add(&taints[i], taints[plan.steps[i].argument[k]]));
    if (!plan.checked[i])
      continue;
    ocu_taint *check = NULL;
    OCU_TRY(ocu_domain_new_check(*flags + next++, plan.checked[i]->line, &check));
    const ocu_status status = ocu_taint_add(&taints[i], check);
    ocu_taint_release(check);
    OCU_TRY(status);
  }
  return OCU_OK;
}

static ocu_status taint_results(const ocu_job *job, const int *values, int **flags) {
  ocu_taint *taints[OCU_MAX_STEPS];
  memset(taints, 0, (size_t)plan.step_count * sizeof(ocu_taint *));
  ocu_taint *old = NULL;
  OCU_TRY(ocu_taint_of(job->results[0], &old)); /* which keeps an assigned array's from growing */
  ocu_status status = trace_taints(taints, flags);
  for (int k = 0; k < plan.kept_count && status == OCU_OK; k++)
    if (plan.kept[k].buffer)
      status = ocu_taint_add(&plan.kept[k].buffer->taint, taints[plan.kept[k].step]);
  for (int k = 0; k < 2; k++)
    for (int root = 0; job->results[k] && root < job->root_count && status == OCU_OK; root++)
      status = ocu_taint_add(&job->results[k]->taint, taints[values[root]]);
  for (int i = 0; i < plan.step_count; i++)
    ocu_taint_release(taints[i]);
  return status;
}

static ocu_status launch_and_settle(const ocu_job *job, const int *values) {
  int *flags = NULL;
  store_kept(job->box);
  ocu_status status = plan.is_tainted ? taint_results(job, values, &flags) : OCU_OK;
  job->finish(job, &plan, values);
  if (status == OCU_OK)
    status = ocu_launch_plan(&plan, job->lines, flags);
  if (status == OCU_OK)
    ocu_walk_mark_computed();
  for (int k = 0; k < plan.kept_count; k++) {
    const ocu_kept *kept = &plan.kept[k];
    if (status != OCU_OK || !kept->buffer) {
      ocu_buffer_release(kept->buffer);
      continue;
    }
    ocu_node_materialize(kept->node, kept->buffer);
  }
  return status;
}

ocu_status ocu_run(const ocu_job *job) {
  int values[OCU_MAX_ARITY] = {0};
  for (int k = 0; k < job->root_count; k++)
    OCU_TRY(ocu_node_check(job->roots[k]));
  for (;;) {
    ocu_array *const obstacle =
        ocu_walk(&plan, job->box, job->root_count, job->roots, job->settling, values);
    if (!obstacle && !has_outgrown_kernel())
      break;
    ocu_array *part = obstacle ? obstacle : largest_part(job);
    if (!ocu_node_is_pending(part))
      return ocu_fail(OCU_PAST_LIMIT, "the operation has too many strides for one kernel");
    OCU_TRY(ocu_evaluate(part));
  }
  is_plan_in_use = true;
  const ocu_status status = launch_and_settle(job, values);
  is_plan_in_use = false;
  return status;
}

static void store_root(const ocu_job *job, ocu_plan *into, const int *values) {
  const ocu_affine dense = ocu_dense_affine(job->box);
  ocu_plan_store(into, values[0], job->results[0]->data, &dense);
}

static bool is_zero(const ocu_array *node) {
  static const unsigned char zeros[sizeof node->value];
  return node->kind == OCU_NODE_CONSTANT && memcmp(node->value.bytes, zeros, sizeof zeros) == 0;
}

static ocu_status compute_into(ocu_array *node, ocu_buffer *buffer) {
  if (is_zero(node))
    return ocu_fill(buffer->data, 0, buffer->bytes);
  if (node->kind == OCU_NODE_CONSTANT && node->count == 1)
    return ocu_upload(buffer->data, &node->value, buffer->bytes);
  const ocu_job job = {.box = &node->shape,
                       .root_count = 1,
                       .roots = {node},
                       .finish = store_root,
                       .results = {buffer},
                       .settling = node};
  return ocu_run(&job);
}

static void settle_as(ocu_array *node, const ocu_array *data) {
  if (!ocu_node_is_pending(node))
    return;
  data->buffer->references++;
  ocu_node_materialize(node, data->buffer);
}

/* A mask that is still held remembers its positions, if they are few. */
static ocu_status evaluate_find(ocu_array *node) {
  OCU_HELD(mask);
  mask = ocu_array_retain(node->input[0]);
  ocu_facts *const facts = ocu_facts_of(mask);
  OCU_HELD(found);
  if (facts->nonzero_positions) {
    found = ocu_array_retain(facts->nonzero_positions);
  } else {
    OCU_TRY(ocu_array_new(node->type, &node->shape, &found));
    OCU_TRY(ocu_list_nonzeros(mask, found));
    ocu_facts_keep(mask, &facts->nonzero_positions, found);
  }
  settle_as(node, found);
  return OCU_OK;
}

static ocu_status evaluate_held(ocu_array *node) {
  if (node->kind == OCU_NODE_FIND)
    return evaluate_find(node);
  if (ocu_node_is_reshape(node)) {
    ocu_array *input = ocu_array_retain(node->input[0]);
    const ocu_status status = ocu_evaluate(input);
    if (status == OCU_OK)
      settle_as(node, input);
    ocu_array_release(input);
    return status;
  }
  /* Finding memory may compute other pending values, and this one among them. */
  ocu_buffer *buffer = NULL;
  ocu_status status = ocu_buffer_new(ocu_array_bytes(node), &buffer);
  if (!ocu_node_is_pending(node))
    status = OCU_OK;
  else if (buffer)
    status = compute_into(node, buffer);
  if (status == OCU_OK && ocu_node_is_pending(node))
    ocu_node_materialize(node, buffer);
  else
    ocu_buffer_release(buffer);
  return status;
}

ocu_status ocu_evaluate(ocu_array *node) {
  OCU_TRY(ocu_node_check(node));
  if (!ocu_node_is_pending(node))
    return OCU_OK;
  const ocu_status status = evaluate_held(ocu_array_retain(node));
  ocu_array_release(node);
  return status;
}
