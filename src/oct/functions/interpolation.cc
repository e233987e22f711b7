// Interpolation on rising grids, as one formula. Other forms run Octave's own code on the device.
#include <octave/oct.h>

#include <octave/parse.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/scripts.h"
#include "oct/functions/formula.h"
#include "ops/measure.h"

namespace ocu {

static bool is_real_floats(const octave_value &x) {
  return is_array(x) && x.isfloat() && x.isreal() && !x.isempty();
}

static bool rises(const octave_value &grid, int dim) {
  bool answer = true;
  if (is_gpu(grid)) {
    check(ocu_array_rises(array_of(grid).get(), dim, &answer));
    return answer;
  }
  const NDArray knots = grid.array_value();
  octave_idx_type stride = 1;
  for (int k = 0; k < dim; k++)
    stride *= knots.dims()(k);
  for (octave_idx_type k = 1; k < knots.dims()(dim) && answer; k++)
    answer = knots((k - 1) * stride) < knots(k * stride);
  return answer;
}

namespace {
// Where points lie along one dimension of a table.
struct axis {
  // KNOTS is undefined for 1:LENGTH, or is a vector, or a grid that varies along DIM.
  axis(const octave_value &knots, int dim, int64_t length, device_array given,
       bool is_last_a_cell = false)
      : points(std::move(given)) {
    require(length >= 2);
    const auto most = static_cast<double>(is_last_a_cell ? length : length - 1);
    if (!knots.is_defined()) {
      require(length <= 1 << 24);
      first = constant(1);
      last = constant(static_cast<double>(length));
      left = clamp(elementwise(OCU_OP_floor, {points}), constant(most));
      cell = apply(OCU_OP_position, OCU_INT64, {left});
      return;
    }
    require(is_real_floats(knots));
    dim = knots.dims().isvector() ? knots.rows() == 1 : dim;
    require(knots.dims()(dim) == length && rises(knots, dim));
    m_knots = first_line(to_device(knots), dim);
    const ocu_type type = m_knots.type() == OCU_SINGLE ? OCU_SINGLE : points.type();
    const device_array passed =
        device_array::from(ocu_array_search, m_knots.cast(type).get(), points.cast(type).get());
    cell = apply(OCU_OP_position, OCU_INT64,
                 {clamp(passed, integer_constant(static_cast<int64_t>(most)))});
    first = knot(0);
    last = knot(length - 1);
    left = m_knots.gather(cell);
  }

  device_array right() const { return m_knots ? m_knots.gather(shifted(cell, 1)) : left + first; }
  // From 0 at the left knot to 1 at the right one.
  device_array share() const {
    return m_knots ? (points - left) / (right() - left) : points - left;
  }
  // The same, taking every cell to be as wide as the first.
  device_array even_share() const {
    return m_knots ? (points - left) / (knot(1) - first) : points - left;
  }
  device_array is_nearer_right() const { return right() - points <= points - left; }
  device_array is_inside() const { return (first <= points) & (points <= last); }
  device_array is_outside() const { return (points < first) | (last < points); } // which NaN is not

  static device_array shifted(const device_array &positions, int64_t distance) {
    return distance ? apply(OCU_OP_plus, OCU_INT64, {positions, integer_constant(distance)})
                    : positions;
  }

  device_array points;
  device_array cell; // from 0
  device_array left;
  device_array first;
  device_array last;

private:
  // NaN goes to the top, as in lookup.
  static device_array clamp(const device_array &x, const device_array &most) {
    return apply(OCU_OP_max, x.type(),
                 {apply(OCU_OP_min, x.type(), {x, most}), integer_constant(1)});
  }
  static device_array first_line(device_array grid, int dim) {
    for (int other = grid.shape().rank - 1; other >= 0; other--)
      grid = other == dim ? grid : grid.slice(other, {0, 1, 1});
    return grid.column();
  }
  device_array knot(int64_t k) const { return m_knots.slice(0, {k, 1, 1}); }

  device_array m_knots;
};

// ARRAYS, [METHOD, [EXTRAPOLATION]]
struct request {
  explicit request(const octave_value_list &args) {
    int count = 0;
    while (count < args.length() && !args(count).is_string())
      count++;
    arrays = args.slice(0, count);
    require(args.length() <= count + 2);
    method = count < args.length() ? args(count).string_value() : "linear";
    extrapolation = count + 1 < args.length() ? args(count + 1) : octave_value();
    require(!extrapolation.is_defined() || extrapolation.is_string() ||
            (is_array(extrapolation) && extrapolation.isfloat() && extrapolation.numel() == 1));
  }

  device_array table(int k) const {
    require(k < arrays.length() && is_array(arrays(k)) && arrays(k).isfloat());
    return to_device(arrays(k));
  }
  device_array points(int k) const {
    require(is_real_floats(arrays(k)));
    return to_device(arrays(k));
  }
  // The value for points outside the grid.
  device_array fill(ocu_type type) const {
    require(!extrapolation.is_string());
    const ocu_type real = ocu_real_type(type);
    if (extrapolation.is_defined())
      return to_device(extrapolation)
          .cast(extrapolation.iscomplex() ? ocu_complex_type(real) : real);
    const device_array missing =
        to_device(real == OCU_SINGLE ? octave_value(octave::numeric_limits<float>::NA())
                                     : octave_value(octave::numeric_limits<double>::NA()));
    return type == real ? missing : apply(OCU_OP_complex, type, {missing, missing});
  }

  octave_value_list arrays;
  std::string method;
  octave_value extrapolation;
};
} // namespace

static device_array nearest(const device_array &table, const std::vector<axis> &axes) {
  device_array place;
  int64_t stride = 1;
  for (size_t dim = 0; dim < axes.size(); stride *= table.extent(static_cast<int>(dim++))) {
    const device_array own =
        advance(axes[dim].cell, axes[dim].is_nearer_right().cast(OCU_INT64), 1);
    place = place ? advance(place, own, stride) : own;
  }
  return table.gather(place);
}

static device_array along_line(const std::string &method, const device_array &y, const axis &x,
                               const device_array &cell) {
  if (method == "linear") {
    const device_array low = y.gather(cell);
    return (y.gather(axis::shifted(cell, 1)) - low) / (x.right() - x.left) * (x.points - x.left) +
           low;
  }
  require(method == "nearest" || method == "previous");
  const device_array turning = method == "nearest" ? (x.left + x.right()) / constant(2) : x.right();
  return y.gather(advance(axis::shifted(cell, 1), (x.points < turning).cast(OCU_INT64), -1));
}

static octave_value usual_interp1(const octave_value_list &args) {
  const formula scope;
  const request given(args);
  require(given.arrays.length() == 3 && given.arrays(0).dims().isvector());
  const device_array y = given.table(1);
  const bool is_one_line = y.is_vector();
  require(y.shape().rank == 2 && (is_one_line || given.points(2).is_vector()));
  const axis x(given.arrays(0), 0, is_one_line ? y.count() : y.extent(0),
               is_one_line ? given.points(2) : given.points(2).column());
  const device_array result = along_line(
      given.method, y, x,
      is_one_line ? x.cell : advance(x.cell, iota(ocu_shape_matrix(1, y.extent(1))), y.extent(0)));
  if (given.extrapolation.is_string() && given.extrapolation.string_value() == "extrap")
    return wrap(result);
  return wrap(choose(x.is_inside(), result, given.fill(result.type())));
}

GPU_FUNCTION(interp1) {
  return usual_or_other([&] { return usual_interp1(args); },
                        [&] { return call_host("interp1", args, nargout); });
}

static device_array bilinear(const device_array &z, const axis &y, const axis &x) {
  const int64_t rows = z.extent(0);
  const device_array corner = advance(y.cell, x.cell, rows);
  const device_array base = z.gather(corner);
  const device_array across = z.gather(axis::shifted(corner, rows)) - base;
  const device_array down = z.gather(axis::shifted(corner, 1)) - base;
  const device_array twist = z.gather(axis::shifted(corner, rows + 1)) - base - across - down;
  const device_array u = x.share();
  const device_array v = y.share();
  return base + across * u + down * v + twist * u * v;
}

// With a line before and after that continues the parabola through the nearest three, then zeros.
static device_array with_margins(const device_array &z, int dim) {
  const int64_t length = z.extent(dim);
  const auto beyond = [&](int64_t edge, int64_t step) {
    const auto line = [&](int64_t k) { return z.slice(dim, {edge + k * step, 1, 1}); };
    return constant(3) * line(0) - constant(3) * line(1) + line(2);
  };
  const device_array zeros =
      constant(0).cast(z.type()).broadcast(ocu_shape_with(&z.shape(), dim, 1));
  return join(ocu_shape_with(&z.shape(), dim, length + 3), dim,
              {beyond(0, 1), z, beyond(length - 1, -1), zeros});
}

// Keys's cubic convolution, with a = -1/2.
static device_array bicubic(const device_array &z, const axis &y, const axis &x) {
  enum { TAPS = 4 };
  const device_array halves[] = {constant(0),   constant(0.5), constant(1),
                                 constant(1.5), constant(2),   constant(2.5)};
  const auto weights_of = [&](const device_array &share) {
    std::array<device_array, TAPS> weights;
    for (int k = 0; k < TAPS; k++) {
      const device_array d = elementwise(OCU_OP_abs, {share - constant(k - 1)});
      const device_array beyond = elementwise(OCU_OP_max, {halves[4] - d, halves[0]});
      weights[k] = choose(d <= halves[2], (halves[3] * d - halves[5]) * d * d + halves[2],
                          (halves[1] * beyond - halves[1]) * beyond * beyond);
    }
    return weights;
  };
  device_array padded = with_margins(z, 0);
  check(ocu_array_compute(padded.get()));
  padded = with_margins(padded, 1);
  const device_array corner = advance(y.cell, x.cell, padded.extent(0));
  const auto across = weights_of(x.even_share());
  const auto down = weights_of(y.even_share());
  device_array total;
  for (int i = 0; i < TAPS; i++) {
    device_array row;
    for (int j = 0; j < TAPS; j++) {
      const device_array term =
          padded.gather(axis::shifted(corner, i + j * padded.extent(0))) * across[j];
      row = row ? row + term : term;
    }
    total = total ? total + row * down[i] : row * down[i];
  }
  return choose(elementwise(OCU_OP_isnan, {x.points + y.points}), constant(NAN), total);
}

// In older versions of Octave, "cubic" is "pchip".
static bool has_cubic_convolution() {
  static const bool answer = [] {
    Matrix spike(4, 4, 0);
    spike(1, 1) = 1;
    const auto at = [&](const char *method) {
      return call_host("interp2", ovl(spike, 2.5, 2, method), 1)(0).double_value();
    };
    return std::fabs(at("cubic") - at("pchip")) > 0.01;
  }();
  return answer;
}

static octave_value usual_interp2(const octave_value_list &args) {
  const formula scope;
  const request given(args);
  const bool has_grid = given.arrays.length() == 5;
  const bool is_cubic = given.method == "cubic" && has_cubic_convolution();
  require((has_grid || given.arrays.length() == 3) &&
          (is_cubic || given.method == "linear" || given.method == "nearest"));
  const int at = has_grid ? 2 : 0;
  const device_array z = given.table(at);
  device_array xi = given.points(at + 1);
  device_array yi = given.points(at + 2);
  require(z.shape().rank == 2 && (!is_cubic || std::min(z.extent(0), z.extent(1)) >= 3));
  if (xi.dims() != yi.dims()) {
    require(xi.is_vector() && yi.is_vector() &&
            ((xi.extent(0) == 1 && yi.extent(1) == 1) || (xi.extent(1) == 1 && yi.extent(0) == 1)));
    xi = xi.column().transpose();
    yi = yi.column();
  }
  const auto knots = [&](int k) { return has_grid ? given.arrays(k) : octave_value(); };
  require(!has_grid || (knots(0).dims().isvector() && knots(1).dims().isvector()) ||
          (knots(0).dims() == z.dims() && knots(1).dims() == z.dims()));
  const axis x(knots(0), 1, z.extent(1), xi, is_cubic);
  const axis y(knots(1), 0, z.extent(0), yi, is_cubic);
  const device_array result = is_cubic                   ? bicubic(z, y, x)
                              : given.method == "linear" ? bilinear(z, y, x)
                                                         : nearest(z, {y, x});
  return wrap(choose(x.is_outside() | y.is_outside(), given.fill(result.type()), result));
}

GPU_FUNCTION(interp2) {
  return usual_or_other(
      [&] { return usual_interp2(args); },
      [&] { return call_script("interpolate_on_grid", ovl("interp2", Cell(args)), 1); });
}

// A corner of no weight adds nothing, even if it is not finite.
static device_array multilinear(const device_array &table, const std::vector<axis> &axes) {
  const device_array zero = constant(0);
  device_array base;
  std::vector<std::pair<int64_t, device_array>> corners = {{0, {}}};
  int64_t stride = 1;
  for (size_t dim = 0; dim < axes.size(); stride *= table.extent(static_cast<int>(dim++))) {
    base = base ? advance(base, axes[dim].cell, stride) : axes[dim].cell;
    const device_array upper = axes[dim].share();
    const device_array shares[] = {constant(1) - upper, upper};
    std::vector<std::pair<int64_t, device_array>> doubled;
    for (int side = 0; side < 2; side++)
      for (const auto &[offset, weight] : corners)
        doubled.emplace_back(offset + side * stride, weight ? weight * shares[side] : shares[side]);
    corners = std::move(doubled);
  }
  device_array total = zero;
  for (const auto &[offset, weight] : corners)
    total = total + choose(elementwise(OCU_OP_eq, {weight, zero}), zero,
                           weight * table.gather(axis::shifted(base, offset)));
  return total;
}

static RowVector unit_interval() {
  RowVector ends(2, 0);
  ends(1) = 1;
  return ends;
}

// The linear method works in the precision of the table, which is at AT, or in older versions of
// Octave in single if any array is.
static void unify_precision(octave_value_list &arrays, int at) {
  static const bool follows_any =
      call_host("__lin_interpn__", ovl(unit_interval(), unit_interval(), Matrix(2, 2, 0), 0.F, 0.F),
                1)(0)
          .is_single_type();
  bool is_single = false;
  for (int k = 0; k < arrays.length(); k++) {
    require(is_array(arrays(k)) && arrays(k).isfloat());
    is_single |= (follows_any || k == at) && arrays(k).is_single_type();
  }
  for (int k = 0; k < arrays.length(); k++)
    if (arrays(k).is_single_type() != is_single)
      arrays(k) = octave::feval(is_single ? "single" : "double", arrays(k), 1)(0);
}

// [KNOTS...], TABLE, POINTS...; with IS_MESH, the first two go with each other's dimension.
static device_array on_grid(request given, bool is_mesh) {
  const formula scope;
  const auto count = static_cast<int>(given.arrays.length());
  require(count >= 3 && (given.method == "linear" || given.method == "nearest"));
  const bool has_grid = given.arrays(0).dims().isvector() || count != given.arrays(0).ndims() + 1;
  const int rank = has_grid ? count / 2 : count - 1;
  const int at = has_grid ? rank : 0;
  if (given.method == "linear")
    unify_precision(given.arrays, at);
  const device_array table = given.table(at);
  require(table.shape().rank == rank && (!has_grid || count % 2 == 1) && (!is_mesh || rank == 3) &&
          !ocu_is_complex(table.type()));
  std::vector<axis> axes;
  device_array is_outside;
  for (int dim = 0; dim < rank; dim++) {
    const int k = is_mesh && dim < 2 ? 1 - dim : dim;
    const device_array points = given.points(count - rank + k);
    const octave_value knots = has_grid ? given.arrays(k) : octave_value();
    require(points.dims() == given.arrays(count - 1).dims());
    require(!has_grid || (given.arrays(0).dims().isvector() ? knots.dims().isvector()
                                                            : knots.dims() == table.dims()));
    const axis &own = axes.emplace_back(knots, dim, table.extent(dim), points);
    const device_array misses =
        given.method == "linear" ? elementwise(OCU_OP_not, {own.is_inside()}) : own.is_outside();
    is_outside = is_outside ? is_outside | misses : misses;
  }
  const device_array result =
      given.method == "linear" ? multilinear(table, axes) : nearest(table, axes);
  if (given.method == "linear" && given.extrapolation.is_defined())
    is_outside = is_outside | elementwise(OCU_OP_isna, {result});
  return choose(is_outside, given.fill(result.type()), result);
}

GPU_FUNCTION(interpn) {
  return usual_or_other(
      [&] { return wrap(on_grid(request(args), false)); },
      [&] { return call_script("interpolate_on_grid", ovl("interpn", Cell(args)), 1); });
}

GPU_FUNCTION(interp3) {
  return usual_or_other([&] { return wrap(on_grid(request(args), true)); },
                        [&] { return call_host("interp3", args, nargout); });
}

// The linear method of Octave's interpn, whose older versions drop the imaginary part.
GPU_FUNCTION(__lin_interpn__) {
  const auto at = static_cast<int>(args.length() / 2);
  require(args.length() % 2 == 1);
  const auto of_part = [&](ocu_op part) {
    octave_value_list parts = args;
    parts(at) = wrap(elementwise(part, args.slice(at, 1)));
    return on_grid(request(parts), false);
  };
  const RowVector ends = unit_interval();
  if (args(at).iscomplex() &&
      call_host("__lin_interpn__", ovl(ends, ends, ComplexMatrix(2, 2, Complex(0, 1)), 0, 0), 1)(0)
          .iscomplex())
    return wrap(elementwise(OCU_OP_complex, {of_part(OCU_OP_real), of_part(OCU_OP_imag)}));
  return wrap(of_part(OCU_OP_real));
}

} // namespace ocu
