#include "run/companions.h"

enum {
  MOST_LOOKED_AT = 16,
  MOST_SOURCES = 16,
  /* Larger kernels run out of registers. */
  MOST_NODES = 96,
  MOST_COST = 256,
};

/* What one graph reads that is large enough to matter. */
typedef struct {
  uint64_t visit;
  int64_t least_count;
  int count;
  const ocu_buffer *buffers[MOST_SOURCES];
} sources;

static bool matters(const ocu_array *node, const sources *s) {
  return node->count >= s->least_count && (node->buffer || ocu_node_computes(node));
}

static void mark(ocu_array *node, sources *s) {
  if (node->visit == s->visit)
    return;
  node->visit = s->visit;
  if (node->buffer && matters(node, s) && s->count < MOST_SOURCES)
    s->buffers[s->count++] = node->buffer;
  for (int k = 0; k < node->input_count; k++)
    mark(node->input[k], s);
}

static bool reaches(ocu_array *node, const sources *s, uint64_t visit) {
  if (node->visit == visit)
    return false;
  bool answer = node->visit == s->visit && matters(node, s);
  node->visit = visit;
  for (int k = 0; node->buffer && k < s->count; k++)
    answer |= node->buffer == s->buffers[k];
  for (int k = 0; k < node->input_count && !answer; k++)
    answer = reaches(node->input[k], s, visit);
  return answer;
}

static bool share_data(ocu_array *a, ocu_array *b) {
  sources s = {.visit = ocu_next_visit(), .least_count = (a->count + 1) / 2};
  mark(a, &s);
  return reaches(b, &s, ocu_next_visit());
}

bool ocu_reductions_go_together(ocu_array *a, ocu_array *b) {
  ocu_array *const x = a->input[0];
  ocu_array *const y = b->input[0];
  const bool have_same_lines =
      a->count == 1 ? b->count == 1 && x->count == y->count
                    : a->lines.dims == b->lines.dims && ocu_shape_equal(&x->shape, &y->shape);
  return have_same_lines && !ocu_is_ordered(a->lines.reducer, x->type) &&
         !ocu_is_ordered(b->lines.reducer, y->type) && share_data(x, y);
}

static void choose_reductions(ocu_compile_job *job) {
  ocu_array *other = ocu_lists[OCU_WAITING_REDUCTIONS].oldest;
  for (; other && job->companion_count < OCU_MAX_COMPANIONS;
       other = other->newer[OCU_WAITING_REDUCTIONS])
    if (other != job->target && ocu_reductions_go_together(job->target, other))
      job->companions[job->companion_count++] = other;
}

/* What they share counts once. */
static bool fit_one_kernel(const ocu_compile_job *job, ocu_array *other) {
  const uint64_t visit = ocu_next_visit();
  ocu_census census = {0};
  ocu_node_measure(job->target, visit, &census);
  for (int k = 0; k < job->companion_count; k++)
    ocu_node_measure(job->companions[k], visit, &census);
  ocu_node_measure(other, visit, &census);
  return census.nodes <= MOST_NODES && census.cost <= MOST_COST;
}

static void consider(ocu_compile_job *job, ocu_array *lead, ocu_array *other) {
  if (job->companion_count == OCU_MAX_COMPANIONS || other == job->target ||
      !ocu_node_computes(other) || !ocu_shape_equal(&other->shape, &lead->shape))
    return;
  for (int k = 0; k < job->companion_count; k++)
    if (job->companions[k] == other)
      return;
  const bool is_small_map = lead == job->target && lead->count <= OCU_SMALL_COUNT;
  if ((is_small_map || share_data(lead, other)) && fit_one_kernel(job, other))
    job->companions[job->companion_count++] = other;
}

static bool takes_values(const ocu_array *reduction) {
  return reduction->count == 1 &&
         !ocu_is_ordered(reduction->lines.reducer, reduction->input[0]->type);
}

void ocu_choose_companions(ocu_compile_job *job, ocu_candidates others) {
  ocu_array *lead = job->target;
  job->companion_count = 0;
  if (lead->kind == OCU_NODE_REDUCE) {
    choose_reductions(job);
    lead = takes_values(lead) ? lead->input[0] : lead;
  }
  const int reductions = job->companion_count;
  for (size_t i = 0; ocu_node_computes(lead) && i < others.count && i < MOST_LOOKED_AT; i++)
    consider(job, lead, others.each[i]);
  job->wanted_count = others.are_certain ? job->companion_count : reductions;
  if (!job->is_recorded || lead != job->target || !ocu_node_computes(lead) || lead->count == 1 ||
      lead->count > OCU_SMALL_COUNT)
    return;
  ocu_array *other = ocu_lists[OCU_HELD_NODES].newest;
  for (int i = 0; other && i < MOST_LOOKED_AT; i++, other = other->older[OCU_HELD_NODES])
    if (other->is_visible)
      consider(job, lead, other);
}

ocu_array *ocu_reduction_to_join(ocu_array *node) {
  ocu_array *total = ocu_lists[OCU_WAITING_REDUCTIONS].oldest;
  for (; total && ocu_node_computes(node); total = total->newer[OCU_WAITING_REDUCTIONS])
    if (takes_values(total) && ocu_node_computes(total->input[0]) &&
        ocu_shape_equal(&total->input[0]->shape, &node->shape) && share_data(total->input[0], node))
      return total;
  return NULL;
}
