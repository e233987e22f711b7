#include "routines/filters/filter.h"

#include <stdlib.h>

#include "../kernels/templates/filter_job.h"
#include "device/transfer.h"
#include "graph/call.h"
#include "kernel_text.h"
#include "routines/filters/carry.h"
#include "routines/task.h"

enum {
  THREADS = 128, /* as in the kernel */
  WARP = 32,
  TILE = 2048,
  LONG_SAMPLES = 128,
  SHORT_SAMPLES = 16,
  ENOUGH_LINES = 2048,
  LONG_LINE = 4096,
  WANTED_CHUNKS = 16384,
  SHORTEST_CHUNK = 256,
  CHEAP_ORDER = 4, /* up to which repeating a step of the carry costs less than a launch */
};

/* The kernel's Coefficients, in the array's type. */
typedef union {
  _Alignas(16) double wide[4 * (OCU_MAX_FILTER_ORDER + 1)];
  float narrow[4 * (OCU_MAX_FILTER_ORDER + 1)];
} packed_coefficients;

static void pack(const ocu_filter *filter, ocu_type type, packed_coefficients *packed) {
  const int parts = ocu_is_complex(type) ? 2 : 1;
  const int count = filter->order + 1;
  for (int n = 0; n < 2 * count * parts; n++) {
    const ocu_coefficient c = (n / parts < count ? filter->b : filter->a)[n / parts % count];
    const double part = n % parts ? c.im : c.re;
    if (ocu_real_type(type) == OCU_DOUBLE)
      packed->wide[n] = part;
    else
      packed->narrow[n] = (float)part;
  }
}

bool ocu_filter_has_few_lines(const ocu_shape *shape, int dim) {
  const int64_t length = ocu_extent(shape, dim);
  return length >= LONG_LINE && ocu_shape_count(shape) / length < ENOUGH_LINES;
}

static void use_fixed(ocu_task *task, ocu_type type) {
  ocu_task_use(task, OCU_TEXTS(text_of_filter_job, text_of_filter),
               "typedef %s T; typedef %s Wide; constexpr int MOST_ORDER = %d;",
               ocu_type_kernel_name(type),
               ocu_type_kernel_name(ocu_in_precision_of(OCU_DOUBLE, type)), OCU_MAX_FILTER_ORDER);
}

/* ENDS holds what each chunk's own samples leave in the state. This gives the whole states. */
static void *carry_states(ocu_task *task, const ocu_carry *carry, ocu_filter_job job, int order,
                          void *ends, size_t bytes) {
  const size_t matrix_bytes = (size_t)order * (size_t)order * sizeof *carry->transitions;
  void *spare = ocu_task_scratch(task, bytes);
  char *transitions = ocu_task_scratch(task, (size_t)carry->steps * matrix_bytes);
  OCU_TASK_DO(task,
              ocu_upload(transitions, carry->transitions, (size_t)carry->steps * matrix_bytes));
  int64_t count = job.lines * job.chunks * order;
  for (int64_t gap = 1; ocu_task_is_ok(task) && gap < job.chunks;) {
    bool is_two_steps = order <= CHEAP_ORDER && 2 * gap < job.chunks;
    ocu_task_launch(
        task, "filter_carry", ocu_pieces(count, OCU_TASK_THREADS), OCU_TASK_THREADS, 2 * bytes,
        (void *[]){&ends, &spare, &transitions, &count, &job.chunks, &gap, &order, &is_two_steps});
    void *const written = spare;
    spare = ends;
    ends = written;
    transitions += matrix_bytes << is_two_steps;
    gap *= is_two_steps ? 4 : 2;
  }
  return ends;
}

static ocu_filter_job cut_lines(ocu_task *task, const ocu_filter *filter, const ocu_shape *shape,
                                int dim, ocu_carry *carry) {
  const int64_t count = ocu_shape_count(shape);
  const int64_t length = ocu_extent(shape, dim);
  *carry = (ocu_carry){.chunk_length = length};
  if (filter->has_feedback && ocu_filter_has_few_lines(shape, dim)) {
    const int64_t shortest = ocu_pieces(ocu_pieces(count, WANTED_CHUNKS), SHORTEST_CHUNK);
    OCU_TASK_DO(task, ocu_plan_carry(filter, length, shortest * SHORTEST_CHUNK, carry));
  }
  ocu_filter_job job = {1, length, count / length, ocu_pieces(length, carry->chunk_length),
                        carry->chunk_length};
  for (int d = 0; d < dim; d++)
    job.inner *= ocu_extent(shape, d);
  return job;
}

typedef struct {
  ocu_filter filter;
  ocu_type type;
  ocu_shape shape;
  int dim;
} filter_settings;

static void launch(ocu_task *task, const filter_settings *how, const ocu_filter_job *job,
                   bool writes, void **arguments) {
  const int64_t count = ocu_shape_count(&how->shape);
  const uint64_t bytes = (uint64_t)count * ocu_type_bytes(how->type) * (1 + writes);
  const int samples = job->length <= 2L * SHORT_SAMPLES ? SHORT_SAMPLES : LONG_SAMPLES;
  ocu_task_use(task, OCU_TEXTS(text_of_filter_job, text_of_filter),
               "typedef %s T; typedef %s Wide; constexpr int ORDER = %d, CHUNKS = %d, SAMPLES = %d;"
               " constexpr bool HAS_FEEDBACK = %d, READS_ALONG = %d;",
               ocu_type_kernel_name(how->type),
               ocu_type_kernel_name(ocu_in_precision_of(OCU_DOUBLE, how->type)), how->filter.order,
               TILE / samples, samples, how->filter.has_feedback, job->inner < 4);
  const bool is_tuned = ocu_task_has_tuned(task, "filter", 8.0 * (double)count * how->filter.order);
  if (!is_tuned)
    use_fixed(task, how->type);
  ocu_task_launch(task, is_tuned ? "filter" : "filter_any",
                  ocu_pieces(job->lines * job->chunks, is_tuned ? TILE / samples : WARP),
                  is_tuned ? THREADS : WARP, bytes, arguments);
}

static ocu_status run(const ocu_call *given) {
  ocu_call call = *given;
  const filter_settings *const how = call.settings;
  int order = how->filter.order;
  bool has_feedback = how->filter.has_feedback;
  ocu_task task = {0};
  ocu_carry carry;
  ocu_filter_job job = cut_lines(&task, &how->filter, &how->shape, how->dim, &carry);
  packed_coefficients coefficients;
  pack(&how->filter, how->type, &coefficients);
  void *out = NULL;
  void *ends = NULL;
  void *arguments[] = {&call.inputs[0], &out,   &call.inputs[1], &call.outputs[1], &ends, &job,
                       &coefficients,   &order, &has_feedback};
  if (job.chunks > 1) {
    const ocu_type wide = ocu_in_precision_of(OCU_DOUBLE, how->type);
    const size_t bytes = (size_t)(job.lines * job.chunks * order) * ocu_type_bytes(wide);
    ends = ocu_task_scratch(&task, bytes);
    launch(&task, how, &job, false, arguments);
    use_fixed(&task, wide);
    ends = carry_states(&task, &carry, job, order, ends, bytes);
  }
  out = call.outputs[0];
  launch(&task, how, &job, true, arguments);
  free(carry.transitions);
  return ocu_task_end(&task);
}

ocu_status ocu_filter_apply(const ocu_filter *filter, ocu_array *x, int dim, ocu_array *initial,
                            ocu_array **y, ocu_array **final) {
  static const ocu_routine routine = {run};
  const filter_settings how = {*filter, x->type, x->shape, dim};
  const ocu_shape states = ocu_shape_matrix(filter->order, x->count / ocu_extent(&x->shape, dim));
  return ocu_array_call(&(ocu_call_request){&routine,
                                            &how,
                                            sizeof how,
                                            {x, initial},
                                            {{x->type, &x->shape, y}, {x->type, &states, final}}});
}

void ocu_offer_filter_kernels(ocu_task *task, ocu_type type) {
  use_fixed(task, type);
  if (ocu_is_float(type))
    ocu_task_offer(task, "filter_any");
  if (ocu_real_type(type) == OCU_DOUBLE)
    ocu_task_offer(task, "filter_carry");
}
