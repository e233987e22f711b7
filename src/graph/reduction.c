#include "graph/reduction.h"

#include <math.h>

#include "run/evaluate.h"
#include "rewrite/masks.h"
#include "run/scalar.h"

static ocu_type result_type(ocu_reducer reducer, ocu_type type) {
  switch (reducer) {
  case OCU_REDUCE_Imaginary:
  case OCU_REDUCE_Any:
  case OCU_REDUCE_All: return OCU_LOGICAL;
  case OCU_REDUCE_Count: return OCU_DOUBLE;
  case OCU_REDUCE_Peak:
  case OCU_REDUCE_Norm: return ocu_real_type(type);
  default: return type;
  }
}

static void feed_elements(const ocu_job *job, ocu_plan *plan, const int *values) {
  ocu_step step = ocu_step_of(OCU_STEP_ELEMENT, job->roots[0]->type);
  step.argument[0] = (int16_t)values[0];
  if (job->lines->skeleton == OCU_SKELETON_SCAN) {
    const ocu_affine dense = ocu_dense_affine(job->box);
    step.affine = (int16_t)ocu_plan_add_affine(plan, &dense);
  }
  ocu_plan_add_step(plan, step);
}

/* The dimensions of SOURCE that a reshape to SHAPE folds into DIM, or 0 if it cuts across them. */
static uint32_t dims_folded_into(const ocu_shape *shape, int dim, const ocu_shape *source) {
  int64_t before = 1;
  for (int k = 0; k < dim; k++)
    before *= ocu_extent(shape, k);
  const int64_t through = before * ocu_extent(shape, dim);
  int64_t count = 1;
  int k = 0;
  while (count < before)
    count *= source->extent[k++];
  uint32_t dims = 0;
  const bool starts_between = count == before;
  for (; count < through; count *= source->extent[k++])
    dims |= 1U << k;
  return starts_between && count == through ? dims : 0;
}

/* A reduction looks through a reshape whose lines are whole dimensions of its input. */
static ocu_array *unfold(ocu_array *array, ocu_lines *lines) {
  ocu_array *const source = ocu_node_without_reshapes(array);
  if (lines->dims == UINT32_MAX || source == array)
    return source;
  const uint32_t dims =
      lines->skeleton == OCU_SKELETON_REDUCE && ocu_node_is_pending(source)
          ? dims_folded_into(&array->shape, __builtin_ctz(lines->dims), &source->shape)
          : 0;
  lines->dims = dims ? dims : lines->dims;
  return dims ? source : array;
}

static ocu_status run_lines(ocu_array *array, ocu_lines lines, ocu_array *values,
                            ocu_array *indices) {
  lines.values = values->buffer->data;
  lines.indices = indices ? indices->buffer->data : NULL;
  lines.element_bytes = ocu_type_bytes(values->type);
  lines.result_bytes = ocu_array_bytes(values) + (indices ? ocu_array_bytes(indices) : 0);
  if (lines.skeleton == OCU_SKELETON_REDUCE && values->count == 1)
    OCU_TRY(ocu_scalar_mirror(values->buffer, &lines.mirror));
  /* Saturation makes the order matter, except to a sum that can only rise. */
  const bool is_signed = array->type >= OCU_INT8 && array->type <= OCU_INT64;
  lines.is_ordered =
      is_signed && (lines.reducer == OCU_REDUCE_Sum || lines.reducer == OCU_REDUCE_Product);
  ocu_array *const root = unfold(array, &lines);
  const ocu_job job = {.box = &root->shape,
                       .root_count = 1,
                       .roots = {root},
                       .finish = feed_elements,
                       .lines = &lines,
                       .results = {values->buffer, indices ? indices->buffer : NULL}};
  root->readers++; /* computing a part may settle ARRAY, which would let go of ROOT */
  const ocu_status status = ocu_run(&job);
  ocu_array_retain(root)->readers--;
  ocu_array_release(root);
  return status;
}

static ocu_status accumulate(ocu_array *array, ocu_skeleton skeleton, const ocu_reduction *how,
                             const ocu_shape *shape, ocu_array **values, ocu_array **indices) {
  const bool is_everything =
      how->dim == OCU_ALL_DIMS || ocu_extent(&array->shape, how->dim) == array->count;
  const ocu_lines lines = {.skeleton = skeleton,
                           .reducer = how->reducer,
                           .dims = is_everything ? UINT32_MAX : 1U << how->dim,
                           .divisor = how->divisor};
  ocu_array *made[2] = {0};
  ocu_status status = ocu_array_new(result_type(how->reducer, array->type), shape, &made[0]);
  if (status == OCU_OK && indices)
    status = ocu_array_new(OCU_DOUBLE, shape, &made[1]);
  if (status == OCU_OK && made[0]->count > 0)
    status = run_lines(array, lines, made[0], made[1]);
  if (status != OCU_OK) {
    ocu_array_release(made[0]);
    ocu_array_release(made[1]);
    return status;
  }
  *values = made[0];
  if (made[1])
    ocu_array_bound_subscripts(made[1],
                               is_everything ? array->count : ocu_extent(&array->shape, how->dim));
  if (indices)
    *indices = made[1];
  return OCU_OK;
}

static ocu_status identity(const ocu_reduction *how, ocu_type type, const ocu_shape *shape,
                           ocu_array **result) {
  const double value = how->reducer == OCU_REDUCE_Product || how->reducer == OCU_REDUCE_All ? 1
                       : how->reducer == OCU_REDUCE_Mean || how->reducer == OCU_REDUCE_Variance
                           ? NAN
                           : 0;
  ocu_array *constant = NULL;
  OCU_TRY(ocu_array_constant(OCU_DOUBLE, shape, &value, &constant));
  const ocu_status status = ocu_array_cast(constant, result_type(how->reducer, type), result);
  ocu_array_release(constant);
  return status;
}

/* Whether some value makes no difference to the reducer. */
static bool has_neutral(ocu_reducer reducer, ocu_type type, double *neutral) {
  const bool is_extreme = reducer == OCU_REDUCE_Smallest || reducer == OCU_REDUCE_Largest;
  *neutral = is_extreme ? NAN : reducer == OCU_REDUCE_All ? 1.0 : 0.0;
  return is_extreme ? ocu_is_float(type) && !ocu_is_complex(type)
                    : reducer != OCU_REDUCE_Product && reducer != OCU_REDUCE_Variance;
}

ocu_status ocu_array_reduce(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                            ocu_array **indices) {
  OCU_TRY(ocu_node_check(array));
  const ocu_shape shape = how->dim == OCU_ALL_DIMS ? ocu_shape_matrix(1, 1)
                                                   : ocu_shape_with(&array->shape, how->dim, 1);
  OCU_HELD(unpicked);
  ocu_reduction whole = *how;
  double neutral = 0;
  if (!indices && has_neutral(how->reducer, array->type, &neutral))
    OCU_TRY(ocu_array_unpick(array, how->dim, neutral, &unpicked));
  whole.dim = ocu_shape_count(&shape) == 1 ? OCU_ALL_DIMS : how->dim;
  if (unpicked)
    return accumulate(unpicked, OCU_SKELETON_REDUCE, &whole, &shape, values, NULL);
  if (array->count > 0 || ocu_shape_count(&shape) == 0)
    return accumulate(array, OCU_SKELETON_REDUCE, how, &shape, values, indices);
  if (indices)
    return ocu_fail(OCU_INVALID_INPUT, "a line of no elements has no extreme");
  return identity(how, array->type, &shape, values);
}

ocu_status ocu_array_scan(ocu_array *array, const ocu_reduction *how, ocu_array **values,
                          ocu_array **indices) {
  enum { LONG_LINE = 1 << 16, COSTLY = 32 };
  OCU_TRY(ocu_node_check(array));
  /* One long line is read twice. */
  if (array->count >= LONG_LINE && ocu_extent(&array->shape, how->dim) == array->count &&
      (array->kind == OCU_NODE_GATHER || array->cost > COSTLY))
    OCU_TRY(ocu_evaluate(array));
  return accumulate(array, OCU_SKELETON_SCAN, how, &array->shape, values, indices);
}

static ocu_status reduce_to_host(ocu_array *array, ocu_reducer reducer, void *host) {
  const ocu_reduction how = {reducer, OCU_ALL_DIMS, 1};
  ocu_array *total = NULL;
  OCU_TRY(ocu_array_reduce(array, &how, &total, NULL));
  const ocu_status status = ocu_array_download(total, host);
  ocu_array_release(total);
  return status;
}

ocu_status ocu_list_nonzeros(ocu_array *array, ocu_array *positions) {
  const ocu_lines lines = {
      .skeleton = OCU_SKELETON_FIND, .reducer = OCU_REDUCE_Count, .dims = UINT32_MAX};
  return run_lines(array, lines, positions, NULL);
}

void ocu_array_bound_subscripts(ocu_array *array, int64_t bound) {
  ocu_facts_of(array)->subscript_bound = bound;
}

ocu_status ocu_array_largest_subscript(ocu_array *array, int64_t enough, int64_t *largest) {
  OCU_TRY(ocu_node_check(array));
  ocu_facts *const facts = ocu_facts_of(array);
  *largest = facts->largest_subscript == 0 && facts->subscript_bound <= enough
                 ? facts->subscript_bound
                 : facts->largest_subscript;
  if (*largest != 0 || array->count == 0)
    return OCU_OK;
  ocu_array *subscripts = NULL;
  OCU_TRY(ocu_array_map(OCU_OP_subscript, OCU_INT64, &array, &subscripts));
  const ocu_status status = reduce_to_host(subscripts, OCU_REDUCE_Largest, largest);
  ocu_array_release(subscripts);
  if (status == OCU_OK)
    facts->largest_subscript = facts->subscript_bound = *largest;
  return status;
}
