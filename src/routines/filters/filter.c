#include "routines/filters/filter.h"

#include <stdlib.h>

#include "../kernels/templates/filter_job.h"
#include "routines/task.h"
#include "device/transfer.h"
#include "routines/filters/carry.h"
#include "kernel_text.h"

enum {
  THREADS = 128, /* as in the kernel */
  TILE = 2048,
  LONG_SAMPLES = 128,
  SHORT_SAMPLES = 16,
  ENOUGH_LINES = 2048,
  LONG_LINE = 4096,
  WANTED_CHUNKS = 16384,
  SHORTEST_CHUNK = 256,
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

/* ENDS holds what each chunk's own samples leave in the state. This gives the whole states. */
static void *carry_states(ocu_task *task, const ocu_carry *carry, ocu_filter_job job, int order,
                          void *ends, size_t bytes) {
  const size_t matrix_bytes = (size_t)order * (size_t)order * sizeof *carry->transitions;
  void *spare = ocu_task_scratch(task, bytes);
  char *transitions = ocu_task_scratch(task, (size_t)carry->steps * matrix_bytes);
  OCU_TASK_DO(task,
              ocu_upload(transitions, carry->transitions, (size_t)carry->steps * matrix_bytes));
  int64_t count = job.lines * job.chunks * order;
  for (int64_t gap = 1; ocu_task_is_ok(task) && gap < job.chunks; gap *= 2) {
    ocu_task_launch(task, "filter_carry", ocu_pieces(count, OCU_TASK_THREADS), OCU_TASK_THREADS,
                    2 * bytes, (void *[]){&ends, &spare, &transitions, &count, &job.chunks, &gap});
    void *const written = spare;
    spare = ends;
    ends = written;
    transitions += matrix_bytes;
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

ocu_status ocu_filter_apply(const ocu_filter *filter, ocu_array *x, int dim, ocu_array *initial,
                            ocu_array **y, ocu_array **final) {
  const ocu_type type = ocu_array_type(x);
  const ocu_type wide = ocu_is_complex(type) ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE;
  const ocu_shape shape = *ocu_array_shape(x);
  ocu_task task = {.header = text_of_filter_job};
  const void *in = ocu_task_input(&task, x);
  const void *first_states = ocu_task_input(&task, initial);
  ocu_carry carry;
  ocu_filter_job job = cut_lines(&task, filter, &shape, dim, &carry);
  const ocu_shape state_shape = ocu_shape_matrix(filter->order, job.lines);
  void *const result = ocu_task_output(&task, type, &shape, y);
  void *last_states = ocu_task_output(&task, type, &state_shape, final);
  packed_coefficients coefficients;
  pack(filter, type, &coefficients);

  const int samples = job.length <= 2L * SHORT_SAMPLES ? SHORT_SAMPLES : LONG_SAMPLES;
  ocu_task_use(&task, text_of_filter,
               "typedef %s T; typedef %s Wide; constexpr int ORDER = %d, CHUNKS = %d, SAMPLES = %d;"
               " constexpr bool HAS_FEEDBACK = %d, READS_ALONG = %d;",
               ocu_type_kernel_name(type), ocu_type_kernel_name(wide), filter->order,
               TILE / samples, samples, filter->has_feedback, job.inner < 4);
  const int64_t blocks = ocu_pieces(job.lines * job.chunks, TILE / samples);
  void *out = NULL;
  void *ends = NULL;
  void *arguments[] = {&in, &out, &first_states, &last_states, &ends, &job, &coefficients};
  if (job.chunks > 1) {
    const size_t bytes = (size_t)(job.lines * job.chunks * filter->order) * ocu_type_bytes(wide);
    ends = ocu_task_scratch(&task, bytes);
    ocu_task_launch(&task, "filter", blocks, THREADS, ocu_array_bytes(x), arguments);
    ends = carry_states(&task, &carry, job, filter->order, ends, bytes);
  }
  out = result;
  ocu_task_launch(&task, "filter", blocks, THREADS, 2 * ocu_array_bytes(x), arguments);
  free(carry.transitions);
  return ocu_task_end(&task);
}
