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

static ocu_convolution_job describe(const ocu_shape *image, const ocu_shape *taps,
                                    const ocu_convolution *how) {
  ocu_convolution_job job = {.tap_pages = ocu_shape_count(taps) / taps->extent[0] / taps->extent[1],
                             .rank = image->rank > taps->rank ? image->rank : taps->rank,
                             .skips_zero_taps = how->skips_zero_taps};
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    job.image[dim] = ocu_extent(image, dim);
    job.taps[dim] = ocu_extent(taps, dim);
    job.result[dim] = ocu_extent(&how->shape, dim);
    job.origin[dim] = how->origin[dim];
  }
  /* Rows lie in memory as columns do, and those fill a tile better. */
  long long *const sizes[] = {job.image, job.taps, job.result, job.origin};
  if (job.image[0] == 1 && job.taps[0] == 1)
    for (size_t k = 0; k < sizeof sizes / sizeof *sizes; k++) {
      const long long along = sizes[k][1];
      sizes[k][1] = sizes[k][0];
      sizes[k][0] = along;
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

static ocu_status run(const ocu_call *given) {
  ocu_call call = *given;
  const convolution_settings *const how = call.settings;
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
  if (ocu_task_has_tuned(&task, "convolve",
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
  if (ocu_is_float(type))
    ocu_task_offer(task, "convolve_any");
}
