/* The real part of the inverse transform of any Z is the inverse of (Z(k) + conj (Z(-k))) / 2,
   which half a spectrum describes. Elementwise work on the way to Z is done on that half and on its
   mirror image, and a real array's transform on the way is made only by half. */
#include "graph/elementwise.h"
#include "graph/view.h"
#include "rewrite/rules.h"
#include "routines/transform.h"

enum { MOST_NODES = 48, MOST_DEPTH = 8 };

typedef struct {
  const ocu_array *node;
  ocu_array *half;   /* at k, up to the middle of the first transformed dimension */
  ocu_array *mirror; /* at -k */
} halves;

typedef struct {
  uint32_t dims;
  int count;
  halves known[MOST_NODES + MOST_DEPTH * OCU_MAX_ARITY];
} splitter;

static void drop_halves(splitter *s) {
  for (int k = 0; k < s->count; k++) {
    ocu_array_release(s->known[k].half);
    ocu_array_release(s->known[k].mirror);
  }
}

static const ocu_transform *waiting_transform(const ocu_array *node) {
  return node->kind == OCU_NODE_CALL && node->call.routine == &ocu_transform_routine &&
                 node->call.waits && node->holders == 0
             ? &((const ocu_transform_settings *)node->call.settings)->how
             : NULL;
}

static uint32_t transformed_dims(const ocu_array *node, const ocu_transform *how) {
  uint32_t later = ocu_shape_dims(&node->shape);
  for (int k = 0; k < how->rank; k++)
    later &= later - 1;
  return ocu_shape_dims(&node->shape) & ~later;
}

/* Replaces *X by OP of it and of those that follow, as far as they are not NULL. */
static ocu_status update(ocu_array **x, ocu_op op, ocu_type type, ocu_array *b, ocu_array *c) {
  OCU_HELD(result);
  OCU_TRY(ocu_array_map(op, type, (ocu_array *const[]){*x, b, c}, &result));
  return ocu_move(&result, x);
}

static ocu_status whole_number(int64_t value, ocu_array **result) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  return ocu_array_constant(OCU_INT64, &scalar, &value, result);
}

/* Adds the coordinate along DIM, or its negative modulo LENGTH, times STRIDE. */
static ocu_status add_coordinate(ocu_array **positions, const ocu_shape *box, int dim,
                                 int64_t length, bool is_mirrored, int64_t stride) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  const ocu_shape line = ocu_shape_with(&scalar, dim, box->extent[dim]);
  OCU_HELD(k);
  OCU_HELD(step);
  OCU_TRY(ocu_array_iota(&line, &k));
  if (is_mirrored) {
    OCU_HELD(is_past_first);
    OCU_HELD(period);
    OCU_TRY(ocu_array_cast(k, OCU_LOGICAL, &is_past_first));
    OCU_TRY(update(&is_past_first, OCU_OP_cast, OCU_INT64, NULL, NULL));
    OCU_TRY(whole_number(length * stride, &period));
    OCU_TRY(update(positions, OCU_OP_advance, OCU_INT64, is_past_first, period));
  }
  OCU_TRY(whole_number(is_mirrored ? -stride : stride, &step));
  return update(positions, OCU_OP_advance, OCU_INT64, k, step);
}

static ocu_status split_data(ocu_array *node, uint32_t dims, halves *made) {
  const int first = __builtin_ctz(dims);
  ocu_range ranges[OCU_MAX_RANK];
  for (int dim = 0; dim < node->shape.rank; dim++) {
    const int64_t extent = node->shape.extent[dim];
    ranges[dim] = (ocu_range){0, 1, dim == first ? extent / 2 + 1 : extent};
  }
  OCU_TRY(ocu_array_slice(node, node->shape.rank, ranges, &made->half));
  OCU_HELD(positions);
  OCU_TRY(whole_number(0, &positions));
  int64_t stride = 1;
  for (int dim = 0; dim < node->shape.rank; stride *= node->shape.extent[dim++])
    if (node->shape.extent[dim] > 1)
      OCU_TRY(add_coordinate(&positions, &made->half->shape, dim, node->shape.extent[dim],
                             dims >> dim & 1, stride));
  return ocu_array_gather(node, positions, &made->mirror);
}

static ocu_status split_spectrum(const ocu_array *node, ocu_transform how, halves *made) {
  how.spectrum = OCU_TO_HALF_SPECTRUM;
  OCU_TRY(ocu_array_transform(node->input[0], &how, false, &made->half));
  return ocu_array_map(OCU_OP_conj, node->type, &made->half, &made->mirror);
}

static ocu_status split(ocu_array *node, splitter *s, int depth, const halves **result);

static ocu_status split_map(const ocu_array *node, splitter *s, int depth, halves *made) {
  ocu_array *inputs[2][OCU_MAX_ARITY] = {0};
  for (int k = 0; k < node->input_count; k++) {
    const halves *input = NULL;
    OCU_TRY(split(node->input[k], s, depth + 1, &input));
    inputs[0][k] = input->half;
    inputs[1][k] = input->mirror;
  }
  OCU_TRY(ocu_array_map(node->op, node->type, inputs[0], &made->half));
  OCU_TRY(ocu_array_map(node->op, node->type, inputs[1], &made->mirror));
  made->half->line = made->mirror->line = node->line;
  return OCU_OK;
}

/* A variable is computed whole, since it may be wanted again. */
static ocu_status split(ocu_array *node, splitter *s, int depth, const halves **result) {
  for (*result = s->known; *result < s->known + s->count; ++*result)
    if ((*result)->node == node)
      return OCU_OK;
  halves *const made = &s->known[s->count++];
  *made = (halves){.node = node};
  const ocu_transform *const own = waiting_transform(node);
  if (!(ocu_shape_dims(&node->shape) & s->dims)) {
    OCU_TRY(ocu_node_share(node, &made->half));
    return ocu_node_share(node, &made->mirror);
  }
  if (own && !ocu_is_complex(own->type) && transformed_dims(node, own) == s->dims)
    return split_spectrum(node, *own, made);
  if (node->kind == OCU_NODE_MAP && node->holders == 0 && depth < MOST_DEPTH &&
      s->count < MOST_NODES)
    return split_map(node, s, depth, made);
  return split_data(node, s->dims, made);
}

ocu_status ocu_rule_real_of_inverse(ocu_array *node, ocu_array **replacement) {
  if (node->op != OCU_OP_real)
    return OCU_OK;
  const ocu_array *const scaled = node->input[0];
  if (!ocu_node_is_map(scaled, OCU_OP_times) || scaled->is_variable ||
      !ocu_node_is_scalar_constant(scaled->input[1], OCU_DOUBLE))
    return OCU_OK;
  const ocu_array *call = scaled->input[0];
  if (ocu_node_is_map(call, OCU_OP_conj) && call->holders == 0)
    call = call->input[0]; /* that is how a real array's inverse is made */
  if (!waiting_transform(call) || call->type != scaled->type)
    return OCU_OK;
  ocu_transform how = *waiting_transform(call);
  __attribute__((cleanup(drop_halves))) splitter s = {.dims = transformed_dims(call, &how)};
  const halves *z = NULL;
  OCU_HELD(sum);
  OCU_HELD(factor);
  OCU_TRY(split(call->input[0], &s, 0, &z));
  OCU_TRY(ocu_array_number(ocu_node_known_number(scaled->input[1]) / 2, &factor));
  OCU_TRY(ocu_array_map(OCU_OP_conj, z->mirror->type, &z->mirror, &sum));
  OCU_TRY(update(&sum, OCU_OP_plus, sum->type, z->half, NULL));
  OCU_TRY(update(&sum, OCU_OP_times, sum->type, factor, NULL));
  OCU_HELD(spectrum);
  OCU_TRY(ocu_array_cast(sum, how.type = call->type, &spectrum));
  how.spectrum = OCU_FROM_HALF_SPECTRUM;
  return ocu_array_transform(spectrum, &how, true, replacement);
}
