#include "ops/assign.h"

#include <string.h>

#include "graph/elementwise.h"
#include "graph/memo.h"
#include "graph/range.h"
#include "ops/access.h"
#include "rewrite/rewrite.h"
#include "run/domain.h"
#include "run/evaluate.h"
#include "run/execute.h"
#include "run/recording.h"
#include "run/schedule.h"

/* Computing a reader this small costs one launch, as a copy would. */
enum { TRIVIAL_BYTES = 64 };

static bool is_alone(const ocu_array *array) {
  return array->holders == 1 && array->readers == 0 && array->buffer &&
         array->buffer->references == 1;
}

/* Whether the pending values that read the array are cheaper to compute than it is to copy. A
   recording's argument is always copied, but a replay can skip that if nothing reads it later. */
static bool has_only_small_readers(const ocu_array *array) {
  const ocu_slot *const slot = ocu_recorded_slot(array->buffer);
  if (array->holders > 1 && !(slot && slot->kind == OCU_SLOT_ARGUMENT))
    return false;
  const size_t bytes = ocu_reader_bytes(array->buffer);
  return bytes <= TRIVIAL_BYTES || bytes <= ocu_array_bytes(array) / 2;
}

bool ocu_array_can_be_donated(ocu_array *array) {
  if (array->holders == 1)
    ocu_node_drop_memo(array); /* whose values may read it */
  return is_alone(array);
}

ocu_status ocu_array_replace_by_copy(ocu_array **array) {
  OCU_HELD(copy);
  OCU_TRY(ocu_array_compute(*array));
  if (!(*array)->buffer)
    return OCU_OK;
  OCU_TRY(ocu_array_new((*array)->type, &(*array)->shape, &copy));
  OCU_TRY(ocu_copy_buffer(copy->buffer, (*array)->buffer));
  return ocu_move(&copy, array);
}

/* How many views of ARRAY give NODE the very elements that it is to replace, and serve nothing
 * else. */
static int64_t own_views(const ocu_array *node, const ocu_array *array, const ocu_reach *written) {
  if (!ocu_shape_equal(&node->shape, written->shape))
    return 0;
  if (ocu_node_is_view_of(node, array))
    return ocu_view_reaches(node, written);
  int64_t count = 0;
  for (int k = 0; node->kind == OCU_NODE_MAP && k < node->input_count; k++)
    if (node->input[k]->holders == 0 && node->input[k]->readers == 1)
      count += own_views(node->input[k], array, written);
  return count;
}

/* Whether every pending value that reads the array keeps clear of what TO writes, or else is the
   value of an update such as x(k) += y. */
static bool can_write_past_readers(const ocu_array *array, ocu_write *to) {
  if (array->holders > 1 || array->buffer->references > 1)
    return false;
  const ocu_reach written = {&to->affine, to->box};
  const ocu_array *const value = to->operands[0];
  const int64_t own = value->kind == OCU_NODE_MAP ? own_views(value, array, &written) : 0;
  const bool can = own + ocu_views_beside(array, &written) == array->readers;
  to->replaces_own_input = can && own > 0;
  return can;
}

void ocu_forget_derived_results(void) {
  ocu_memo_drop_all();
  ocu_forget_all_ranges();
}

void ocu_array_note_change(ocu_array *array, bool is_shared) {
  if (is_shared) /* other arrays may have the same data, or have this one in their memos */
    ocu_forget_derived_results();
  ocu_memo_forget(array);
  if (array->buffer)
    array->buffer->mirror_ticket = 0;
}

/* Only the elements that the store TO reaches will change, unless that is NULL. */
static ocu_status prepare_to_write(ocu_array **array, ocu_write *to) {
  OCU_TRY(ocu_array_compute(*array));
  if (!(*array)->buffer)
    return OCU_OK;
  if ((*array)->holders == 1)
    ocu_node_drop_memo(*array); /* whose values may read it */
  if (!is_alone(*array) && !(to && can_write_past_readers(*array, to))) {
    if (has_only_small_readers(*array))
      OCU_TRY(ocu_evaluate_readers((*array)->buffer, NULL));
    if (!is_alone(*array))
      OCU_TRY(ocu_array_replace_by_copy(array));
  }
  ocu_array_note_change(*array, false);
  return OCU_OK;
}

ocu_status ocu_array_writable_data(ocu_array **array, void **data) {
  OCU_TRY(ocu_record_opaque_work());
  OCU_TRY(prepare_to_write(array, NULL));
  OCU_TRY(ocu_array_data(*array, (const void **)data));
  return ocu_opaque_call_writes((*array)->buffer);
}

/* One pass that reads the old array and writes a new one, where in place would take more. */
static ocu_status assign_by_patch(ocu_array **target, const ocu_shape *as, const ocu_shape *box,
                                  const int64_t *origin, ocu_array *value) {
  OCU_HELD(piece);
  OCU_HELD(rest);
  OCU_HELD(patch);
  OCU_HELD(patched);
  OCU_TRY(ocu_array_broadcast(value, box, &piece));
  OCU_TRY(ocu_array_reshape(*target, as, &rest));
  OCU_TRY(ocu_array_patch(as, piece, origin, rest, NULL, &patch));
  OCU_TRY(ocu_array_submit(&patch));
  OCU_TRY(ocu_array_reshape(patch, &(*target)->shape, &patched));
  OCU_TRY(ocu_array_submit(&patched));
  return ocu_move(&patched, target);
}

/* Whether the value reads the array nowhere but at the elements that it replaces. */
static bool is_own_update(const ocu_array *array, const ocu_write *to) {
  const ocu_array *const value = to->operands[0];
  return value->kind == OCU_NODE_MAP &&
         own_views(value, array, &(ocu_reach){&to->affine, to->box}) ==
             ocu_count_uses(to->operands[0], array);
}

/* Most of an array that others read is first replaced by a patch, which can fuse. If the same part
   is updated again, as on a staggered grid, patches would be computed at each place that reads
   them, so the update is in place from then on. */
static ocu_status choose_patch(ocu_array *array, ocu_write *to, bool is_repeated, bool *patches) {
  *patches = true;
  if (!is_repeated || array->holders > 1 || !is_own_update(array, to))
    return OCU_OK;
  OCU_TRY(ocu_array_compute(array));
  if (array->buffer->references == 1)
    OCU_TRY(ocu_evaluate_readers(array->buffer, to->operands[0]));
  *patches = !can_write_past_readers(array, to);
  return OCU_OK;
}

/* A value whose input has changed is now to be found where it was written. */
static void point_at_written(ocu_array *value, ocu_array *array, const ocu_affine *written) {
  ocu_node_add_reader(array);
  ocu_node_drop_inputs(value);
  value->kind = OCU_NODE_STRIDED;
  value->strided = *written;
  value->input[value->input_count++] = array;
  ocu_node_estimate(value);
  ocu_list_append(OCU_HELD_NODES, value);
}

ocu_status ocu_array_assign_ranges(ocu_array **target, const ocu_shape *as, const ocu_range *ranges,
                                   ocu_array *value) {
  OCU_TRY(ocu_node_check(*target));
  const ocu_affine dense = ocu_dense_affine(as);
  ocu_write to = {.kind = OCU_STEP_STORE, .operands = {value}};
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
  OCU_TRY(ocu_node_check(value));
  to.box = &box;
  const bool is_most = is_box && 2 * count > (*target)->count;
  const ocu_element_span span = {to.affine.offset, count};
  bool patches = false;
  if (is_most && !is_alone(*target))
    OCU_TRY(
        choose_patch(*target, &to, memcmp(&(*target)->updated, &span, sizeof span) == 0, &patches));
  if (patches) {
    OCU_TRY(assign_by_patch(target, as, &box, origin, value));
    (*target)->updated = span;
    return OCU_OK;
  }
  OCU_TRY(prepare_to_write(target, &to));
  to.buffer = (*target)->buffer;
  to.is_whole = count == (*target)->count;
  to.keeps_value = to.replaces_own_input && value->arguments == 0;
  OCU_TRY(ocu_evaluate_write(&to));
  if (to.replaces_own_input && ocu_node_is_pending(value))
    point_at_written(value, *target, &to.affine);
  return OCU_OK;
}

/* CONDITION may be NULL. */
static ocu_status scatter(ocu_step_kind kind, ocu_buffer *into, ocu_array *value,
                          ocu_array *positions, ocu_array *condition) {
  return ocu_evaluate_write(&(ocu_write){.kind = kind,
                                         .box = &positions->shape,
                                         .operands = {value, positions, condition},
                                         .buffer = into});
}

/* Marks the last use of each position. Only the table's entries that are used are ever touched. */
static ocu_status find_last_uses(ocu_array *positions, int64_t length, ocu_array **is_last) {
  enum { TABLE, ORDER, WINNER, COUNT };
  ocu_array *parts[COUNT] = {0};
  const ocu_shape table = ocu_shape_matrix(length, 1);
  ocu_status status = ocu_array_new(OCU_INT64, &table, &parts[TABLE]);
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
  if (status == OCU_OK)
    status = ocu_array_submit(is_last);
  for (int k = 0; k < COUNT; k++)
    ocu_array_release(parts[k]);
  return status;
}

ocu_status ocu_array_last_uses(ocu_array *positions, int64_t length, ocu_array **is_last) {
  OCU_TRY(ocu_node_check(positions));
  if (positions->count <= 1 || ocu_range_of(positions).is_distinct)
    return OCU_OK;
  ocu_array *const owner =
      ocu_node_is_map(positions, OCU_OP_position) ? positions->input[0] : positions;
  ocu_array *const known = ocu_memo_find(owner, OCU_MEMO_LAST_USES);
  if (known)
    return ocu_node_share(known, is_last);
  OCU_TRY(find_last_uses(positions, length, is_last));
  OCU_TRY(ocu_array_compute(*is_last)); /* which frees the table */
  ocu_memo_store(owner, OCU_MEMO_LAST_USES, *is_last);
  return OCU_OK;
}

ocu_status ocu_array_assign_positions(ocu_array **target, ocu_array *positions, ocu_array *is_last,
                                      ocu_array *value) {
  OCU_TRY(ocu_node_check(*target));
  OCU_TRY(ocu_node_check(value));
  if (positions->count == 0)
    return OCU_OK;
  OCU_TRY(prepare_to_write(target, NULL));
  return scatter(OCU_STEP_SCATTER, (*target)->buffer, value, positions, is_last);
}

ocu_status ocu_array_merge_masked(ocu_array *target, ocu_array *mask, ocu_array *value,
                                  ocu_array **merged) {
  ocu_array *node = NULL;
  OCU_HELD(assigned);
  if (target->count == 0)
    return OCU_OK;
  OCU_TRY(ocu_node_new(OCU_NODE_ASSIGNMENT, target->type, &target->shape, &node));
  OCU_TRY(ocu_node_attach(node, 3, (ocu_array *const[]){target, mask, value}, &assigned));
  OCU_TRY(ocu_apply_rules(&assigned));
  return assigned->kind == OCU_NODE_ASSIGNMENT ? OCU_OK : ocu_move(&assigned, merged);
}
