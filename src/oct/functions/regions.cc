// Connected components and distance transforms, for the scripts of the image package's functions.
#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"
#include "oct/functions/primitive.h"

namespace ocu {

// (IMAGE, BACK) gives int32 positions from 0, as the kernel describes them. BACK may hold 1.
INTERNAL_FUNCTION(component_roots) {
  require(args.length() == 2);
  const device_array image = array_argument(args, 0);
  require(image.type() == OCU_LOGICAL && image.count() > 0 && image.count() <= INT32_MAX);
  const NDArray given = args(1).array_value();
  int64NDArray back(dim_vector(given.numel() + 1, 1), octave_int64(0));
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_component_roots, OCU_LOGICAL, image.count());
  ocu_component_job &job = call.job.component;
  job.count = image.count();
  for (octave_idx_type k = 0; k < given.numel(); k++) {
    require(given(k) >= 1);
    job.joins_down |= given(k) == 1;
    if (given(k) > 1)
      back(job.neighbours++) = given(k);
  }
  return wrap(run_primitive(call, {image, to_device(back)}, {{OCU_INT32, image.shape()}})[0]);
}

// For the arguments (BOUNDS, ROWS, ...), where ROWS leaves out the false row.
static ocu_runs_job runs_job(const octave_value_list &args) {
  require(args.length() >= 3 && args(0).numel() > 0 && args(0).numel() <= INT32_MAX);
  const int64_t rows = integer_argument(args(1));
  require(rows > 0 && rows < INT32_MAX);
  return {0, args(0).numel() / 2, rows + 1, 0};
}

// [TREES, JOINS, COMPONENTS] = (BOUNDS, ROWS, TOUCHES_AT_CORNERS), all counted from 0.
INTERNAL_FUNCTION(link_runs) {
  ocu_runs_job job = runs_job(args);
  job.reach = args(2).is_true();
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_link_runs, OCU_DOUBLE, job.runs);
  call.job.runs = job;
  const std::vector<device_array> parts =
      run_primitive(call, {array_argument(args, 0).cast(OCU_INT32)},
                    std::vector(3, output_form{OCU_INT32, ocu_shape_matrix(job.runs, 1)}));
  return ovl(wrap(parts[0]), wrap(parts[1]), wrap(parts[2]));
}

// (BOUNDS, ROWS, COLUMNS, LABELS)
INTERNAL_FUNCTION(paint_runs) {
  ocu_runs_job job = runs_job(args);
  const ocu_shape shape = ocu_shape_matrix(job.height - 1, integer_argument(args(2)));
  job.count = ocu_shape_count(&shape);
  require(args.length() == 4 && args(3).numel() == job.runs);
  constexpr int64_t warp = 32;
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_paint_runs, OCU_DOUBLE,
                                      ((job.count - 1) / (warp * OCU_PIXELS_EACH) + 1) * warp);
  call.job.runs = job;
  return wrap(run_primitive(
      call, {array_argument(args, 0).cast(OCU_INT32), array_argument(args, 3).cast(OCU_DOUBLE)},
      {{OCU_DOUBLE, shape}})[0]);
}

// (COMPONENTS, LOSERS, WINNERS, NODES), for columns of edges between nodes that count from 0.
INTERNAL_FUNCTION(surviving_names) {
  require(args.length() == 4);
  const int64_t nodes = integer_argument(args(3));
  std::vector<device_array> edges;
  for (int k = 0; k < 3; k++) {
    edges.push_back(array_argument(args, k).cast(OCU_INT32));
    require(edges[k].count() == edges[0].count());
  }
  const int64_t count = edges[0].count();
  ocu_primitive_call call =
      primitive(OCU_PRIMITIVE_surviving_names, OCU_INT32, std::max(nodes, count));
  call.job.graph = {nodes, count};
  return wrap(run_primitive(call, edges, {{OCU_INT32, ocu_shape_matrix(nodes, 1)}})[0]);
}

// (DISTANCES, DIM, METRIC)
INTERNAL_FUNCTION(distance_along) {
  require(args.length() == 3);
  const device_array x = array_argument(args, 0).cast(OCU_DOUBLE);
  const int dim = dim_argument(args, 1, x);
  require(x.count() > 0 && dim < x.shape().rank);
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_distance_along, OCU_DOUBLE, x.count());
  call.job.distance = {x.count(), x.extent(dim), x.count() / x.dims().numel(dim),
                       is_word(args(2), "euclidean")   ? OCU_EUCLIDEAN
                       : is_word(args(2), "cityblock") ? OCU_CITYBLOCK
                                                       : OCU_CHESSBOARD};
  return wrap(run_primitive(call, {x}, {{OCU_DOUBLE, x.shape()}})[0]);
}

} // namespace ocu
