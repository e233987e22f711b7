#include "ops/assign.h"

#include "run/evaluate.h"
#include "run/schedule.h"
#include "device/transfer.h"

/* Computing a reader this small costs one launch, as a copy would. */
enum { TRIVIAL_BYTES = 64 };

static bool is_alone(const ocu_array *array) {
  return array->holders == 1 && array->readers == 0 && array->buffer &&
         array->buffer->references == 1;
}

/* Whether the pending values that read the array are cheaper to compute than it is to copy. */
static bool has_only_small_readers(const ocu_array *array) {
  if (array->holders > 1 || !array->buffer)
    return false;
  const size_t bytes = ocu_pending_reader_bytes(array->buffer);
  return bytes <= TRIVIAL_BYTES || bytes <= ocu_array_bytes(array) / 2;
}

static void replace(ocu_array **target, ocu_array *with) {
  ocu_array_release(*target);
  *target = with;
}

static ocu_status replace_by_copy(ocu_array **array) {
  ocu_array *copy = NULL;
  OCU_TRY(ocu_array_new((*array)->type, &(*array)->shape, &copy));
  ocu_status status = ocu_taint_add(&copy->buffer->taint, (*array)->buffer->taint);
  if (status == OCU_OK)
    status = ocu_copy_on_device(copy->buffer->data, (*array)->buffer->data, ocu_array_bytes(copy));
  if (status == OCU_OK)
    replace(array, copy);
  else
    ocu_array_release(copy);
  return status;
}

/* Whether every pending value that reads the array is a view that keeps clear of WRITTEN. */
static bool has_only_distant_readers(const ocu_array *array, const ocu_reach *written) {
  return array->holders == 1 && array->buffer->references == 1 &&
         ocu_pending_views_beside(array, written) == array->readers;
}

void ocu_array_note_change(ocu_array *array, bool is_shared) {
  if (is_shared) /* other arrays may have the same data, or hold this one among their facts */
    ocu_facts_forget_all();
  ocu_facts_forget(array);
  if (array->buffer)
    array->buffer->mirror_ticket = 0;
}

/* Only the elements in WRITTEN will change, unless that is NULL. */
static ocu_status prepare_to_write(ocu_array **array, const ocu_reach *written) {
  OCU_TRY(ocu_evaluate(*array));
  if (!(*array)->buffer)
    return OCU_OK;
  if ((*array)->holders == 1)
    ocu_facts_forget(*array); /* what it has learnt may read it */
  if (!is_alone(*array) && !(written && has_only_distant_readers(*array, written))) {
    if (has_only_small_readers(*array))
      OCU_TRY(ocu_pending_evaluate_readers((*array)->buffer));
    if (!is_alone(*array))
      OCU_TRY(replace_by_copy(array));
  }
  ocu_array_note_change(*array, false);
  return OCU_OK;
}

ocu_status ocu_array_writable_data(ocu_array **array, void **data) {
  OCU_TRY(prepare_to_write(array, NULL));
  OCU_TRY(ocu_array_data(*array, (const void **)data));
  return ocu_opaque_call_writes((*array)->buffer);
}

typedef struct {
  void *data;
  ocu_affine affine;
  ocu_step_kind scatter_kind;
} destination;

static void store_in_ranges(const ocu_job *job, ocu_plan *plan, const int *values) {
  const destination *to = job->context;
  ocu_plan_store(plan, values[0], to->data, &to->affine);
}

/* One pass that reads the old array and writes a new one, where in place would take more. */
static ocu_status assign_by_patch(ocu_array **target, const ocu_shape *as, const ocu_shape *box,
                                  const int64_t *origin, ocu_array *value) {
  ocu_array *parts[3] = {0};
  ocu_array *patched = NULL;
  ocu_status status = ocu_array_broadcast(value, box, &parts[0]);
  if (status == OCU_OK)
    status = ocu_array_reshape(*target, as, &parts[1]);
  if (status == OCU_OK)
    status = ocu_array_patch(as, parts[0], origin, parts[1], NULL, &parts[2]);
  if (status == OCU_OK)
    status = ocu_array_reshape(parts[2], &(*target)->shape, &patched);
  for (int k = 0; k < 3; k++)
    ocu_array_release(parts[k]);
  if (status == OCU_OK)
    replace(target, patched);
  return status;
}

ocu_status ocu_array_assign_ranges(ocu_array **target, const ocu_shape *as, const ocu_range *ranges,
                                   ocu_array *value) {
  OCU_TRY(ocu_node_check(*target));
  const ocu_affine dense = ocu_dense_affine(as);
  destination to = {0};
  int64_t origin[OCU_MAX_RANK] = {0};
  int64_t counts[OCU_MAX_RANK] = {0};
  bool is_box = true;
  for (int dim = 0; dim < as->rank; dim++) {
    origin[dim] = ranges[dim].start;
    counts[dim] = ranges[dim].count;
    to.affine.offset += ranges[dim].start * dense.stride[dim];
    to.affine.stride[dim] = counts[dim] == 1 ? 0 : ranges[dim].step * dense.stride[dim];
    is_box &= counts[dim] == 1 || ranges[dim].step == 1;
  }
  ocu_shape box;
  OCU_TRY(ocu_shape_make(as->rank, counts, &box));
  const int64_t count = ocu_shape_count(&box);
  if (count == 0)
    return OCU_OK;
  if (is_box && 2 * count > (*target)->count && !is_alone(*target))
    return assign_by_patch(target, as, &box, origin, value);
  OCU_TRY(ocu_node_check(value));
  const ocu_reach written = ocu_reach_of(&to.affine, &box);
  OCU_TRY(prepare_to_write(target, &written));
  ocu_buffer *const buffer = (*target)->buffer;
  to.data = buffer->data;
  const ocu_job job = {.box = &box,
                       .root_count = 1,
                       .roots = {value},
                       .finish = store_in_ranges,
                       .context = &to,
                       .results = {buffer}};
  if (count < (*target)->count)
    return ocu_run(&job);
  /* Nothing is left of the old value, nor then of its errors. */
  ocu_taint *const old = buffer->taint;
  buffer->taint = NULL;
  const ocu_status status = ocu_run(&job);
  ocu_taint_release(status == OCU_OK ? old : buffer->taint);
  buffer->taint = status == OCU_OK ? buffer->taint : old;
  return status;
}

static void store_at_positions(const ocu_job *job, ocu_plan *plan, const int *values) {
  const destination *to = job->context;
  ocu_step step = ocu_step_of(to->scatter_kind, job->roots[0]->type);
  for (int k = 0; k < job->root_count; k++)
    step.argument[k] = (int16_t)values[k];
  step.word = (int16_t)ocu_plan_add_pointer(plan, to->data, 0, job->roots[0]->type);
  ocu_plan_add_step(plan, step);
}

/* CONDITION may be NULL. */
static ocu_status scatter(ocu_step_kind kind, ocu_buffer *into, ocu_array *value,
                          ocu_array *positions, ocu_array *condition) {
  const destination to = {.data = into->data, .scatter_kind = kind};
  const ocu_job job = {.box = &positions->shape,
                       .root_count = condition ? 3 : 2,
                       .roots = {value, positions, condition},
                       .finish = store_at_positions,
                       .context = &to,
                       .results = {into}};
  return ocu_run(&job);
}

/* Marks the last use of each position. Only the table's entries that are used are ever touched. */
static ocu_status find_last_uses(const ocu_array *target, ocu_array *positions,
                                 ocu_array **is_last) {
  enum { TABLE, ORDER, WINNER, COUNT };
  ocu_array *parts[COUNT] = {0};
  ocu_status status = ocu_array_new(OCU_INT64, &target->shape, &parts[TABLE]);
  if (status == OCU_OK)
    status = ocu_array_iota(&positions->shape, &parts[ORDER]);
  /* The first pass leaves some use's number in each entry, and the second raises it to the last. */
  for (int pass = 0; pass < 2 && status == OCU_OK; pass++)
    status = scatter(pass ? OCU_STEP_SCATTER_MAX : OCU_STEP_SCATTER, parts[TABLE]->buffer,
                     parts[ORDER], positions, NULL);
  if (status == OCU_OK)
    status = ocu_array_gather(parts[TABLE], positions, &parts[WINNER]);
  if (status == OCU_OK)
    status = ocu_array_map(OCU_OP_eq, OCU_LOGICAL, &parts[ORDER], is_last);
  for (int k = 0; k < COUNT; k++)
    ocu_array_release(parts[k]);
  return status;
}

ocu_status ocu_array_assign_positions(ocu_array **target, ocu_array *positions, bool may_repeat,
                                      ocu_array *value) {
  OCU_TRY(ocu_node_check(*target));
  OCU_TRY(ocu_node_check(value));
  if (positions->count == 0)
    return OCU_OK;
  ocu_array *is_last = NULL;
  if (may_repeat && value->count > 1)
    OCU_TRY(find_last_uses(*target, positions, &is_last));
  ocu_status status = prepare_to_write(target, NULL);
  if (status == OCU_OK)
    status = scatter(OCU_STEP_SCATTER, (*target)->buffer, value, positions, is_last);
  ocu_array_release(is_last);
  return status;
}
