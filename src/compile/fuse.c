#include "compile/fuse.h"

#include <string.h>

enum {
  CHEAP_TO_REPEAT = 6,          /* at a few places, as in a stencil */
  CHEAP_TO_REPEAT_UNNAMED = 14, /* when no variable will need it stored in any case */
  COSTLY = 48,
  CHEAP_TO_BROADCAST = 12 /* along a whole dimension, or in another kernel */
};

/* Which of a node's elements each index of the box stands for. */
typedef struct {
  ocu_affine linear;
  /* After a reshape only the linear position is known, and this is the node that was reshaped. */
  ocu_array *flattened;
  ocu_coordinate at[OCU_MAX_RANK]; /* up to the node's rank, unless flattened */
} position;

typedef struct {
  ocu_array *node;
  ocu_affine linear;
  int guard;
  int step;
  int previous;      /* of the same node, from 1, or 0 */
  bool repeats_work; /* an earlier kernel computed some of this, and this one stores none of it */
} occurrence;

static struct {
  ocu_plan *plan;
  ocu_affine identity;
  int64_t count;
  const ocu_array *settling;
  ocu_array *obstacle;
  int occurrence_count;
  occurrence occurrences[2 * OCU_MAX_STEPS];
} walk;

static const occurrence nothing = {0};

static const occurrence *stop_at(ocu_array *obstacle) {
  if (!walk.obstacle)
    walk.obstacle = obstacle;
  return &nothing;
}

static bool has_stopped(void) {
  return walk.obstacle || walk.plan->is_full;
}

static bool is_same_affine(const ocu_affine *a, const ocu_affine *b) {
  return memcmp(a, b, sizeof a->offset + (size_t)walk.plan->rank * sizeof *a->stride) == 0;
}

static ocu_coordinate coordinate_of(const ocu_array *node, const position *where, int dim) {
  return ocu_extent(&node->shape, dim) == 1 ? (ocu_coordinate){0} : where->at[dim];
}

static void add_scaled(ocu_affine *affine, ocu_coordinate coordinate, int64_t scale) {
  affine->offset += coordinate.start * scale;
  affine->stride[coordinate.axis] += coordinate.step * scale;
}

/* Completes a position from its coordinates. */
static void locate(const ocu_array *node, position *where) {
  where->flattened = NULL;
  where->linear = (ocu_affine){0};
  int64_t stride = 1;
  for (int dim = 0; dim < node->shape.rank; dim++) {
    add_scaled(&where->linear, coordinate_of(node, where, dim), stride);
    stride *= node->shape.extent[dim];
  }
}

/* A vector's coordinate is its linear position, if that runs along one axis of the box. */
static bool recover_coordinates(const ocu_array *node, position *where) {
  ocu_coordinate along = {.start = where->linear.offset};
  for (int axis = 0; axis < walk.plan->rank; axis++)
    if (where->linear.stride[axis] != 0) {
      if (along.step != 0)
        return false;
      along = (ocu_coordinate){along.start, where->linear.stride[axis], axis};
    }
  for (int dim = 0; dim < node->shape.rank; dim++) {
    if (node->shape.extent[dim] != 1 && node->shape.extent[dim] != node->count)
      return false;
    where->at[dim] = along;
  }
  where->flattened = NULL;
  return true;
}

static bool needs_coordinates(const ocu_array *node) {
  if (node->kind == OCU_NODE_MAP)
    for (int k = 0; k < node->input_count; k++)
      if (node->input[k]->count != 1 && node->input[k]->count != node->count)
        return true;
  return node->kind == OCU_NODE_VIEW || node->kind == OCU_NODE_PATCH ||
         (node->kind == OCU_NODE_STRIDED && !ocu_node_is_reshape(node));
}

static const occurrence *visit(ocu_array *node, position *where, int guard);

/* An input that lies at ORIGIN, or at 0 if that is NULL, and may be broadcast. */
static const occurrence *visit_aligned(const ocu_array *node, const position *where, ocu_array *input,
                                     const int64_t *origin, int guard) {
  position inner;
  if (where->flattened && input->count != 1) {
    inner.linear = where->linear;
    inner.flattened = where->flattened;
  } else {
    for (int dim = 0; dim < input->shape.rank; dim++) {
      inner.at[dim] = where->flattened ? (ocu_coordinate){0} : coordinate_of(node, where, dim);
      inner.at[dim].start -= origin ? origin[dim] : 0;
    }
    locate(input, &inner);
  }
  return visit(input, &inner, guard);
}

static const occurrence *visit_view(const ocu_array *node, const position *where, int guard) {
  position inner;
  for (int dim = 0; dim < node->input[0]->shape.rank; dim++) {
    const ocu_coordinate rule = node->view[dim];
    const ocu_coordinate own = coordinate_of(node, where, rule.axis);
    inner.at[dim] =
        (ocu_coordinate){rule.start + rule.step * own.start, rule.step * own.step, own.axis};
  }
  locate(node->input[0], &inner);
  return visit(node->input[0], &inner, guard);
}

static const occurrence *visit_strided(const ocu_array *node, const position *where, int guard) {
  position inner;
  inner.flattened = node->input[0];
  inner.linear = where->flattened ? where->linear : (ocu_affine){.offset = node->strided.offset};
  for (int dim = 0; !where->flattened && dim < node->shape.rank; dim++)
    add_scaled(&inner.linear, coordinate_of(node, where, dim), node->strided.stride[dim]);
  return visit(node->input[0], &inner, guard);
}

static int add_step(ocu_step step, int guard) {
  step.guard = (int16_t)guard;
  return ocu_plan_add_step(walk.plan, step);
}

static void take(bool *repeats_work, ocu_step *step, int k, const occurrence *input) {
  step->argument[k] = (int16_t)input->step;
  *repeats_work |= input->repeats_work;
}

static int add_patch(const ocu_array *node, const position *where, int guard, bool *repeats_work) {
  int inside = guard;
  for (int dim = 0; dim < node->shape.rank; dim++) {
    const int64_t extent = ocu_extent(&node->input[0]->shape, dim);
    if (extent == node->shape.extent[dim])
      continue;
    ocu_affine affine = {.offset = -node->origin[0][dim]};
    add_scaled(&affine, where->at[dim], 1);
    ocu_step test = ocu_step_of(OCU_STEP_WITHIN, OCU_LOGICAL);
    test.affine = (int16_t)ocu_plan_add_affine(walk.plan, &affine);
    test.word = (int16_t)ocu_plan_add_word(walk.plan, (uint64_t)affine.offset);
    ocu_plan_add_word(walk.plan, (uint64_t)extent);
    inside = add_step(test, inside);
  }
  ocu_step beside = ocu_step_of(OCU_STEP_BESIDE, OCU_LOGICAL);
  beside.argument[0] = (int16_t)inside;
  const int outside = add_step(beside, guard);
  ocu_step select = ocu_step_of(OCU_STEP_SELECT, node->type);
  select.argument[0] = (int16_t)inside;
  take(repeats_work, &select, 1,
       visit_aligned(node, where, node->input[0], node->origin[0], inside));
  take(repeats_work, &select, 2,
       visit_aligned(node, where, node->input[1], node->origin[1], outside));
  return add_step(select, OCU_NONE);
}

static int add_map(const ocu_array *node, const position *where, int guard, bool *repeats_work) {
  ocu_step step = ocu_step_of(OCU_STEP_MAP, node->type);
  ocu_type types[OCU_MAX_ARITY] = {0};
  step.op = (int16_t)node->op;
  for (int k = 0; k < node->input_count; k++) {
    take(repeats_work, &step, k, visit_aligned(node, where, node->input[k], NULL, guard));
    types[k] = node->input[k]->type;
  }
  const bool is_fallible = ocu_may_leave_domain(node->op, node->type, types);
  const int index = add_step(step, is_fallible ? guard : OCU_NONE);
  if (is_fallible) {
    walk.plan->checked[index] = node;
    walk.plan->check_count++;
    walk.plan->is_tainted = true;
  }
  return index;
}

static int add_read(ocu_step step, const ocu_array *source, int64_t offset, int guard) {
  walk.plan->is_tainted |= source->buffer->taint != NULL;
  step.word = (int16_t)ocu_plan_add_pointer(walk.plan, source->buffer->data, offset, source->type);
  const int index = add_step(step, guard);
  walk.plan->sources[index] = source;
  return index;
}

static int add_scalar(const ocu_array *node) {
  uint64_t words[2];
  memcpy(words, &node->value, sizeof words);
  ocu_step step = ocu_step_of(OCU_STEP_SCALAR, node->type);
  step.word = (int16_t)ocu_plan_add_word(walk.plan, words[0]);
  if (node->type == OCU_COMPLEX_DOUBLE)
    ocu_plan_add_word(walk.plan, words[1]);
  return add_step(step, OCU_NONE);
}

static int add_steps(ocu_array *node, const position *where, int guard, bool *repeats_work) {
  ocu_step step = ocu_step_of(OCU_STEP_LOAD, node->type);
  switch (node->kind) {
  case OCU_NODE_DATA:
    step.affine = (int16_t)ocu_plan_add_affine(walk.plan, &where->linear);
    return add_read(step, node, where->linear.offset, guard);
  case OCU_NODE_CONSTANT: return add_scalar(node);
  case OCU_NODE_IOTA:
    step.kind = OCU_STEP_IOTA;
    step.affine = (int16_t)ocu_plan_add_affine(walk.plan, &where->linear);
    step.word = (int16_t)ocu_plan_add_word(walk.plan, (uint64_t)where->linear.offset);
    return add_step(step, OCU_NONE);
  case OCU_NODE_MAP: return add_map(node, where, guard, repeats_work);
  case OCU_NODE_PATCH: return add_patch(node, where, guard, repeats_work);
  case OCU_NODE_VIEW: take(repeats_work, &step, 0, visit_view(node, where, guard)); break;
  case OCU_NODE_STRIDED: take(repeats_work, &step, 0, visit_strided(node, where, guard)); break;
  case OCU_NODE_FIND: return stop_at(node)->step;
  case OCU_NODE_GATHER:
    if (ocu_node_is_pending(node->input[0]))
      return stop_at(node->input[0])->step;
    step.kind = OCU_STEP_FETCH;
    take(repeats_work, &step, 0, visit_aligned(node, where, node->input[1], NULL, guard));
    return add_read(step, node->input[0], 0, guard);
  }
  return step.argument[0];
}

static bool computes(const ocu_array *node) {
  return node->kind == OCU_NODE_MAP || node->kind == OCU_NODE_PATCH ||
         node->kind == OCU_NODE_GATHER;
}

/* A variable's value, unless it is a cheap expansion of much smaller inputs. */
static bool is_worth_storing(const ocu_array *node) {
  return node->holders > 0 && node->is_visible && computes(node) &&
         (node->cost > CHEAP_TO_BROADCAST || 2 * node->read_bytes > (double)ocu_array_bytes(node));
}

/* Beside the kernel's reads, or its arithmetic. */
static bool is_cheap_to_store(const ocu_array *node) {
  return node->is_variable &&
         (node->cost > COSTLY || node->read_bytes >= 4 * (double)ocu_array_bytes(node));
}

static bool is_broadcast(const position *where) {
  for (int axis = 0; axis < walk.plan->rank; axis++)
    if (where->linear.stride[axis] == 0 && walk.plan->extent[axis] != 1)
      return true;
  return false;
}

static const occurrence *visit(ocu_array *node, position *where, int guard) {
  if (has_stopped())
    return &nothing;
  bool is_repeated = false;
  for (int i = node->occurrence; i > 0; i = walk.occurrences[i - 1].previous) {
    const occurrence *earlier = &walk.occurrences[i - 1];
    if (node->kind == OCU_NODE_CONSTANT ||
        (is_same_affine(&earlier->linear, &where->linear) &&
         (earlier->guard == guard || earlier->guard == OCU_NONE)))
      return earlier;
    is_repeated = true;
  }
  const bool is_whole = guard == OCU_NONE && node->count == walk.count &&
                        is_same_affine(&where->linear, &walk.identity);
  if (computes(node) && !is_whole &&
      ((is_repeated &&
        node->cost > (node->holders > 0 ? CHEAP_TO_REPEAT : CHEAP_TO_REPEAT_UNNAMED)) ||
       (is_broadcast(where) && node->cost > CHEAP_TO_BROADCAST) ||
       (node->was_computed && is_worth_storing(node))))
    return stop_at(node);
  if (where->flattened && needs_coordinates(node) && !recover_coordinates(node, where))
    return stop_at(where->flattened);

  bool repeats_work = node->was_computed && computes(node);
  const int step = add_steps(node, where, guard, &repeats_work);
  ocu_plan *plan = walk.plan;
  plan->is_full |= walk.occurrence_count == 2 * OCU_MAX_STEPS;
  if (has_stopped())
    return &nothing;
  /* An argument may never be used again, so it is stored only once that saves repeating work. */
  if (is_whole && node != walk.settling && is_worth_storing(node) &&
      (node->arguments == 0 || repeats_work || is_cheap_to_store(node)) &&
      plan->kept_count < OCU_MAX_KEPT) {
    plan->kept[plan->kept_count++] = (ocu_kept){node, NULL, step};
    repeats_work = false;
  }
  occurrence *made = &walk.occurrences[walk.occurrence_count++];
  made->node = node;
  made->linear = where->linear;
  made->guard = guard;
  made->step = step;
  made->previous = node->occurrence;
  made->repeats_work = repeats_work;
  node->occurrence = walk.occurrence_count;
  return made;
}

ocu_array *ocu_walk(ocu_plan *plan, const ocu_shape *box, int count, ocu_array *const *roots,
                    const ocu_array *settling, int *values) {
  ocu_plan_start(plan, box);
  walk.plan = plan;
  walk.identity = ocu_dense_affine(box);
  walk.count = ocu_shape_count(box);
  walk.settling = settling;
  walk.obstacle = NULL;
  walk.occurrence_count = 0;
  const uint64_t measuring = ocu_next_visit();
  ocu_census census = {0};
  for (int k = 0; k < count; k++) {
    position where;
    for (int dim = 0; dim < roots[k]->shape.rank; dim++)
      where.at[dim] = (ocu_coordinate){0, 1, dim};
    locate(roots[k], &where);
    ocu_node_measure(roots[k], measuring, &census);
    values[k] = visit(roots[k], &where, OCU_NONE)->step;
  }
  return walk.obstacle;
}

void ocu_walk_mark_computed(void) {
  for (int i = 0; i < walk.occurrence_count; i++)
    walk.occurrences[i].node->was_computed = true;
}
