#include "compile/fuse.h"

#include <string.h>

#include "device/device.h"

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
  const ocu_array *target;
  const ocu_shape *box;
  ocu_affine identity;
  int64_t count;
  bool takes_reductions;
  bool is_recorded;
  int reducer_count;
  int kept_count;
  ocu_prerequisites obstacles;
  bool is_blocked;
  int occurrence_count;
  occurrence occurrences[2 * OCU_MAX_STEPS];
} walk;

static const occurrence nothing = {0};

/* The plan is void from here on, but the walk may find others that can share the obstacle's kernel.
 */
static const occurrence *step_over(ocu_array *obstacle) {
  ocu_add_prerequisite(&walk.obstacles, obstacle);
  return &nothing;
}

static const occurrence *stop_at(ocu_array *obstacle) {
  walk.is_blocked = true;
  return step_over(obstacle);
}

static bool has_stopped(void) {
  return walk.is_blocked || walk.plan->is_full;
}

static bool has_failed(void) {
  return walk.obstacles.count > 0 || ocu_plan_has_outgrown_kernel(walk.plan);
}

/* Strides past the box's rank are never read. */
static size_t affine_bytes(void) {
  return offsetof(ocu_affine, stride) + (size_t)walk.plan->rank * sizeof(int64_t);
}

static bool is_same_affine(const ocu_affine *a, const ocu_affine *b) {
  return memcmp(a, b, affine_bytes()) == 0;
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
  memset(&where->linear, 0, affine_bytes());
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
static const occurrence *visit_aligned(const ocu_array *node, const position *where,
                                       ocu_array *input, const int64_t *origin, int guard) {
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
  if (is_fallible && !walk.plan->is_full)
    walk.plan->check_lines[walk.plan->check_count++] = node->line;
  return index;
}

static int add_read(ocu_step step, const ocu_array *source, int64_t offset, int guard) {
  step.word = (int16_t)ocu_plan_add_pointer(walk.plan, source->buffer->data, offset, source->type);
  const int index = add_step(step, guard);
  walk.plan->sources[index] = source;
  return index;
}

/* Each x(:) is a node of its own, with the same memory. */
static int add_load(const ocu_array *source, const ocu_affine *linear, int guard) {
  const ocu_plan *const plan = walk.plan;
  ocu_step step = ocu_step_of(OCU_STEP_LOAD, source->type);
  step.affine = (int16_t)ocu_plan_add_affine(walk.plan, linear);
  const uint64_t pointer =
      (uintptr_t)source->buffer->data + (uint64_t)linear->offset * ocu_type_bytes(source->type);
  for (int i = 0; source->buffer->references > 1 && i < plan->step_count; i++) {
    const ocu_step *const other = &plan->steps[i];
    if (other->kind == OCU_STEP_LOAD && plan->sources[i]->buffer == source->buffer &&
        other->type == step.type && other->affine == step.affine && other->guard == guard &&
        plan->words[other->word] == pointer)
      return i;
  }
  return add_read(step, source, linear->offset, guard);
}

static int add_lookup(const ocu_array *node, const position *where, int guard, bool *repeats_work) {
  ocu_array *const table = node->input[0];
  const bool searches = node->kind == OCU_NODE_SEARCH;
  if (ocu_node_is_pending(table))
    return stop_at(table)->step;
  ocu_step step = ocu_step_of(searches ? OCU_STEP_SEARCH : OCU_STEP_FETCH, node->type);
  take(repeats_work, &step, 0, visit_aligned(node, where, node->input[1], NULL, guard));
  const int index = add_read(step, table, 0, searches ? OCU_NONE : guard);
  if (searches)
    ocu_plan_add_word(walk.plan, (uint64_t)table->count);
  return index;
}

static int add_scalar(const ocu_array *node) {
  uint64_t words[2];
  memcpy(words, &node->value, sizeof words);
  ocu_step step = ocu_step_of(OCU_STEP_SCALAR, node->type);
  step.word = (int16_t)ocu_plan_add_word(walk.plan, words[0]);
  if (node->type == OCU_COMPLEX_DOUBLE)
    ocu_plan_add_word(walk.plan, words[1]);
  const int index = add_step(step, OCU_NONE);
  if (node->parameter && !walk.plan->is_full)
    walk.plan->parameters[walk.plan->parameter_count++] =
        (ocu_parameter_use){node->parameter, index};
  return index;
}

/* False if the node is there already. */
static bool add_result(ocu_array *node, int step, bool is_needed) {
  ocu_plan *const plan = walk.plan;
  for (int k = 0; k < plan->result_count; k++)
    if (plan->results[k].node == node) {
      plan->results[k].is_needed |= is_needed;
      return false;
    }
  plan->is_full |= plan->result_count == OCU_MAX_RESULTS;
  if (!plan->is_full)
    plan->results[plan->result_count++] = (ocu_plan_result){node, step, is_needed};
  return true;
}

/* NODE is broadcast to the box, or else has as many elements in another shape. */
static int visit_root(ocu_array *node) {
  position where = {.linear = walk.identity, .flattened = node};
  if (node->count != walk.count || ocu_shape_equal(&node->shape, walk.box)) {
    for (int dim = 0; dim < node->shape.rank; dim++)
      where.at[dim] = (ocu_coordinate){0, 1, dim};
    locate(node, &where);
  }
  return visit(node, &where, OCU_NONE)->step;
}

/* The step that already finds the totals of the same elements, or OCU_NONE. */
static int find_reduction(const ocu_array *node, int element) {
  for (int k = 0; k < walk.plan->result_count; k++) {
    const ocu_plan_result *const result = &walk.plan->results[k];
    if (result->node->kind == OCU_NODE_REDUCE &&
        walk.plan->steps[result->step].argument[0] == element &&
        result->node->lines.reducer == node->lines.reducer &&
        result->node->lines.divisor == node->lines.divisor)
      return result->step;
  }
  return OCU_NONE;
}

/* For a reduction or a scan. The words of its results are filled in once they have memory. */
static int add_lines(ocu_array *node, bool is_needed) {
  const bool reduces = node->kind == OCU_NODE_REDUCE;
  const int element = visit_root(node->input[0]);
  int index = reduces && !has_stopped() ? find_reduction(node, element) : OCU_NONE;
  if (index == OCU_NONE && node != walk.target && walk.reducer_count++ == OCU_MAX_REDUCERS)
    stop_at(node);
  if (has_stopped())
    return 0;
  if (index == OCU_NONE) {
    ocu_step step = ocu_step_of(reduces ? OCU_STEP_REDUCE : OCU_STEP_SCAN, node->type);
    step.op = (int16_t)node->lines.reducer;
    step.argument[0] = (int16_t)element;
    if (node->kind == OCU_NODE_SCAN)
      step.affine = (int16_t)ocu_plan_add_affine(walk.plan, &walk.identity);
    step.word = (int16_t)walk.plan->word_count;
    for (int k = 0; k < OCU_RESULT_WORDS; k++)
      ocu_plan_add_word(walk.plan, 0);
    index = add_step(step, OCU_NONE);
  }
  add_result(node, index, is_needed);
  if (node->second)
    add_result(node->second, index, true);
  return index;
}

bool ocu_lines_fit_on_chip(const ocu_array *reduction) {
  enum { SECTOR_BYTES = 32, SHORT_BYTES = 32 << 10, LONG_BYTES = 256 << 10, MOST_COST = 64 };
  const ocu_array *const input = reduction->input[0];
  const uint32_t dims = reduction->lines.dims;
  const uint32_t across = ocu_shape_dims(&input->shape) & ~dims;
  if (dims == 0 || input->cost > MOST_COST || ocu_is_ordered(reduction->lines.reducer, input->type))
    return false;
  const int64_t element_bytes = (int64_t)ocu_type_bytes(input->type);
  const int64_t line_bytes = input->count / reduction->count * element_bytes;
  /* Lines that lie side by side share sectors, so a block takes several. */
  const bool lie_side_by_side = across && __builtin_ctz(across) < __builtin_ctz(dims);
  const int64_t in_sector = lie_side_by_side ? SECTOR_BYTES / element_bytes : 1;
  const int64_t in_block = in_sector < reduction->count ? in_sector : reduction->count;
  return line_bytes * in_block <= SHORT_BYTES ||
         (line_bytes <= LONG_BYTES &&
          reduction->count / in_block >= ocu_device_current()->multiprocessors);
}

/* Whether each index of the box asks for the total of its own line, which the kernel can find. */
static bool joins_lines(const ocu_array *node, const position *where) {
  ocu_plan *const plan = walk.plan;
  const ocu_array *const input = node->input[0];
  if (!walk.takes_reductions || input->count != walk.count ||
      (node->count > 1 && !ocu_shape_equal(&input->shape, walk.box)))
    return false;
  const uint32_t dims = node->count == 1 ? ocu_shape_dims(walk.box) : node->lines.dims;
  ocu_shape lines = *walk.box;
  for (int dim = 0; dim < lines.rank; dim++)
    lines.extent[dim] = dims >> dim & 1 ? 1 : lines.extent[dim];
  const ocu_affine own_line = ocu_dense_affine(&lines);
  if ((plan->skeleton == OCU_SKELETON_REDUCE && plan->line_dims != dims) ||
      !is_same_affine(&where->linear, &own_line) || !ocu_lines_fit_on_chip(node))
    return false;
  plan->skeleton = OCU_SKELETON_REDUCE;
  plan->line_dims = dims;
  return true;
}

static int add_steps(ocu_array *node, const position *where, int guard, bool *repeats_work) {
  ocu_step step = ocu_step_of(OCU_STEP_LOAD, node->type);
  switch (node->kind) {
  case OCU_NODE_DATA: return add_load(node, &where->linear, guard);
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
  case OCU_NODE_REDUCE:
    return joins_lines(node, where) ? add_lines(node, true) : stop_at(node)->step;
  case OCU_NODE_SCAN:
  case OCU_NODE_FIND:
  case OCU_NODE_CALL:
  case OCU_NODE_SECOND:
  case OCU_NODE_ASSIGNMENT: return stop_at(node)->step;
  case OCU_NODE_GATHER:
  case OCU_NODE_SEARCH: return add_lookup(node, where, guard, repeats_work);
  }
  return step.argument[0];
}

/* A variable's value, unless it is a cheap expansion of much smaller inputs. */
static bool is_worth_storing(const ocu_array *node) {
  return node->holders > 0 && node->is_visible && ocu_node_computes(node) &&
         (node->cost > CHEAP_TO_BROADCAST || 2 * node->read_bytes > (double)ocu_array_bytes(node));
}

/* Beside the kernel's reads, or its arithmetic. */
static bool is_cheap_to_store(const ocu_array *node) {
  return node->is_variable &&
         (node->cost > COSTLY || node->read_bytes >= 4 * (double)ocu_array_bytes(node));
}

static bool is_cheaper_than_launch(const ocu_array *node) {
  return walk.is_recorded && walk.count <= OCU_SMALL_COUNT && node->cost <= CHEAP_TO_REPEAT;
}

/* A conversion to a wider type costs less than storing its result. */
static ocu_array *narrowest_form(ocu_array *node) {
  ocu_array *const input = node->input[0];
  return ocu_node_is_map(node, OCU_OP_cast) && ocu_node_computes(input) &&
                 ocu_type_bytes(input->type) < ocu_type_bytes(node->type)
             ? input
             : node;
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
  if (ocu_node_computes(node) && !is_whole &&
      ((is_repeated &&
        node->cost > (node->holders > 0 ? CHEAP_TO_REPEAT : CHEAP_TO_REPEAT_UNNAMED)) ||
       (is_broadcast(where) && node->cost > CHEAP_TO_BROADCAST) ||
       (node->was_computed && is_worth_storing(node) && !is_cheaper_than_launch(node))))
    return step_over(narrowest_form(node));
  if (where->flattened && needs_coordinates(node) && !recover_coordinates(node, where))
    return stop_at(where->flattened);

  bool repeats_work = node->was_computed && ocu_node_computes(node);
  const int step = add_steps(node, where, guard, &repeats_work);
  ocu_plan *plan = walk.plan;
  plan->is_full |= walk.occurrence_count == 2 * OCU_MAX_STEPS;
  if (has_stopped())
    return &nothing;
  /* An argument may never be used again, so it is stored only once that saves repeating work. */
  if (is_whole && is_worth_storing(node) && walk.kept_count < OCU_MAX_KEPT &&
      (node->arguments == 0 || repeats_work || is_cheap_to_store(node))) {
    walk.kept_count += add_result(node, step, false);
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

static bool has_lines(const ocu_array *node) {
  return node->kind == OCU_NODE_REDUCE || node->kind == OCU_NODE_SCAN ||
         node->kind == OCU_NODE_FIND;
}

static void add_output(ocu_array *node, bool is_needed) {
  if (has_lines(node))
    add_lines(node, is_needed);
  else
    add_result(node, visit_root(node), is_needed);
}

static void start(const ocu_compile_job *job, ocu_plan *plan) {
  const ocu_array *const target = job->target;
  walk.box = !target             ? job->write->box
             : has_lines(target) ? &target->input[0]->shape
                                 : &target->shape;
  ocu_plan_start(plan, walk.box);
  walk.plan = plan;
  walk.target = target;
  walk.is_recorded = job->is_recorded;
  walk.identity = ocu_dense_affine(walk.box);
  walk.count = ocu_shape_count(walk.box);
  walk.obstacles.count = 0;
  walk.is_blocked = false;
  walk.occurrence_count = walk.reducer_count = walk.kept_count = 0;
  walk.takes_reductions = target || job->write->kind == OCU_STEP_STORE;
  if (!target || !has_lines(target))
    return;
  walk.reducer_count = 1;
  plan->line_dims = target->lines.dims;
  plan->skeleton = target->kind == OCU_NODE_REDUCE ? OCU_SKELETON_REDUCE
                   : target->kind == OCU_NODE_SCAN ? OCU_SKELETON_SCAN
                                                   : OCU_SKELETON_FIND;
  walk.takes_reductions = target->kind == OCU_NODE_REDUCE &&
                          !ocu_is_ordered(target->lines.reducer, target->input[0]->type);
}

/* Gives the companion that does not fit, or OCU_NONE. LEFT_OUT has a bit for each earlier such. */
static int plan_job(const ocu_compile_job *job, unsigned left_out, ocu_plan *plan, int *values) {
  const uint64_t measuring = ocu_next_visit();
  ocu_census census = {0};
  start(job, plan);
  if (job->target) {
    ocu_node_measure(job->target, measuring, &census);
    add_output(job->target, true);
  }
  for (int k = 0; job->write && k < OCU_MAX_ARITY && job->write->operands[k]; k++) {
    ocu_node_measure(job->write->operands[k], measuring, &census);
    values[k] = visit_root(job->write->operands[k]);
    if (job->write->keeps_value && ocu_node_is_pending(job->write->operands[k]))
      add_result(job->write->operands[k], values[k], true);
  }
  if (has_failed())
    return OCU_NONE;
  for (int k = 0; k < job->companion_count; k++) {
    if (left_out >> k & 1)
      continue;
    ocu_node_measure(job->companions[k], measuring, &census);
    const int before = plan->check_count + walk.reducer_count;
    add_output(job->companions[k], false);
    if (has_failed() || (k >= job->wanted_count && plan->check_count + walk.reducer_count > before))
      return k;
  }
  return OCU_NONE;
}

ocu_prerequisites ocu_fuse(const ocu_compile_job *job, ocu_plan *plan, int *values) {
  unsigned left_out = 0;
  for (int misfit; (misfit = plan_job(job, left_out, plan, values)) != OCU_NONE;)
    left_out |= 1U << misfit;
  return walk.obstacles;
}

void ocu_fuse_mark_computed(void) {
  for (int i = 0; i < walk.occurrence_count; i++)
    walk.occurrences[i].node->was_computed = true;
}
