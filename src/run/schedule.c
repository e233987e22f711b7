#include "run/schedule.h"

#include <stdlib.h>

#include "run/evaluate.h"
#include "device/device.h"
#include "core/setting.h"

enum {
  /* Past these a graph is cut at a known place, and past twice these anywhere. */
  SOFT_NODES = 64,
  SOFT_DEPTH = 22,
  CUT_PLACES = 64,
  TRIVIAL_NODES = 6,
  MAX_LISTED = 1024,
  /* The newest values may be one expression's temporaries, which never take memory. */
  TEMPORARIES = 8,
  ORPHAN_SHARE = 8,
};

static struct {
  ocu_array *oldest;
  ocu_array *newest;
  int64_t count;
  size_t bytes;
  size_t constant_bytes;
  uint64_t generation;
} listed;

static bool is_suspended;
static int fusion = -1; /* until the environment is read */

bool ocu_is_fusing(void) {
  if (fusion < 0)
    fusion = !ocu_is_switched_off("OCTAVE_CUDA_FUSION");
  return fusion;
}

void ocu_set_fusing(bool is_on) {
  fusion = is_on;
}

void ocu_pending_remove(ocu_array *node) {
  if (!node->is_listed)
    return;
  node->is_listed = false;
  *(node->older ? &node->older->newer : &listed.oldest) = node->newer;
  *(node->newer ? &node->newer->older : &listed.newest) = node->older;
  listed.count--;
  listed.bytes -= ocu_array_bytes(node);
  listed.constant_bytes -= node->kind == OCU_NODE_CONSTANT ? ocu_array_bytes(node) : 0;
}

static void append(ocu_array *node) {
  node->is_listed = true;
  node->older = listed.newest;
  node->newer = NULL;
  *(listed.newest ? &listed.newest->newer : &listed.oldest) = node;
  listed.newest = node;
  listed.count++;
  listed.bytes += ocu_array_bytes(node);
  listed.constant_bytes += node->kind == OCU_NODE_CONSTANT ? ocu_array_bytes(node) : 0;
}

static void drop_dead(void) {
  if (listed.generation == ocu_device_generation())
    return;
  while (listed.oldest)
    ocu_pending_remove(listed.oldest);
  listed.generation = ocu_device_generation();
}

typedef bool (*node_filter)(ocu_array *node, const void *context);

/* Newest first, since a kernel also stores the older values that it passes through. Evaluation
   edits the list, so this works from a copy. It goes on past a failure, and gives the first. */
static ocu_status evaluate_where(node_filter is_wanted, const void *context) {
  drop_dead();
  if (listed.count == 0)
    return OCU_OK;
  ocu_array **chosen = malloc((size_t)listed.count * sizeof(ocu_array *));
  if (!chosen)
    return ocu_fail_host_memory();
  size_t count = 0;
  for (ocu_array *node = listed.newest; node; node = node->older)
    if (!is_wanted || is_wanted(node, context))
      chosen[count++] = node;
  ocu_status status = OCU_OK;
  for (size_t i = 0; i < count && (status == OCU_OK || status == OCU_OUT_OF_MEMORY); i++) {
    const ocu_status outcome = ocu_evaluate(chosen[i]);
    status = outcome == OCU_OK ? status : outcome;
  }
  free(chosen);
  return status;
}

ocu_status ocu_pending_evaluate_all(void) {
  return evaluate_where(NULL, NULL);
}

static bool keeps_orphans(ocu_array *node, const void *context) {
  (void)context;
  ocu_census census = {0};
  ocu_node_measure(node, ocu_next_visit(), &census);
  return census.orphan_bytes > ocu_array_bytes(node);
}

bool ocu_pending_reclaim(void) {
  static bool is_reclaiming;
  if (is_reclaiming || ocu_is_evaluating())
    return false;
  const size_t before = ocu_pool_live_bytes();
  is_reclaiming = true;
  ocu_facts_give_back();
  evaluate_where(keeps_orphans, NULL);
  is_reclaiming = false;
  return ocu_pool_live_bytes() < before;
}

typedef struct {
  const ocu_buffer *buffer;
  uint64_t visit;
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

size_t ocu_pending_reader_bytes(const ocu_buffer *buffer) {
  const search wanted = {buffer, ocu_next_visit()};
  size_t bytes = 0;
  for (ocu_array *node = listed.newest; node; node = node->older)
    bytes += reads(node, &wanted) ? ocu_array_bytes(node) : 0;
  return bytes;
}

ocu_status ocu_pending_evaluate_readers(const ocu_buffer *buffer) {
  const search wanted = {buffer, ocu_next_visit()};
  return evaluate_where(reads, &wanted);
}

static int64_t views_beside(ocu_array *node, uint64_t visit, const ocu_array *data,
                            const ocu_reach *span) {
  if (node->visit == visit)
    return 0;
  node->visit = visit;
  if ((node->kind == OCU_NODE_STRIDED || node->kind == OCU_NODE_VIEW) && node->input[0] == data) {
    const ocu_affine affine =
        node->kind == OCU_NODE_VIEW ? ocu_affine_of_view(&data->shape, node->view) : node->strided;
    const ocu_reach seen = ocu_reach_of(&affine, &node->shape);
    return seen.last < span->first || seen.first > span->last;
  }
  int64_t count = 0;
  for (int k = 0; k < node->input_count; k++)
    count += views_beside(node->input[k], visit, data, span);
  return count;
}

int64_t ocu_pending_views_beside(const ocu_array *data, const ocu_reach *span) {
  const uint64_t visit = ocu_next_visit();
  int64_t count = 0;
  for (ocu_array *node = listed.newest; node && count < data->readers; node = node->older)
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

static bool needs_cut(ocu_array *node) {
  const size_t orphan_limit = ocu_pool_limit() / ORPHAN_SHARE;
  ocu_node_estimate(node);
  if (node->nodes <= SOFT_NODES && node->depth <= SOFT_DEPTH &&
      node->read_bytes <= (double)orphan_limit)
    return false;
  ocu_census census = {0};
  ocu_node_measure(node, ocu_next_visit(), &census);
  node->nodes = census.nodes;
  if (census.orphan_bytes > orphan_limit && census.orphan_bytes > ocu_array_bytes(node))
    return true;
  return (node->nodes > SOFT_NODES || node->depth > SOFT_DEPTH) &&
         is_place_to_cut(node, node->nodes > 2L * SOFT_NODES || node->depth > 2L * SOFT_DEPTH);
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
  while (listed.count >= MAX_LISTED ||
         (listed.count > TEMPORARIES && !fits(listed.bytes + bytes))) {
    const ocu_status status = ocu_evaluate(listed.oldest);
    if (status == OCU_OUT_OF_MEMORY && fits(bytes))
      break;
    OCU_TRY(status);
  }
  if (node->kind == OCU_NODE_CONSTANT && !fits(listed.constant_bytes + bytes) &&
      !(ocu_pending_reclaim() && fits(listed.constant_bytes + bytes)))
    return ocu_fail_device_memory((double)bytes, listed.constant_bytes);
  return OCU_OK;
}

void ocu_pending_suspend(bool is_starting) {
  is_suspended = is_starting;
}

static bool is_kernel_argument(const ocu_array *node) {
  return node->kind == OCU_NODE_CONSTANT && node->count == 1;
}

void ocu_pending_restore(ocu_array *node) {
  if (ocu_node_is_pending(node) && !is_kernel_argument(node))
    append(node);
}

ocu_status ocu_pending_admit(ocu_array *node) {
  if (is_kernel_argument(node))
    return OCU_OK;
  ocu_hook.reclaim_memory = ocu_pending_reclaim;
  drop_dead();
  if (is_suspended) {
    ocu_node_estimate(node);
    append(node);
    return OCU_OK;
  }
  if (needs_cut(node))
    OCU_TRY(cut_below(node));
  OCU_TRY(keep_promises(node));
  append(node);
  return ocu_is_fusing() ? OCU_OK : ocu_evaluate(node);
}
