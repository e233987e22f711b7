// conv2, convn, filter, and the signal package's upfirdn.
#include <algorithm>

#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/functions/convolution.h"
#include "oct/functions/package_function.h"
#include "oct/functions/primitive.h"
#include "routines/filters/filter.h"

namespace ocu {

// The type that Octave filters these arrays in.
static ocu_type filtering_type(const octave_value_list &arrays) {
  bool is_single = false;
  bool is_complex = false;
  for (int k = 0; k < arrays.length(); k++) {
    require(is_array(arrays(k)));
    is_single |= arrays(k).is_single_type();
    is_complex |= arrays(k).iscomplex();
  }
  const ocu_type real = is_single ? OCU_SINGLE : OCU_DOUBLE;
  return is_complex ? ocu_complex_type(real) : real;
}

static device_array convolve(const device_array &image, const device_array &taps,
                             const std::string &part) {
  ocu_convolution how = {{}, {}, true};
  int64_t extents[OCU_MAX_RANK];
  for (int dim = 0; dim < OCU_MAX_RANK; dim++) {
    const int64_t overhang = taps.extent(dim) - 1;
    const int64_t growth = part == "full" ? overhang : part == "same" ? 0 : -overhang;
    extents[dim] = std::max<int64_t>(image.extent(dim) + growth, 0);
    how.origin[dim] = (overhang - growth + 1) / 2;
  }
  check(ocu_shape_make(OCU_MAX_RANK, extents, &how.shape));
  return convolve(image, taps, how);
}

namespace {
// NAME (array, ..., [part]), with the arrays in their common type.
struct convolution_arguments {
  convolution_arguments(const octave_value_list &args, int nargout) {
    require(args.length() >= 2 && nargout <= 1);
    const octave_value &last = args(args.length() - 1);
    part = last.is_string() ? last.string_value() : "full";
    require(part == "full" || part == "same" || part == "valid");
    const octave_value_list given = args.slice(0, args.length() - (last.is_string() ? 1 : 0));
    const ocu_type type = filtering_type(given);
    for (int k = 0; k < given.length(); k++) {
      require(!given(k).isempty());
      arrays.push_back(to_device(given(k)).cast(type));
    }
  }

  std::vector<device_array> arrays;
  std::string part;
};
} // namespace

GPU_FUNCTION(convn) {
  const auto [arrays, part] = convolution_arguments(args, nargout);
  require(arrays.size() == 2);
  return wrap(convolve(arrays[0], arrays[1], part));
}

GPU_FUNCTION(conv2) {
  const auto [arrays, part] = convolution_arguments(args, nargout);
  for (const device_array &array : arrays)
    require(array.shape().rank == 2);
  if (arrays.size() == 2)
    return wrap(convolve(arrays[0], arrays[1], part));
  require(arrays.size() == 3 && arrays[0].is_vector() && arrays[1].is_vector());
  const device_array column = arrays[0].column();
  const device_array row = arrays[1].reshape(ocu_shape_matrix(1, arrays[1].count()));
  // Up to here one pass over the image is the quicker.
  constexpr int64_t most_joined_taps = 81;
  if (column.count() * row.count() <= most_joined_taps || column.count() > arrays[2].extent(0))
    return wrap(convolve(arrays[2], elementwise(OCU_OP_times, {column, row}), part));
  return wrap(convolve(convolve(arrays[2], column, part), row, part));
}

namespace {
struct filter_input {
  device_array x;
  int dim;
  device_array initial; // may be absent
  ocu_shape state_shape;
  bool needs_final;
};
} // namespace

// Divided by LEADING in the precision of TYPE, as Octave does it.
static void read_coefficients(const octave_value &given, const octave_value &leading, ocu_type type,
                              ocu_coefficient *coefficients) {
  const auto on_host = [type](const octave_value &value) {
    const octave_value host = gather_nested(value);
    return ocu_real_type(type) == OCU_SINGLE ? host.as_single() : host.as_double();
  };
  const ComplexNDArray values =
      octave::binary_op(octave_value::op_el_div, on_host(given), on_host(leading))
          .complex_array_value();
  for (octave_idx_type k = 0; k < values.numel(); k++)
    coefficients[k] = {values(k).real(), values(k).imag()};
}

static octave_value_list filter_by_recurrence(const ocu_filter &filter, const filter_input &s) {
  device_array y;
  device_array final;
  check(ocu_filter_apply(&filter, s.x.get(), s.dim, s.initial.get(), y.slot(),
                         s.needs_final ? final.slot() : nullptr));
  return s.needs_final ? ovl(wrap(y), wrap(final.reshape(s.state_shape))) : ovl(wrap(y));
}

// The output and then the final state are the full convolution, plus the initial state at its
// start.
static octave_value_list filter_by_convolution(const device_array &taps, const filter_input &s) {
  const int64_t length = s.x.extent(s.dim);
  const int64_t order = taps.count() - 1;
  int64_t inner = 1;
  for (int dim = 0; dim < s.dim; dim++)
    inner *= s.x.extent(dim);
  const int64_t outer = s.x.count() / inner / length;
  const int along = inner == 1 ? 0 : 1;
  const auto lines_of = [&](int64_t count) {
    return shape_of(inner == 1 ? dim_vector(count, outer) : dim_vector(inner, count, outer));
  };
  static const int transposed[] = {1, 0, 2};
  const auto part = [&](int64_t first, int64_t count) {
    ocu_convolution how = {lines_of(count), {}, false};
    how.origin[along] = first;
    const ocu_shape tap_shape = ocu_shape_matrix(along ? 1 : order + 1, along ? order + 1 : 1);
    device_array sums = convolve(s.x.reshape(lines_of(length)), taps.reshape(tap_shape), how);
    if (!s.initial || first >= order)
      return sums;
    const device_array head =
        device_array::from(ocu_array_permute,
                           s.initial.reshape(shape_of({order, inner, outer})).get(), 3, transposed)
            .reshape(lines_of(order))
            .slice(along, {first, 1, std::min(count, order - first)});
    return elementwise(OCU_OP_plus,
                       {sums, device_array::from(ocu_array_grow, head.get(), &how.shape)});
  };
  octave_value_list results = ovl(wrap(part(0, length).reshape(s.x.shape())));
  if (s.needs_final) {
    const device_array tail = part(length, order).reshape(shape_of({inner, order, outer}));
    results(1) = wrap(
        device_array::from(ocu_array_permute, tail.get(), 3, transposed).reshape(s.state_shape));
  }
  return results;
}

static filter_input signal_argument(const octave_value_list &args, int nargout, int64_t order) {
  const ocu_type type = filtering_type(args.slice(0, std::min<octave_idx_type>(args.length(), 4)));
  filter_input s = {array_argument(args, 2).cast(type), 0, {}, {}, nargout == 2};
  s.dim = dim_argument(args, 4, s.x);
  require(s.x.count() > 0 && s.dim < s.x.shape().rank);
  dim_vector state_dims = s.x.dims();
  for (int dim = s.dim; dim > 0; dim--)
    state_dims(dim) = state_dims(dim - 1);
  state_dims(0) = order;
  s.state_shape = shape_of(state_dims);
  if (args.length() > 3 && !args(3).isempty()) {
    s.initial = array_argument(args, 3).cast(type);
    if (s.initial.is_vector() && s.x.is_vector())
      s.initial = s.initial.column();
    require(ocu_shape_equal(&s.initial.shape(), &s.state_shape));
  }
  return s;
}

GPU_FUNCTION(filter) {
  require(args.length() >= 3 && args.length() <= 5 && nargout <= 2);
  require(!args(0).isempty() && !args(1).isempty());
  const int64_t order = std::max(args(0).numel(), args(1).numel()) - 1;
  const filter_input s = signal_argument(args, nargout, order);
  const ocu_type type = s.x.type();
  const octave_value a = gather_nested(args(1));
  const octave_value leading = octave_value(a).index_op(ovl(1));
  require(leading.complex_value() != 0.0);
  const bool has_feedback = a.numel() > 1;
  // Past this, a thread for each line has too much to do.
  constexpr int64_t most_recurring_taps = 16;
  if (!has_feedback &&
      (order == 0 || order > most_recurring_taps || ocu_filter_has_few_lines(&s.x.shape(), s.dim)))
    return filter_by_convolution(
        elementwise(OCU_OP_rdivide, {to_device(args(0)).cast(type), to_device(leading).cast(type)}),
        s);
  require(order <= OCU_MAX_FILTER_ORDER);
  ocu_filter filter = {static_cast<int>(order), has_feedback, {}, {}};
  read_coefficients(args(0), leading, type, filter.b);
  read_coefficients(a, leading, type, filter.a);
  return filter_by_recurrence(filter, s);
}

COMPILED_PACKAGE_FUNCTION(upfirdn) {
  require(args.length() == 4 && args(0).isfloat() && args(1).isfloat() && args(0).ndims() == 2);
  require(args(2).isnumeric() && args(3).isnumeric());
  const bool is_row = args(0).rows() == 1 && args(0).numel() > 1;
  const device_array given = image_argument(args, 0).cast(OCU_DOUBLE);
  const device_array x = is_row ? given.column() : given;
  const device_array taps = image_argument(args, 1).cast(OCU_DOUBLE);
  const int64_t up = integer_argument(args(2));
  const int64_t down = integer_argument(args(3));
  constexpr int64_t most_factor = 1 << 20;
  require(taps.is_vector() && std::min(up, down) >= 1 && std::max(up, down) <= most_factor);
  const int64_t results = ((x.extent(0) - 1) * up + taps.count() - 1) / down + 1;
  const int64_t spacing = ((results - 1) / (OCU_PHASES_EACH * up) + 1) * up;
  ocu_primitive_call resample =
      primitive(OCU_PRIMITIVE_resample, OCU_DOUBLE, spacing * x.extent(1));
  resample.job.resampling = {x.extent(0), results, x.extent(1), taps.count(), up, down, spacing};
  // A thread's samples and results must fit in shared memory.
  constexpr int64_t most_tiled_factor = 8;
  const int64_t run = std::max<int64_t>(12 / std::max(up, down), 2);
  const int64_t tile = OCU_PRIMITIVE_THREADS * run * up;
  if (std::max(up, down) <= most_tiled_factor && taps.count() <= OCU_MOST_TILED_TAPS &&
      2 * results >= tile) {
    const int64_t tuned[] = {up, down, run};
    std::copy(std::begin(tuned), std::end(tuned), resample.tuned);
    resample.tuned_blocks = ((results - 1) / tile + 1) * x.extent(1);
    const int64_t terms = taps.count() / up + 1;
    resample.operations = 4 * static_cast<double>(results * x.extent(1) * terms);
  }
  const ocu_shape shape =
      is_row ? ocu_shape_matrix(1, results) : ocu_shape_matrix(results, x.extent(1));
  return wrap(run_primitive(resample, {x, taps}, {{OCU_DOUBLE, shape}})[0]);
}

} // namespace ocu
