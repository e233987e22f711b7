// The usual forms of the image package's imresize, imrotate and imperspectivewarp.
#include <octave/oct.h>

#include "oct/functions/formula.h"
#include "oct/functions/package_function.h"
#include "oct/functions/primitive.h"

namespace ocu {

static bool is_method(const octave_value &given, const std::string &name) {
  return is_word(given, name.c_str()) || is_word(given, ("bi" + name).c_str());
}

// JOB has its method already.
static device_array resized_along(const device_array &x, int dim, double scale, double length,
                                  ocu_resizing_job job) {
  require(length >= 1 && length < INT32_MAX && scale > 0x1p-31);
  if (scale == 1)
    return x;
  job.inner = dim == 0 ? 1 : x.extent(0);
  job.length = x.extent(dim);
  job.outer = x.count() / job.inner / job.length;
  job.results = static_cast<int64_t>(length);
  job.scale = scale;
  job.first = 0.5 + 1 / scale / 2;
  job.narrowing = std::min(scale, 1.0); // a smaller image averages over more, against aliasing
  job.reach = static_cast<int64_t>(std::ceil((job.is_cubic ? 4 : 2) / job.narrowing / 2));
  job.spacing = (job.inner - 1) / OCU_LINES_EACH + 1;
  job.threads = job.spacing * job.results *
                (job.inner == 1 ? (job.outer - 1) / OCU_LINES_EACH + 1 : job.outer);
  ocu_primitive_call call = primitive(OCU_PRIMITIVE_resize_lines, x.type(), job.threads);
  call.job.resizing = job;
  return run_primitive(call, {x}, {{x.type(), ocu_shape_with(&x.shape(), dim, job.results)}})[0];
}

PACKAGE_FUNCTION(imresize) {
  const device_array x = image_argument(args, 0);
  require((args.length() == 2 || args.length() == 3) && x.type() != OCU_LOGICAL &&
          x.shape().rank <= 3);
  ocu_resizing_job job = {};
  job.is_cubic = args.length() == 2 || is_method(args(2), "cubic");
  job.has_single_places = ocu_type_bytes(x.type()) < sizeof(float);
  require(job.is_cubic || is_method(args(2), "linear"));
  require(is_plain(args(1)) && (args(1).numel() == 1 || args(1).numel() == 2));
  const NDArray given = args(1).array_value();
  device_array y =
      x.cast(job.has_single_places || x.type() == OCU_SINGLE ? OCU_SINGLE : OCU_DOUBLE);
  for (const int dim : {1, 0}) {
    const auto length = static_cast<double>(x.extent(dim));
    y = given.numel() == 1 ? resized_along(y, dim, given(0), std::ceil(length * given(0)), job)
                           : resized_along(y, dim, given(dim) / length, std::ceil(given(dim)), job);
  }
  return wrap(y.cast(x.type()));
}

namespace {
struct frame_side {
  double first;
  int64_t count;
};
} // namespace

// The result's coordinates along AXIS, for a FRAME of "loose", "crop" or "same".
static frame_side side_of_frame(const Matrix &corners, int axis, double side,
                                const octave_value &frame) {
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (int k = 0; k < corners.columns(); k++) {
    const double at = std::round(corners(axis, k) / corners(2, k));
    require(std::fabs(at) < INT32_MAX);
    low = std::min(low, at);
    high = std::max(high, at);
  }
  const bool is_loose = is_word(frame, "loose");
  require(is_loose || is_word(frame, "crop") || is_word(frame, "same"));
  const double first = is_loose                 ? low
                       : is_word(frame, "crop") ? (low + high) / 2 - (side - 1) / 2
                                                : 1;
  return {first, static_cast<int64_t>(is_loose ? high - low + 1 : side)};
}

static device_array warped_by_kernel(const device_array &given, ocu_warping_job job) {
  const device_array x =
      ocu_primitive_takes(OCU_PRIMITIVE_warp_image, given.type()) ? given : given.cast(OCU_DOUBLE);
  const int64_t tiles = ((job.result_rows - 1) / OCU_WARPED_SIDE + 1) *
                        ((job.result_columns - 1) / OCU_WARPED_SIDE + 1);
  ocu_primitive_call call =
      primitive(OCU_PRIMITIVE_warp_image, x.type(), tiles * OCU_PRIMITIVE_THREADS);
  call.job.warping = job;
  const ocu_shape shape = shape_of(dim_vector(job.result_rows, job.result_columns, job.pages));
  return run_primitive(call, {x}, {{x.type(), shape}})[0].cast(given.type());
}

// ARGS hold the image, and from the third on [METHOD, [FRAME, [OUTSIDE]]].
static octave_value warp(const octave_value_list &args, Matrix map, const char *usual_method) {
  constexpr int64_t least_count = 1 << 16; // below this, the package's coordinates cost little
  const device_array x = image_argument(args, 0);
  require(args.length() <= 5 && x.shape().rank <= 3 && x.count() >= least_count && map(2, 2) != 0);
  const octave_value method = args.length() > 2 ? args(2) : usual_method;
  const octave_value frame = args.length() > 3 ? args(3) : "loose";
  const octave_value outside = args.length() > 4 ? gathered(args(4)) : 0;
  require(method.is_string() && outside.numel() == 1);
  map = map / map(2, 2);
  const double sides[] = {static_cast<double>(x.extent(1)), static_cast<double>(x.extent(0))};
  Matrix corners(3, 4, 1);
  corners(0, 2) = corners(0, 3) = sides[0];
  corners(1, 1) = corners(1, 3) = sides[1];
  corners = map * corners;
  const Matrix back = call_host("inv", ovl(map), 1)(0).matrix_value();
  const bool is_affine = back(2, 0) == 0 && back(2, 1) == 0 && back(2, 2) == 1;
  const frame_side across = side_of_frame(corners, 0, sides[0], frame);
  const frame_side down = side_of_frame(corners, 1, sides[1], frame);
  const bool is_linear = is_method(method, "linear");
  if ((is_linear || is_word(method, "nearest")) && std::min(sides[0], sides[1]) > 1 &&
      is_plain(outside) && x.type() != OCU_LOGICAL) {
    ocu_warping_job job = {x.extent(0),
                           x.extent(1),
                           x.extent(2),
                           down.count,
                           across.count,
                           {},
                           {across.first, down.first},
                           outside.double_value(),
                           is_affine,
                           is_linear};
    for (int k = 0; k < back.numel(); k++)
      job.back[k % 3][k / 3] = back(k);
    return wrap(warped_by_kernel(x, job));
  }
  const device_array u =
      iota(ocu_shape_matrix(1, across.count)).cast(OCU_DOUBLE) + constant(across.first);
  const device_array v =
      iota(ocu_shape_matrix(down.count, 1)).cast(OCU_DOUBLE) + constant(down.first);
  const auto part = [&](int k) {
    return constant(back(k, 0)) * u + constant(back(k, 1)) * v + constant(back(k, 2));
  };
  return call_host("imremap",
                   ovl(wrap(x), wrap(part(0) / part(2)), wrap(part(1) / part(2)), method, outside),
                   1)(0);
}

PACKAGE_FUNCTION(imperspectivewarp) {
  require(args.length() >= 2 && args(1).is_double_type() && args(1).dims() == dim_vector(3, 3));
  const octave_value map = gathered(args(1));
  require(is_plain(map));
  return warp(args, map.matrix_value(), "linear");
}

PACKAGE_FUNCTION(imrotate) {
  require(args.length() >= 2 && (args.length() < 4 || !is_word(args(3), "same")));
  require(args.length() < 3 || is_word(args(2), "nearest") || is_method(args(2), "linear") ||
          is_method(args(2), "cubic"));
  const double degrees = octave::math::mod(finite_argument(args(1)), 360.0);
  require(octave::math::mod(degrees, 90.0) != 0); // which the package only rearranges
  Matrix turn(2, 2, std::cos(degrees * M_PI / 180));
  turn(0, 1) = std::sin(degrees * M_PI / 180);
  turn(1, 0) = -turn(0, 1);
  const dim_vector dims = args(0).dims();
  Matrix spans(2, 1);
  spans(0) = static_cast<double>(dims(1) - 1);
  spans(1) = static_cast<double>(dims(0) - 1);
  const Matrix centre = turn * Matrix(spans / 2.0 + 1.0);
  Matrix map(3, 3, 0);
  map.insert(turn, 0, 0);
  map(2, 2) = 1;
  for (int axis = 0; axis < 2; axis++) {
    const double span =
        args.length() > 3 && is_word(args(3), "crop")
            ? spans(axis)
            : std::round(std::fabs(turn(axis, 0)) * spans(0) + std::fabs(turn(axis, 1)) * spans(1));
    map(axis, 2) = span / 2 + 1 - centre(axis);
  }
  return warp(args, map, "nearest");
}

} // namespace ocu
