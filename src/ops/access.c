#include "ops/access.h"

#include "device/device.h"
#include "device/transfer.h"
#include "graph/elementwise.h"
#include "graph/range.h"
#include "rewrite/rewrite.h"
#include "routines/upload.h"
#include "run/domain.h"
#include "run/evaluate.h"
#include "run/recording.h"
#include "run/scalar.h"
#include "run/schedule.h"

ocu_status ocu_array_submit(ocu_array **array) {
  if (!ocu_node_is_pending(*array) || (*array)->is_listed[OCU_HELD_NODES])
    return OCU_OK;
  if (ocu_recorder.active && !(*array)->line.file)
    (*array)->line = ocu_running_line();
  OCU_TRY(ocu_apply_rules(array));
  return ocu_schedule(*array);
}

ocu_status ocu_array_upload(ocu_type type, const ocu_shape *shape, const void *host,
                            ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  if (ocu_shape_count(shape) == 1)
    return ocu_array_constant(type, shape, host, result);
  ocu_array *node = NULL;
  OCU_TRY(ocu_array_new(type, shape, &node));
  const ocu_status status =
      node->buffer ? ocu_upload(node->buffer->data, host, ocu_array_bytes(node)) : OCU_OK;
  if (status == OCU_OK && ocu_recorder.active)
    ocu_record_upload(node->buffer);
  if (status == OCU_OK)
    *result = node;
  else
    ocu_array_release(node);
  return status;
}

ocu_status ocu_array_upload_operand(ocu_type type, const ocu_shape *shape, const void *host,
                                    ocu_array **result) {
  enum { SHORT_BYTES = 256 << 10 }; /* past which comparing costs as much as sending */
  OCU_TRY(ocu_shape_check(shape));
  const size_t count = (size_t)ocu_shape_count(shape);
  const bool is_short = count > 1 && count <= SHORT_BYTES / ocu_type_bytes(type);
  return (is_short ? ocu_array_from_host : ocu_array_upload)(type, shape, host, result);
}

ocu_status ocu_array_compute(ocu_array *array) {
  OCU_HELD(rewritten);
  rewritten = ocu_array_retain(array);
  OCU_TRY(ocu_apply_rules(&rewritten));
  OCU_TRY(ocu_evaluate(rewritten));
  if (ocu_node_is_pending(array)) {
    ocu_range_keep(array);
    ocu_node_materialize(array, ocu_buffer_retain(rewritten->buffer));
  }
  return OCU_OK;
}

ocu_status ocu_array_data(ocu_array *array, const void **data) {
  OCU_TRY(ocu_record_opaque_work());
  OCU_TRY(ocu_array_compute(array));
  OCU_TRY(ocu_start_reductions(NULL)); /* a user's kernel may write where it should only read */
  *data = array->buffer ? array->buffer->data : NULL;
  OCU_TRY(ocu_domain_check_buffer(array->buffer));
  return ocu_opaque_call_reads(array->buffer);
}

ocu_status ocu_array_reinterpret(ocu_array *array, ocu_type type, const ocu_shape *shape,
                                 ocu_array **result) {
  OCU_TRY(ocu_array_compute(array));
  return ocu_array_of_buffer(type, shape, array->buffer, result);
}

ocu_status ocu_array_of_buffer(ocu_type type, const ocu_shape *shape, ocu_buffer *buffer,
                               ocu_array **result) {
  OCU_TRY(ocu_node_new(OCU_NODE_DATA, type, shape, result));
  (*result)->buffer = ocu_buffer_retain(buffer);
  return OCU_OK;
}

ocu_buffer *ocu_array_buffer(const ocu_array *array) {
  return array->buffer;
}

ocu_status ocu_array_parameter(ocu_type type, const void *value, ocu_array **result) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  OCU_TRY(ocu_array_constant(type, &scalar, value, result));
  (*result)->parameter = ocu_record_parameter();
  return OCU_OK;
}

bool ocu_array_is_constant_in_replays(const ocu_array *array) {
  return array->kind == OCU_NODE_CONSTANT
             ? !array->parameter
             : !ocu_node_is_pending(array) && ocu_is_constant_in_replays(array->buffer);
}

/* A number is unlikely to be the same next time, so a function that reads one is called back. */
static ocu_status prepare_guard(ocu_array *array) {
  if (array->type != OCU_LOGICAL && ocu_recorder.can_call_back &&
      !ocu_array_is_constant_in_replays(array))
    return ocu_record_opaque_work();
  return ocu_array_compute(array);
}

static ocu_status download(ocu_array *array, void *host) {
  OCU_TRY(ocu_scalar_prepare(array));
  if (ocu_scalar_is_readable(array))
    return ocu_scalar_read(array, host);
  /* One element of computed data needs no kernel. */
  ocu_array *source = array;
  int64_t offset = 0;
  if (array->kind == OCU_NODE_STRIDED && array->count == 1 && array->input[0]->buffer) {
    source = array->input[0];
    offset = array->strided.offset;
  }
  OCU_TRY(ocu_array_compute(source));
  if (!source->buffer)
    return OCU_OK;
  OCU_TRY(ocu_domain_check_buffer(source->buffer));
  const char *const data = source->buffer->data;
  OCU_TRY(ocu_download(host, data + (size_t)offset * ocu_type_bytes(array->type),
                       ocu_array_bytes(array)));
  return ocu_domain_check_buffer(source->buffer);
}

ocu_status ocu_array_download(ocu_array *array, void *host) {
  OCU_TRY(ocu_node_check(array));
  if (!ocu_recorder.active || ocu_node_is_scalar_constant(array, array->type))
    return download(array, host);
  OCU_TRY(prepare_guard(array));
  OCU_TRY(download(array, host));
  if (ocu_recorder.active)
    ocu_record_guard(array->buffer, host);
  return OCU_OK;
}

static ocu_status note_branch(ocu_array *condition, bool outcome) {
  enum { IN_ONE_KERNEL = 8 };
  OCU_HELD(holds);
  OCU_HELD(earlier);
  ocu_recording *const recording = ocu_recorder.active;
  ocu_move(&recording->branches_hold, &earlier);
  OCU_TRY(outcome ? ocu_node_share(condition, &holds)
                  : ocu_array_map(OCU_OP_not, OCU_LOGICAL, &condition, &holds));
  if (earlier) {
    OCU_HELD(both);
    OCU_TRY(ocu_array_map(OCU_OP_and, OCU_LOGICAL, (ocu_array *const[]){earlier, holds}, &both));
    ocu_move(&both, &holds);
    ocu_move(&both, &earlier);
  } else {
    recording->first_unchecked = ocu_running_line();
  }
  OCU_TRY(ocu_array_submit(&holds));
  if (recording->branch_count % IN_ONE_KERNEL == 0)
    OCU_TRY(ocu_array_compute(holds));
  return ocu_recorder.active ? ocu_move(&holds, &recording->branches_hold) : OCU_OK;
}

/* The first few are checked at once: a miss then costs little, and later updates can be in place.
 */
ocu_status ocu_array_branch(ocu_array *condition, bool *outcome) {
  enum { CHECKED_AT_ONCE = 2 };
  if (!ocu_recorder.active || ocu_recorder.can_call_back ||
      ocu_array_is_constant_in_replays(condition) ||
      ocu_recorder.active->branch_count++ < CHECKED_AT_ONCE)
    return ocu_array_download(condition, outcome);
  OCU_TRY(ocu_node_check(condition));
  /* A replay drops the twin's kernel, and tests the condition along with others. */
  OCU_HELD(twin);
  OCU_TRY(condition->kind == OCU_NODE_MAP
              ? ocu_array_map(condition->op, condition->type, condition->input, &twin)
              : ocu_node_share(condition, &twin));
  OCU_TRY(download(twin, outcome));
  const ocu_status status = ocu_recorder.active ? note_branch(condition, *outcome) : OCU_OK;
  if (status != OCU_OK) /* the function may catch the error */
    ocu_recording_abandon("a branch in it could not be recorded");
  return status;
}

ocu_status ocu_array_check_branches(void) {
  OCU_HELD(holds);
  bool outcome = false;
  if (ocu_recorder.active)
    ocu_move(&ocu_recorder.active->branches_hold, &holds);
  if (!holds)
    return OCU_OK;
  const ocu_status status = ocu_array_download(holds, &outcome);
  if (status != OCU_OK)
    ocu_recording_abandon("a branch in it could not be recorded");
  ocu_command *const guard = ocu_recorder.active ? ocu_recorder.active->commands.last : NULL;
  if (guard && guard->kind == OCU_COMMAND_GUARD)
    guard->line = ocu_recorder.active->first_unchecked;
  return status;
}

void ocu_array_formula(bool is_starting) {
  ocu_schedule_formula(is_starting);
}

ocu_status ocu_array_compute_all(void) {
  return ocu_evaluate_all();
}

ocu_status ocu_array_finish(void) {
  OCU_TRY(ocu_evaluate_all());
  return ocu_device_wait();
}

ocu_status ocu_array_wait(void) {
  OCU_TRY(ocu_array_finish());
  return ocu_domain_report();
}
