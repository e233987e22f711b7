#include "run/companions.h"

enum {
  MOST_LOOKED_AT = 16,
  MOST_SOURCES = 16,
  /* Up to here a launch costs more than a pass, so even unrelated values gain by sharing one. */
  SMALL_COUNT = 1 << 16,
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

void ocu_choose_companions(ocu_compile_job *job, ocu_array *const *others, size_t count) {
  ocu_array *const target = job->target;
  job->companion_count = 0;
  if (target->kind == OCU_NODE_REDUCE)
    return choose_reductions(job);
  int64_t nodes = target->nodes;
  int64_t cost = target->cost;
  for (size_t i = 0; i < count && i < MOST_LOOKED_AT && job->companion_count < OCU_MAX_COMPANIONS;
       i++) {
    ocu_array *const other = others[i];
    if (!ocu_node_computes(target) || !ocu_node_computes(other) ||
        !ocu_shape_equal(&other->shape, &target->shape) || nodes + other->nodes > MOST_NODES ||
        cost + other->cost > MOST_COST ||
        (target->count > SMALL_COUNT && !share_data(target, other)))
      continue;
    job->companions[job->companion_count++] = other;
    nodes += other->nodes;
    cost += other->cost;
  }
}
