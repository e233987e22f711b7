#include "run/schedule.h"

#include <stdlib.h>

#include "compile/fuse.h"
#include "device/device.h"
#include "graph/memo.h"
#include "run/evaluate.h"
#include "run/recording.h"
#include "run/settings.h"

enum {
  /* Past these a graph is cut at a known place, and past twice these anywhere. */
  SOFT_NODES = 64,
  SOFT_DEPTH = 22,
  FORMULA_NODES = 320,
  FORMULA_DEPTH = 128,
  CUT_PLACES = 64,
  TRIVIAL_NODES = 6,
  MAX_LISTED = 1024,
  MAX_PATCHES = 6, /* every element pays for each one's test */
  /* The newest values may be one expression's temporaries, which never take memory. */
  TEMPORARIES = 8,
  ORPHAN_SHARE = 8,
};

static const ocu_node_list *const held = &ocu_lists[OCU_HELD_NODES];

typedef bool (*node_filter)(ocu_array *node, const void *context);

/* Newest first, since a kernel also stores the older values that it passes through. Evaluation
   edits the list, so this works from a copy. It goes on past a failure, and gives the first. */
static ocu_status evaluate_where(node_filter is_wanted, const void *context) {
  if (held->count == 0)
    return OCU_OK;
  ocu_array **chosen = malloc((size_t)held->count * sizeof(ocu_array *));
  if (!chosen)
    return ocu_fail_host_memory();
  size_t count = 0;
  for (ocu_array *node = held->newest; node; node = node->older[OCU_HELD_NODES])
    if (!is_wanted || is_wanted(node, context))
      chosen[count++] = node;
  ocu_status status = OCU_OK;
  for (size_t i = 0; i < count && (status == OCU_OK || status == OCU_OUT_OF_MEMORY); i++) {
    const ocu_status outcome = ocu_evaluate_among(chosen[i], chosen + i + 1, count - i - 1);
    status = outcome == OCU_OK ? status : outcome;
  }
  free(chosen);
  return status;
}

ocu_status (*ocu_make_deferred_nodes)(void);

ocu_status ocu_evaluate_all(void) {
  if (ocu_make_deferred_nodes)
    OCU_TRY(ocu_make_deferred_nodes());
  return evaluate_where(NULL, NULL);
}

static bool keeps_orphans(ocu_array *node, const void *context) {
  (void)context;
  ocu_census census = {0};
  ocu_node_measure(node, ocu_next_visit(), &census);
  return census.orphan_bytes > ocu_array_bytes(node);
}

static bool reclaim_memory(void) {
  static bool is_reclaiming;
  if (is_reclaiming || ocu_is_compiling())
    return false;
  const size_t before = ocu_pool_live_bytes();
  is_reclaiming = true;
  ocu_memo_drop_all();
  evaluate_where(keeps_orphans, NULL);
  is_reclaiming = false;
  return ocu_pool_live_bytes() < before;
}

typedef struct {
  const ocu_buffer *buffer;
  uint64_t visit;
  const ocu_array *spared;
} search;

static bool reads(ocu_array *node, const void *context) {
  const search *wanted = context;
  if (node->visit != wanted->visit) {
    node->visit = wanted->visit;
    node->found = node->buffer == wanted->buffer;
    for (int k = 0; k < node->input_count && !node->found; k++)
      node->found = reads(node->input[k], wanted);
  }
  return node->found;
}

size_t ocu_reader_bytes(const ocu_buffer *buffer) {
  const search wanted = {buffer, ocu_next_visit(), NULL};
  size_t bytes = 0;
  for (ocu_array *node = held->newest; node; node = node->older[OCU_HELD_NODES])
    bytes += reads(node, &wanted) ? ocu_array_bytes(node) : 0;
  return bytes;
}

static bool is_other_reader(ocu_array *node, const void *context) {
  return node != ((const search *)context)->spared && reads(node, context);
}

ocu_status ocu_evaluate_readers(const ocu_buffer *buffer, const ocu_array *spared) {
  const search wanted = {buffer, ocu_next_visit(), spared};
  return evaluate_where(is_other_reader, &wanted);
}

static int64_t count_uses(ocu_array *node, const ocu_array *used, uint64_t visit) {
  if (node == used || node->visit == visit)
    return node == used;
  node->visit = visit;
  int64_t count = 0;
  for (int k = 0; k < node->input_count; k++)
    count += count_uses(node->input[k], used, visit);
  return count;
}

int64_t ocu_count_uses(ocu_array *node, const ocu_array *used) {
  return count_uses(node, used, ocu_next_visit());
}

static int64_t views_beside(ocu_array *node, uint64_t visit, const ocu_array *data,
                            const ocu_reach *span) {
  if (node->visit == visit)
    return 0;
  node->visit = visit;
  if (ocu_node_is_view_of(node, data)) {
    const ocu_affine affine = ocu_affine_of_node(node);
    return ocu_reaches_are_apart((ocu_reach){&affine, &node->shape}, *span, &data->shape);
  }
  int64_t count = 0;
  for (int k = 0; k < node->input_count; k++)
    count += views_beside(node->input[k], visit, data, span);
  return count;
}

int64_t ocu_views_beside(const ocu_array *data, const ocu_reach *span) {
  const uint64_t visit = ocu_next_visit();
  int64_t count = 0;
  for (ocu_array *node = held->newest; node && count < data->readers;
       node = node->older[OCU_HELD_NODES])
    count += views_beside(node, visit, data, span);
  return count;
}

/* Tells one operation of a loop's body from another, by what lies just below it. */
static uint64_t place_of(const ocu_array *node, int levels) {
  uint64_t place = (node->kind * OCU_OP_COUNT + (node->kind == OCU_NODE_MAP ? node->op : 0)) + 1;
  for (int k = 0; levels > 0 && k < node->input_count; k++)
    place = place * 1000003 + place_of(node->input[k], levels - 1);
  return place;
}

/* A cut at a fixed size would drift through a loop's body, and need new kernels each time. */
static bool is_place_to_cut(const ocu_array *node, bool must_cut) {
  static uint64_t places[CUT_PLACES];
  static size_t next;
  const uint64_t place = place_of(node, 2);
  for (size_t i = 0; i < CUT_PLACES; i++)
    if (places[i] == place)
      return true;
  if (must_cut)
    places[next++ % CUT_PLACES] = place;
  return must_cut;
}

static int formulas;

void ocu_schedule_formula(bool is_starting) {
  formulas += is_starting ? 1 : -1;
}

/* A replay has no use for an early start, so a recording's kernels are longer. */
static bool is_too_large(const ocu_array *node, int times) {
  times += ocu_recorder.active != NULL;
  return node->nodes > (int64_t)times * SOFT_NODES || node->depth > (int64_t)times * SOFT_DEPTH;
}

static bool needs_cut(ocu_array *node) {
  const size_t orphan_limit = ocu_pool_limit() / ORPHAN_SHARE;
  ocu_node_estimate(node);
  /* The bounds are free, where a census walks the graph. */
  if (node->read_bytes <= (double)orphan_limit &&
      (!is_too_large(node, 1) || (!is_too_large(node, 2) && !is_place_to_cut(node, false))))
    return false;
  ocu_census census = {0};
  ocu_node_measure(node, ocu_next_visit(), &census);
  node->nodes = census.nodes;
  if (census.orphan_bytes > orphan_limit && census.orphan_bytes > ocu_array_bytes(node))
    return true;
  if (formulas > 0)
    return node->nodes > FORMULA_NODES || node->depth > FORMULA_DEPTH;
  return is_too_large(node, 1) && is_place_to_cut(node, is_too_large(node, 2));
}

static bool is_cut_with(ocu_array *node, const void *context) {
  const ocu_array *cut = context;
  for (int k = 0; k < cut->input_count; k++)
    if (cut->input[k] == node && node->input_count > 0)
      return true;
  return node->nodes > TRIVIAL_NODES;
}

/* A cut computes every sizeable pending value, so each stretch of a loop starts from one state. */
static ocu_status cut_below(ocu_array *node) {
  OCU_TRY(evaluate_where(is_cut_with, node));
  for (int k = 0; k < node->input_count; k++)
    if (node->input[k]->input_count > 0)
      OCU_TRY(ocu_evaluate(node->input[k]));
  ocu_node_estimate(node);
  return OCU_OK;
}

static bool fits(size_t promised) {
  return ocu_pool_live_bytes() + promised <= ocu_pool_limit();
}

/* So that running out of memory shows near its cause, not at some later read. */
static ocu_status keep_promises(const ocu_array *node) {
  const size_t bytes = ocu_array_bytes(node);
  while (held->count >= MAX_LISTED || (held->count > TEMPORARIES && !fits(held->bytes + bytes))) {
    const ocu_status status = ocu_evaluate(held->oldest);
    if (status == OCU_OUT_OF_MEMORY && fits(bytes))
      break;
    OCU_TRY(status);
  }
  if (node->kind == OCU_NODE_CONSTANT && !fits(held->constant_bytes + bytes) &&
      !(reclaim_memory() && fits(held->constant_bytes + bytes)))
    return ocu_fail_device_memory((double)bytes, held->constant_bytes);
  return OCU_OK;
}

static ocu_status limit_patches(ocu_array *node) {
  ocu_array *const *const parts = node->input;
  if (node->kind != OCU_NODE_PATCH || parts[0]->patches + parts[1]->patches < MAX_PATCHES)
    return OCU_OK;
  return ocu_evaluate(parts[parts[1]->patches > parts[0]->patches]);
}

/* A reduction waits until the next kernel, in case others of the same data come first. If NODE
   broadcasts it back over its lines, as a normalisation does, it can wait to join NODE's kernel. */
static void leave_to_kernel_of(const ocu_array *node, const ocu_array *below, int levels) {
  for (int k = 0; k < below->input_count; k++) {
    ocu_array *const input = below->input[k];
    if (input->is_listed[OCU_WAITING_REDUCTIONS] && input->input[0]->count == node->count &&
        ocu_lines_fit_on_chip(input))
      ocu_list_remove(OCU_WAITING_REDUCTIONS, input);
    else if (levels > 0 && input->kind < OCU_NODE_REDUCE &&
             (input->count < node->count || !ocu_node_computes(input)))
      leave_to_kernel_of(node, input, levels - 1);
  }
}

/* Once it is used, a reduction goes on waiting only if a kernel could take it in, or if a second
   pass over its data would cost far more than the delay, which in a replay is none. */
static bool gains_by_waiting(const ocu_array *node) {
  enum { LARGE_BYTES = 16 << 20, CHEAP = 12 };
  if (node->kind == OCU_NODE_CALL)
    return node->call.waits;
  if (node->kind != OCU_NODE_REDUCE)
    return node->kind < OCU_NODE_REDUCE || node->kind == OCU_NODE_FIND;
  return (ocu_recorder.active && node->count == 1) || ocu_lines_fit_on_chip(node) ||
         (ocu_array_bytes(node->input[0]) >= LARGE_BYTES && node->input[0]->cost <= CHEAP);
}

static ocu_status start_inputs(ocu_array *node) {
  enum { LEVELS = 4 };
  for (int k = 0; k < node->input_count; k++)
    if (!gains_by_waiting(node->input[k]) &&
        (node->kind != OCU_NODE_PATCH || node->input[k]->kind != OCU_NODE_REDUCE))
      OCU_TRY(ocu_evaluate(node->input[k]));
  if (ocu_lists[OCU_WAITING_REDUCTIONS].count > 0 && node->kind < OCU_NODE_REDUCE)
    leave_to_kernel_of(node, node, LEVELS);
  return OCU_OK;
}

ocu_status ocu_schedule(ocu_array *node) {
  const bool is_kernel_argument = node->kind == OCU_NODE_CONSTANT && node->count == 1;
  if (is_kernel_argument || !ocu_node_is_pending(node) || node->is_listed[OCU_HELD_NODES] ||
      !ocu_array_exists(node))
    return OCU_OK;
  ocu_hook.reclaim_memory = reclaim_memory;
  /* No later node can join these, so the device may as well work while Octave goes on. */
  if ((node->kind == OCU_NODE_CALL && !node->call.waits) || node->kind == OCU_NODE_SCAN ||
      !ocu_is_fusing())
    return ocu_evaluate(node);
  if (node->kind == OCU_NODE_REDUCE && !node->is_listed[OCU_WAITING_REDUCTIONS])
    OCU_TRY(ocu_start_reductions(
        ocu_lists[OCU_WAITING_REDUCTIONS].count <= OCU_MAX_COMPANIONS ? node : NULL));
  OCU_TRY(start_inputs(node));
  OCU_TRY(limit_patches(node));
  if (needs_cut(node))
    OCU_TRY(cut_below(node));
  OCU_TRY(keep_promises(node));
  if (!ocu_node_is_pending(node))
    return OCU_OK;
  ocu_list_append(OCU_HELD_NODES, node);
  if (node->kind == OCU_NODE_REDUCE && !node->is_listed[OCU_WAITING_REDUCTIONS])
    ocu_list_append(OCU_WAITING_REDUCTIONS, node);
  return OCU_OK;
}
