#include "routines/filters/convolve.h"

#include "../kernels/templates/convolution_job.h"
#include "graph/call.h"
#include "kernel_text.h"
#include "routines/task.h"

_Static_assert((int)OCU_CONVOLUTION_RANK == (int)OCU_MAX_RANK, "the kernel takes every rank");

typedef struct {
  int rows;
  int columns;
  int run;
  int most_taps; /* of a piece, either way */
} tiling;

static tiling choose_tiling(const ocu_convolution_job *job, ocu_type type) {
  /* An odd run keeps a warp's reads in different banks. */
  if (job->taps[1] == 1 && job->result[1] < 16)
    return (tiling){128 * 7, 1, 7, 32};
  const int run = type == OCU_COMPLEX_DOUBLE ? 4 : 8;
  return (tiling){32, 8 * run, run, 16};
}

static int piece_size(int64_t taps, int most) {
  return (int)ocu_pieces(taps, ocu_pieces(taps, most));
}

static bool passes_through(const ocu_convolution_job *job, int dim) {
  return job->taps[dim] == 1 && job->result[dim] == job->image[dim] && job->origin[dim] == 0;
}

/* Dimension DIM takes in the next, which has no taps or else follows one of length 1. */
static void join_next(ocu_convolution_job *job, int dim) {
  long long *const lists[] = {job->image, job->taps, job->result, job->origin};
  for (size_t k = 0; k < sizeof lists / sizeof *lists; k++) {
    long long *const list = lists[k];
    const bool is_origin = list == job->origin;
    list[dim] = is_origin ? list[dim + 1] : list[dim] * list[dim + 1];
    for (int later = dim + 1; later < OCU_MAX_RANK; later++)
      list[later] = later + 1 < OCU_MAX_RANK ? list[later + 1] : !is_origin;
  }
  job->rank -= job->rank > 2;
}

static ocu_convolution_job describe(const ocu_shape *image, const ocu_shape *taps,
                                    const ocu_convolution *how) {
  ocu_convolution_job job = {.rank = image->rank > taps->rank ? image->rank : taps->rank,
                             .tap_pages = 1,
                             .keeps_pages = true,
                             .skips_zero_taps = how->skips_zero_taps};
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    job.image[dim] = ocu_extent(image, dim);
    job.taps[dim] = ocu_extent(taps, dim);
    job.result[dim] = ocu_extent(&how->shape, dim);
    job.origin[dim] = how->origin[dim];
  }
  /* A tile shares its reads only along the first two dimensions, and columns fill it best. */
  while (job.rank > 2 && passes_through(&job, 0) && passes_through(&job, 1))
    join_next(&job, 0);
  if (job.image[0] == 1 && passes_through(&job, 0))
    join_next(&job, 0);
  for (int dim = 2; dim < job.rank; dim++) {
    job.tap_pages *= job.taps[dim];
    job.keeps_pages &= passes_through(&job, dim);
  }
  return job;
}

typedef struct {
  ocu_type type;
  ocu_convolution_job job;
  int64_t count;
  uint64_t bytes_moved;
} convolution_settings;

static void use_fixed(ocu_task *task, ocu_type type) {
  ocu_task_use(task, OCU_TEXTS(text_of_convolution_job, text_of_convolve), "typedef %s T;",
               ocu_type_kernel_name(type));
}

/* How many blocks share each result's sum, or 0 if the results alone give the card enough work.
   Only the sizes decide, so that the order of the additions is the same everywhere. */
static unsigned parts_of_sums(const convolution_settings *how) {
  enum { MOST_RESULTS = 4096, LEAST_TERMS = 2048, BLOCKS = 4096 };
  int64_t terms = 1;
  for (int dim = 0; dim < how->job.rank; dim++)
    terms *= ocu_clamp(how->job.taps[dim], 1, how->job.image[dim]);
  if (how->count == 0 || how->count > MOST_RESULTS || terms < LEAST_TERMS || terms > INT32_MAX)
    return 0;
  return (unsigned)ocu_clamp(terms / LEAST_TERMS, 1, BLOCKS / how->count);
}

static ocu_status run_in_parts(ocu_call call, unsigned parts) {
  const convolution_settings *const how = call.settings;
  ocu_convolution_job job = how->job;
  ocu_task task = {0};
  use_fixed(&task, how->type);
  void *sums =
      parts == 1 ? call.outputs[0]
                 : ocu_task_scratch(&task, (size_t)how->count * parts * ocu_type_bytes(how->type));
  ocu_task_launch(&task, "convolve_parts", how->count * parts, OCU_TASK_THREADS, how->bytes_moved,
                  (void *[]){&call.inputs[0], &call.inputs[1], &sums, &job, &parts});
  if (parts > 1)
    ocu_task_launch(&task, "add_parts", how->count, OCU_TASK_THREADS, 0,
                    (void *[]){&sums, call.outputs, &parts});
  return ocu_task_end(&task);
}

static ocu_status run(const ocu_call *given) {
  /* Where tiles are almost empty, a thread for each of many results is the quicker. */
  enum { MOST_IDLE = 24, MANY_RESULTS = 1 << 15 };
  ocu_call call = *given;
  const convolution_settings *const how = call.settings;
  const unsigned parts = parts_of_sums(how);
  if (parts > 0)
    return run_in_parts(call, parts);
  ocu_convolution_job job = how->job;
  const tiling tile = choose_tiling(&job, how->type);
  const int64_t row_tiles = ocu_pieces(job.result[0], tile.rows);
  const int64_t column_tiles = ocu_pieces(job.result[1], tile.columns);
  job.row_tiles = (unsigned)row_tiles;
  job.column_tiles = (unsigned)column_tiles;
  ocu_convolution_tiling sizes = {tile.rows, tile.columns, piece_size(job.taps[0], tile.most_taps),
                                  piece_size(job.taps[1], tile.most_taps)};
  int64_t count = how->count;
  void *arguments[] = {&call.inputs[0], &call.inputs[1], call.outputs, &job, &sizes, &count};
  ocu_task task = {0};
  ocu_task_use(&task, OCU_TEXTS(text_of_convolution_job, text_of_convolve),
               "typedef %s T; constexpr int ROWS = %d, COLUMNS = %d, RUN = %d, TAP_ROWS = %d, "
               "TAP_COLUMNS = %d;",
               ocu_type_kernel_name(how->type), sizes.rows, sizes.columns, tile.run, sizes.tap_rows,
               sizes.tap_columns);
  const bool fills_tiles =
      count < MANY_RESULTS || row_tiles * tile.rows * column_tiles * tile.columns <=
                                  MOST_IDLE * job.result[0] * job.result[1];
  if (fills_tiles &&
      ocu_task_has_tuned(&task, "convolve",
                         (double)count * (double)(job.taps[0] * job.taps[1] * job.tap_pages))) {
    ocu_task_launch(&task, "convolve",
                    row_tiles * column_tiles * (count / job.result[0] / job.result[1]),
                    tile.rows * tile.columns / tile.run, how->bytes_moved, arguments);
  } else {
    use_fixed(&task, how->type);
    ocu_task_launch(&task, "convolve_any", ocu_pieces(count, OCU_TASK_THREADS), OCU_TASK_THREADS,
                    how->bytes_moved, arguments);
  }
  return ocu_task_end(&task);
}

ocu_status ocu_convolve(ocu_array *image, ocu_array *taps, const ocu_convolution *how,
                        ocu_array **result) {
  static const ocu_routine routine = {run};
  OCU_TRY(ocu_shape_check(&how->shape));
  const int64_t count = ocu_shape_count(&how->shape);
  const convolution_settings settings = {
      image->type, describe(&image->shape, &taps->shape, how), count,
      (uint64_t)(image->count + count) * ocu_type_bytes(image->type)};
  return ocu_array_call(&(ocu_call_request){
      &routine, &settings, sizeof settings, {image, taps}, {{image->type, &how->shape, result}}});
}

void ocu_offer_convolution_kernels(ocu_task *task, ocu_type type) {
  use_fixed(task, type);
  if (!ocu_is_float(type))
    return;
  ocu_task_offer(task, "convolve_any");
  ocu_task_offer(task, "convolve_parts");
  ocu_task_offer(task, "add_parts");
}
