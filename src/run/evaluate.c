#include "run/evaluate.h"

#include "compile/compile.h"
#include "graph/range.h"
#include "run/companions.h"
#include "run/execute.h"
#include "run/recording.h"

static const ocu_candidates alone = {0};
static bool is_compiling;

bool ocu_is_compiling(void) {
  return is_compiling;
}

static ocu_status evaluate(ocu_array *node, ocu_candidates others);

/* A waiting reduction would start right after the node, so it goes first where that saves a pass.
 */
static ocu_status evaluate_with_reduction(ocu_array *node, ocu_candidates others) {
  ocu_array *const reduction = ocu_reduction_to_join(node);
  ocu_status status = OCU_OK;
  ocu_node_add_reader(node);
  if (reduction) {
    ocu_list_remove(OCU_WAITING_REDUCTIONS, reduction);
    status = evaluate(reduction, (ocu_candidates){&node, 1, true});
  }
  if (status == OCU_OK || status == OCU_OUT_OF_MEMORY)
    status = evaluate(node, others);
  ocu_node_drop_reader(node);
  return status;
}

/* Finding memory for a command may compute other values, and its own results among them. */
static ocu_status run_compiled(ocu_compiled *compiled) {
  for (int k = 0; k < compiled->result_count; k++) {
    ocu_node_add_reader(compiled->results[k].node);
    ocu_buffer_retain(compiled->results[k].buffer);
    ocu_range_keep(compiled->results[k].node);
  }
  if (compiled->result_count > 0)
    compiled->commands.first->line = compiled->results[0].node->line;
  const ocu_status status = ocu_execute_once(&compiled->commands);
  for (int k = 0; k < compiled->result_count; k++) {
    ocu_array *const node = compiled->results[k].node;
    if (status == OCU_OK && ocu_node_is_pending(node))
      ocu_node_materialize(node, compiled->results[k].buffer);
    else
      ocu_buffer_release(compiled->results[k].buffer);
    ocu_node_drop_reader(node);
  }
  return status;
}

static ocu_status evaluate_prerequisites(const ocu_compile_job *job,
                                         const ocu_prerequisites *list) {
  const bool is_call = job->target && job->target->kind == OCU_NODE_CALL;
  for (int k = 1; k < list->count; k++)
    ocu_node_add_reader(list->each[k]);
  const ocu_status status = (is_call ? evaluate_with_reduction : evaluate)(
      list->each[0], (ocu_candidates){list->each + 1, (size_t)list->count - 1, is_call});
  for (int k = 1; k < list->count; k++)
    ocu_node_drop_reader(list->each[k]);
  return status;
}

static ocu_status run_job(ocu_compile_job *job, ocu_candidates others) {
  while (!job->target || ocu_node_is_pending(job->target)) {
    job->is_recorded = ocu_recorder.active;
    if (job->target)
      ocu_choose_companions(job, others);
    ocu_compiled compiled;
    is_compiling = true;
    const ocu_status status = ocu_compile(job, &compiled);
    is_compiling = false;
    if (status != OCU_OK) {
      ocu_commands_free(&compiled.commands);
      return status;
    }
    if (compiled.prerequisites.count == 0)
      return run_compiled(&compiled);
    OCU_TRY(evaluate_prerequisites(job, &compiled.prerequisites));
  }
  return OCU_OK;
}

/* A reshape shares its input's memory. A second result is made with the first. */
static ocu_status evaluate_through_input(ocu_array *node) {
  ocu_array *const input = ocu_node_add_reader(node->input[0]);
  ocu_range_keep(node);
  const ocu_status status = evaluate(input, alone);
  if (status == OCU_OK && ocu_node_is_pending(node))
    ocu_node_materialize(node, ocu_buffer_retain(input->buffer));
  ocu_node_drop_reader(input);
  return status;
}

static ocu_status evaluate_into_buffer(ocu_array *node, ocu_candidates others) {
  ocu_compile_job job = {.target = node};
  ocu_status status = ocu_buffer_new(ocu_array_bytes(node), &job.buffer);
  if (status == OCU_OK)
    status = run_job(&job, others);
  ocu_buffer_release(job.buffer);
  /* Finding memory may have computed it. */
  return status == OCU_OUT_OF_MEMORY && !ocu_node_is_pending(node) ? OCU_OK : status;
}

static ocu_status evaluate(ocu_array *node, ocu_candidates others) {
  ocu_node_add_reader(node);
  const ocu_status status = !ocu_node_is_pending(node) ? OCU_OK
                            : node->kind == OCU_NODE_SECOND || ocu_node_is_reshape(node)
                                ? evaluate_through_input(node)
                                : evaluate_into_buffer(node, others);
  ocu_node_drop_reader(node);
  return status;
}

ocu_status ocu_start_reductions(ocu_array *spared) {
  ocu_array *next = ocu_lists[OCU_WAITING_REDUCTIONS].oldest;
  while (next) {
    if (spared && spared->kind == OCU_NODE_REDUCE && ocu_reductions_go_together(spared, next)) {
      next = next->newer[OCU_WAITING_REDUCTIONS];
      continue;
    }
    ocu_list_remove(OCU_WAITING_REDUCTIONS, next);
    const ocu_status status = evaluate(next, alone);
    if (status != OCU_OUT_OF_MEMORY)
      OCU_TRY(status);
    next = ocu_lists[OCU_WAITING_REDUCTIONS].oldest;
  }
  return OCU_OK;
}

ocu_status ocu_evaluate_among(ocu_array *node, ocu_array *const *others, size_t count) {
  OCU_TRY(ocu_node_check(node));
  if (!ocu_node_is_pending(node))
    return OCU_OK;
  OCU_TRY(evaluate_with_reduction(node, (ocu_candidates){others, count, true}));
  return ocu_start_reductions(NULL);
}

ocu_status ocu_evaluate(ocu_array *node) {
  return ocu_evaluate_among(node, NULL, 0);
}

ocu_status ocu_evaluate_write(const ocu_write *write) {
  for (int k = 0; k < OCU_MAX_ARITY && write->operands[k]; k++)
    OCU_TRY(ocu_node_check(write->operands[k]));
  OCU_TRY(run_job(&(ocu_compile_job){.write = write}, alone));
  return ocu_start_reductions(NULL);
}
