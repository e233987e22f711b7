// histc and accumarray.
#include <algorithm>
#include <cmath>

#include <octave/Cell.h>
#include <octave/parse.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/dispatch/scripts.h"
#include "oct/indexing/indexing.h"
#include "routines/sorting/bins.h"

namespace ocu {

static bool has_elements(const octave_value &value) {
  return is_array(value) && !value.isempty();
}

static octave_value numeric_column(const octave_value &value) {
  const octave_value column = value.reshape(dim_vector(value.numel(), 1));
  return value.islogical() ? octave::feval("double", column, 1)(0) : column;
}

// For each element of BINS, which lie along DIM, its subscript in COUNTS; 0 for one in no bin.
static device_array cells_by_line(const device_array &bins, int dim, const ocu_shape &counts) {
  const device_array cells = from_one(positions_along(counts, dim, bins));
  return apply(OCU_OP_merge, OCU_DOUBLE,
               {elementwise(OCU_OP_gt, {bins, constant(0)}), cells, constant(0)});
}

GPU_FUNCTION(histc) {
  require(args.length() >= 2 && args.length() <= 3 && nargout <= 2);
  require(has_elements(args(0)) && args(0).isreal() && has_elements(args(1)) && args(1).isreal());
  const device_array given = to_device(args(0));
  const device_array x = given.type() == OCU_LOGICAL ? given.cast(OCU_DOUBLE) : given;
  const int dim = dim_argument(args, 2, x);
  require(dim < x.shape().rank);
  octave_value given_edges = numeric_column(args(1));
  if (!octave::feval("issorted", given_edges, 1)(0).is_true()) {
    warning("histc: edge values not sorted on input");
    given_edges = octave::feval("sort", given_edges, 1)(0);
  }
  const device_array edges = to_device(given_edges);
  const device_array last = edges.slice(0, {edges.count() - 1, 1, 1});
  const device_array bins =
      elementwise(OCU_OP_times, {to_device(call("lookup", ovl(wrap(edges), wrap(x)))),
                                 elementwise(OCU_OP_le, {x, last})});
  const ocu_shape shape = ocu_shape_with(&x.shape(), dim, edges.count());
  check(ocu_shape_check(&shape));
  const device_array cells = x.count() == x.extent(dim) ? bins : cells_by_line(bins, dim, shape);
  return ovl(wrap(count_bins(cells, ocu_shape_count(&shape)).reshape(shape)), wrap(bins));
}

// A column of subscripts for each dimension.
static std::vector<device_array> subscript_columns(const octave_value &given) {
  const Cell parts = given.iscell() ? given.cell_value() : Cell(given);
  std::vector<device_array> columns;
  for (octave_idx_type k = 0; k < parts.numel(); k++) {
    require(has_elements(parts(k)) && parts(k).isnumeric() && parts(k).isreal() &&
            parts(k).numel() == parts(0).numel());
    columns.push_back(to_device(parts(k)));
  }
  require(!columns.empty());
  if (given.iscell()) {
    for (device_array &each : columns)
      each = each.column();
    return columns;
  }
  const device_array matrix = columns[0];
  require(matrix.shape().rank == 2 && matrix.extent(1) <= OCU_MAX_RANK);
  columns.clear();
  for (int64_t k = 0; k < matrix.extent(1); k++)
    columns.push_back(matrix.slice(1, {k, 1, 1}));
  return columns;
}

namespace {
// The result's shape, and the linear subscript in it of each value.
struct binning {
  binning(const octave_value &subscripts, const octave_value &size) {
    const std::vector<device_array> columns = subscript_columns(subscripts);
    std::vector<int64_t> extents;
    if (size.isempty())
      for (const device_array &column : columns)
        extents.push_back(largest_subscript(column));
    else
      extents = integer_list(size, 0);
    require(size.isempty() || (size.isnumeric() && extents.size() > 1));
    require(columns.size() == 1 || columns.size() == extents.size());
    for (const int64_t extent : extents)
      require(extent >= 1 && extent < INT64_MAX);
    require(extents.size() <= OCU_MAX_RANK);
    check(ocu_shape_make(static_cast<int64_t>(extents.size()), extents.data(), &shape));
    count = ocu_shape_count(&shape);
    int64_t stride = 1;
    for (size_t k = 0; k < columns.size(); stride *= extents[k++]) {
      const int64_t limit = columns.size() == 1 ? count : extents[k];
      require(largest_subscript(columns[k], limit) <= limit);
      cells = k == 0 ? columns[0]
                     : advance(cells.cast(OCU_INT64),
                               apply(OCU_OP_position, OCU_INT64, {columns[k]}), stride);
    }
  }

  device_array reduce(const device_array &values, ocu_reducer reducer) const {
    const device_array each = values.count() == 1 ? values.broadcast(cells.shape()) : values;
    return device_array::from(ocu_reduce_bins, cells.get(), each.get(), count, reducer);
  }

  void fill_empty(device_array &totals, const octave_value &fill) const {
    assign(totals, wrap(elementwise(OCU_OP_eq, {count_bins(cells, count), constant(0)})), fill);
  }

  ocu_shape shape;
  int64_t count;
  device_array cells;
};
} // namespace

static bool is_zero(const octave_value &scalar) {
  return scalar.complex_value() == 0.0;
}

static device_array sums(const binning &bins, device_array values, const octave_value &fill) {
  values = as_float(values);
  const double step =
      values.type() == OCU_DOUBLE && values.count() == 1 ? values.read<double>() : NAN;
  device_array totals;
  if (std::isfinite(step) && step == std::floor(step)) // adding 0 turns -0 into an empty bin's 0
    totals = elementwise(
        OCU_OP_plus,
        {elementwise(OCU_OP_times, {count_bins(bins.cells, bins.count), constant(step)}),
         constant(0)});
  else
    totals = bins.reduce(values, OCU_REDUCE_Sum);
  if (!is_zero(fill))
    bins.fill_empty(totals, fill);
  return totals;
}

// Octave fills the empty bins of floating-point extremes only with 0, and only if no value lies on
// the wrong side of it. Otherwise they are NaN.
static device_array extremes_by_bin(const binning &bins, const device_array &values,
                                    const octave_value &fill, bool is_max) {
  device_array totals = bins.reduce(values, is_max ? OCU_REDUCE_Largest : OCU_REDUCE_Smallest);
  if (!ocu_is_float(values.type())) {
    totals = values.type() == OCU_LOGICAL ? totals.cast(OCU_DOUBLE) : totals;
    if (!fill.isnan().is_true())
      bins.fill_empty(totals, fill);
  } else if (is_zero(fill)) {
    const device_array is_filled =
        elementwise(is_max ? OCU_OP_ge : OCU_OP_le, {values, constant(0)}).reduce(OCU_REDUCE_All);
    totals = apply(OCU_OP_merge, totals.type(),
                   {elementwise(OCU_OP_and, {elementwise(OCU_OP_isnan, {totals}), is_filled}),
                    constant(0), totals});
  }
  return totals;
}

static bool is_among(const std::string &name, std::initializer_list<const char *> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

static bool is_statistic(const std::string &name, const octave_value &values) {
  return is_among(name, {"numel", "length", "nnz"}) ||
         (values.islogical() && is_among(name, {"any", "all", "mean"})) ||
         (values.isfloat() && is_among(name, {"mean", "sumsq", "var", "std", "median"}));
}

GPU_FUNCTION(accumarray) {
  require(args.length() >= 2 && args.length() <= 6 && nargout <= 1);
  const auto option = [&](int k, const octave_value &otherwise) {
    return k < args.length() && !args(k).isempty() ? gather_nested(args(k)) : otherwise;
  };
  const octave_value size = option(2, Matrix());
  const octave_value function = option(3, Matrix());
  const octave_value fill = option(4, 0.0);
  const double is_sparse = scalar_argument(option(5, 0.0));
  require(function.isempty() || function.is_function_handle());
  const std::string name =
      function.isempty() ? "sum" : call_host("func2str", function, 1)(0).string_value();
  if (is_sparse == 1 && name == "sum")
    return call_host("accumarray", ovl(args(0), args(1), size, function, fill, true), 1);
  const bool is_extreme = args(1).isreal() && is_among(name, {"min", "max"});
  require(is_sparse == 0 && has_elements(args(1)) && is_array(fill) && fill.numel() == 1 &&
          (name == "sum" || is_extreme || is_statistic(name, args(1))));
  const binning bins(args(0), size);
  const device_array values = to_device(args(1));
  require(values.count() == 1 || (values.is_vector() && values.count() == bins.cells.count()));
  const device_array totals =
      name == "sum" ? sums(bins, values, fill)
      : is_extreme  ? extremes_by_bin(bins, values, fill, name == "max")
                    : to_device(call_script("bin_statistic",
                                            ovl(name, wrap(bins.cells),
                                                static_cast<double>(bins.count), wrap(values), fill),
                                            1)(0));
  return wrap(totals.reshape(bins.shape));
}

} // namespace ocu
