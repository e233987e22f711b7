#include "oct/functions/windows.h"

#include <cmath>
#include <numeric>

#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"

namespace ocu {

window_shape window_shape::of_mask(const octave_value &mask) {
  require(is_array(mask) && !is_gpu(mask) && mask.ndims() <= OCU_MAX_RANK);
  const boolNDArray is_tap = mask.bool_array_value();
  window_shape w = {};
  const ocu_shape shape = shape_of(mask.dims());
  for (int dim = 0; dim < OCU_MAX_RANK; dim++)
    w.extents[dim] = ocu_extent(&shape, dim);
  for (octave_idx_type k = 0; k < is_tap.numel(); k++)
    if (is_tap(k)) {
      steps &tap = w.taps.emplace_back();
      for (int64_t dim = 0, rest = k; dim < shape.rank; rest /= shape.extent[dim++])
        tap[dim] = rest % shape.extent[dim];
    }
  require(!w.taps.empty());
  return w;
}

window_shape window_shape::along(int dim, const std::vector<int64_t> &places, int64_t before,
                                 int64_t after) {
  window_shape line = {std::vector<steps>(places.size()), {}, {}, {}};
  line.extents.fill(1);
  for (size_t k = 0; k < places.size(); k++)
    line.taps[k][dim] = places[k];
  line.extents[dim] = places.back() + 1;
  line.before[dim] = before;
  line.after[dim] = after;
  return line;
}

ocu_shape window_shape::result(const device_array &x) const {
  steps counts;
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    counts[dim] = x.extent(dim) + before[dim] + after[dim] - extents[dim] + 1;
    require(counts[dim] > 0);
  }
  ocu_shape shape;
  check(ocu_shape_make(OCU_MAX_RANK, counts.data(), &shape));
  return shape;
}

namespace {

int64_t leading_count(const ocu_shape &shape, int end) {
  int64_t count = 1;
  for (int dim = 0; dim < end; dim++)
    count *= ocu_extent(&shape, dim);
  return count;
}

bool moves_along(const window_shape &w, int dim) {
  return w.extents[dim] > 1 || w.before[dim] > 0 || w.after[dim] > 0;
}

// Tunes CALL to the mask, if tiles suit it and the result's SHAPE. Pages count as more columns, so
// either the window stays in its column or the places where it crosses a page are not wanted.
bool choose_tiles(ocu_primitive_call &call, const device_array &x, const window_shape &w,
                  const ocu_shape &shape) {
  constexpr int64_t longest_line = 64;
  constexpr int64_t longest_side = 32;
  constexpr int64_t most_idle = 3; // places in the tiles for each result
  constexpr int word_bits = 32;
  for (int dim = 2; dim < OCU_MAX_RANK; dim++)
    if (moves_along(w, dim))
      return false;
  const int down = x.extent(0) == 1 && !moves_along(w, 0) && x.shape().rank == 2 ? 1 : 0;
  const int64_t height = w.extents[down];
  const int64_t width = w.extents[1 - down];
  const int64_t count = ocu_shape_count(&shape);
  const int64_t rows = ocu_extent(&shape, down);
  const int64_t columns = count / rows;
  constexpr int64_t line_rows = int64_t(OCU_PRIMITIVE_THREADS) * OCU_LINE_RUN;
  const bool is_line = width == 1 && 2 * rows >= line_rows;
  const int64_t run = OCU_TILE_RUN / (x.type() == OCU_DOUBLE ? 2 : 1);
  const int64_t tile_rows = is_line ? line_rows : int64_t(OCU_TILE_ROWS);
  const int64_t tile_columns = is_line ? 1 : OCU_PRIMITIVE_THREADS * run / tile_rows;
  const int64_t row_tiles = (rows - 1) / tile_rows + 1;
  const int64_t tiles = row_tiles * ((columns - 1) / tile_columns + 1);
  if (std::max(height, width) > (is_line ? longest_line : longest_side) ||
      height * width > int64_t(word_bits) * (OCU_TUNED_COUNT - OCU_TUNED_MASK) ||
      tiles * tile_rows * tile_columns > most_idle * count)
    return false;
  ocu_window_matrix &matrix = call.job.window.matrix;
  matrix.rows = x.extent(down);
  matrix.columns = x.count() / matrix.rows;
  matrix.result_rows = rows;
  matrix.result_columns = columns;
  matrix.top = w.before[down];
  matrix.left = w.before[1 - down];
  matrix.row_tiles = static_cast<unsigned>(row_tiles);
  call.tuned_blocks = tiles;
  call.tuned[OCU_TUNED_HEIGHT] = static_cast<int>(height);
  call.tuned[OCU_TUNED_WIDTH] = static_cast<int>(width);
  call.tuned[OCU_TUNED_IS_LINE] = is_line;
  for (const steps &tap : w.taps) {
    const int64_t bit = tap[down] + height * tap[1 - down];
    call.tuned[OCU_TUNED_MASK + bit / word_bits] |= static_cast<int>(1U << bit % word_bits);
  }
  return true;
}

// The kernel knows where DOWN ends, and where memory does.
device_array launch_windows(ocu_primitive_call call, const device_array &x, const window_shape &w,
                            int down, const ocu_shape &shape) {
  int64NDArray table(dim_vector(2, static_cast<octave_idx_type>(w.taps.size())));
  ocu_window_job &job = call.job.window;
  for (octave_idx_type t = 0; t < table.columns(); t++) {
    int64_t place = 0;
    for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
      if (const int64_t step = w.taps[t][dim] - w.before[dim])
        place += step * leading_count(x.shape(), dim);
      if (dim == down)
        table(0, t) = place;
    }
    table(1, t) = place;
    job.first_row = std::min<int64_t>(job.first_row, table(0, t).value());
    job.last_row = std::max<int64_t>(job.last_row, table(0, t).value());
  }
  job.count = ocu_shape_count(&shape);
  job.result_rows = leading_count(shape, down + 1);
  job.elements = x.count();
  job.rows = leading_count(x.shape(), down + 1);
  job.taps = table.columns();
  constexpr int64_t block = int64_t(OCU_PRIMITIVE_THREADS) * OCU_WINDOWS_EACH;
  constexpr int64_t most_in_registers = 64;
  const bool ranks = call.kernel == OCU_PRIMITIVE_window_rank;
  call.threads = ranks ? job.count : ((job.count - 1) / block + 1) * OCU_PRIMITIVE_THREADS;
  const bool suits_registers =
      !(ranks || job.choice >= OCU_WINDOW_VAR) || job.taps <= most_in_registers;
  const bool is_tiled =
      suits_registers && (down != 1 || x.shape().rank == 2) && choose_tiles(call, x, w, shape);
  if (is_tiled || (ranks && suits_registers)) {
    call.tuned[OCU_TUNED_TAPS] = static_cast<int>(job.taps);
    call.tuned[OCU_TUNED_CHOICE] = job.choice;
    call.operations = (ranks ? 32 : 4) * static_cast<double>(job.count * job.taps);
  }
  const ocu_type type = call.kernel == OCU_PRIMITIVE_window_moment ? OCU_DOUBLE : call.type;
  return run_primitive(call, {x, to_device(table)}, {{type, shape}})[0];
}

device_array over_windows(const ocu_primitive_call &call, const device_array &x, window_shape w) {
  const ocu_shape shape = w.result(x);
  std::vector<int> moving;
  for (int dim = 0; dim < OCU_MAX_RANK; dim++)
    if (moves_along(w, dim))
      moving.push_back(dim);
  if (moving.size() < 2 || (moving.size() == 2 && moving[1] + 1 >= x.shape().rank))
    return launch_windows(call, x, w, moving.empty() ? 0 : moving[0], shape);
  ocu_shape whole = x.shape();
  for (const int dim : moving)
    whole = ocu_shape_with(&whole, dim, x.extent(dim) + w.before[dim] + w.after[dim]);
  const device_array padded =
      ocu_shape_equal(&whole, &x.shape())
          ? x
          : device_array::from(ocu_array_patch, &whole, x.get(), w.before.data(),
                               constant(call.job.window.outside).cast(x.type()).get(), nullptr);
  w.before = {};
  return launch_windows(call, padded, w, OCU_MAX_RANK - 1, whole).resize(shape);
}

// A box goes a dimension at a time, and a long side in overlapping pieces.
device_array extreme_of_box(const ocu_primitive_call &call, device_array x, const window_shape &w) {
  constexpr int64_t most_at_once = 32;
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    const int64_t length = w.extents[dim];
    if (!moves_along(w, dim))
      continue;
    const int64_t piece = length <= most_at_once ? length : std::lround(std::sqrt(length));
    std::vector<int64_t> places(piece);
    std::iota(places.begin(), places.end(), 0);
    x = over_windows(call, x, window_shape::along(dim, places, w.before[dim], w.after[dim]));
    places.clear();
    for (int64_t start = 0; start < length; start += piece)
      places.push_back(std::min(start, length - piece));
    if (places.size() > 1)
      x = over_windows(call, x, window_shape::along(dim, places, 0, 0));
  }
  return x;
}

// The narrowest that the kernel has, and that holds every value of TYPE.
ocu_type working_type(ocu_primitive kernel, ocu_type type) {
  require(!ocu_is_complex(type));
  if (ocu_primitive_takes(kernel, type))
    return type;
  if (type == OCU_LOGICAL && ocu_primitive_takes(kernel, OCU_UINT8))
    return OCU_UINT8;
  require(ocu_type_bytes(type) < sizeof(double) || kernel == OCU_PRIMITIVE_window_moment);
  return ocu_type_bytes(type) < sizeof(float) ? OCU_SINGLE : OCU_DOUBLE;
}

} // namespace

device_array statistic_of_windows(const window_statistic &statistic, const device_array &given,
                                  const window_shape &w) {
  const auto [kernel, choice, outside, omits_nan] = statistic;
  require(given.count() > 0);
  const device_array x = given.cast(working_type(kernel, given.type()));
  ocu_primitive_call call = primitive(kernel, x.type(), 0);
  ocu_window_job &job = call.job.window;
  job.choice = static_cast<int>(choice);
  job.omits_nan = omits_nan;
  job.omits_outside = !outside;
  const bool is_float = ocu_is_float(x.type());
  job.outside = outside.value_or(is_float ? NAN : 0);
  if (kernel != OCU_PRIMITIVE_window_extreme) {
    const device_array y = over_windows(call, x, w);
    return kernel == OCU_PRIMITIVE_window_rank ? y.cast(given.type()) : y;
  }
  const double neutral =
      choice == OCU_WINDOW_MIN ? (is_float ? HUGE_VAL : UINT8_MAX) : (is_float ? -HUGE_VAL : 0);
  job.start = is_float && outside ? NAN : neutral;
  job.outside = outside.value_or(neutral);
  // A tile folds a box of this size in one pass, a column at a time.
  constexpr size_t most_unseparated = 81;
  const bool is_box = w.taps.size() == std::accumulate(w.extents.begin(), w.extents.end(),
                                                       size_t(1), std::multiplies());
  const bool is_large = w.taps.size() > (x.shape().rank == 2 ? most_unseparated : 9);
  return (is_box && is_large ? extreme_of_box(call, x, w) : over_windows(call, x, w))
      .cast(given.type());
}

// (STATISTIC, X, MASK, BEFORE, AFTER, OUTSIDE, OMITS_NAN) gives the statistic, or the element of a
// rank from 1, wherever the host's MASK fits on X with those margins. They hold OUTSIDE, or nothing
// if that is []. "min" and "max" always omit NaN.
INTERNAL_FUNCTION(over_windows) {
  static const char *const names[] = {"min", "max", "sum", "prod", "mean", "var", "biased var"};
  require(args.length() == 7);
  const auto *const named = std::find_if(std::begin(names), std::end(names),
                                         [&](const char *name) { return is_word(args(0), name); });
  const bool ranks = named == std::end(names);
  window_shape w = window_shape::of_mask(args(2));
  w.before = margins_argument(args(3));
  w.after = margins_argument(args(4));
  const int64_t choice = !ranks                       ? named - names
                         : is_word(args(0), "median") ? int64_t(OCU_MIDDLE_RANK)
                                                      : integer_argument(args(0)) - 1;
  require(!ranks || (choice >= OCU_MIDDLE_RANK && choice < static_cast<int64_t>(w.taps.size())));
  const ocu_primitive kernel = ranks                      ? OCU_PRIMITIVE_window_rank
                               : choice <= OCU_WINDOW_MAX ? OCU_PRIMITIVE_window_extreme
                                                          : OCU_PRIMITIVE_window_moment;
  const auto outside = args(5).isempty() ? std::nullopt : std::optional(scalar_argument(args(5)));
  return wrap(statistic_of_windows({kernel, choice, outside, args(6).is_true()},
                                   array_argument(args, 1), w));
}

} // namespace ocu
