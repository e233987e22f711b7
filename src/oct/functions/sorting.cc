// sort and lookup.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "graph/range.h"
#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/value/narrowing.h"
#include "routines/sorting/sort.h"

namespace ocu {

namespace {
struct sorted {
  device_array values;
  device_array indices;
};
} // namespace

static sorted sort_real_columns(const device_array &x, bool descends, bool needs_indices) {
  sorted result;
  check(ocu_sort_columns(x.get(), descends, result.values.slot(),
                         needs_indices ? result.indices.slot() : nullptr));
  return result;
}

// From each column of X, the elements in the ROWS that are given for it.
static device_array pick_rows(const device_array &x, const device_array &rows) {
  const device_array positions = advance(apply(OCU_OP_position, OCU_INT64, {rows}),
                                         iota(ocu_shape_with(&x.shape(), 0, 1)), x.extent(0));
  return x.gather(positions);
}

// By modulus, then by argument in (-pi, pi]. All NaNs are equal. FLAG is as from complex_flag.
static sorted sort_complex_columns(const device_array &z, const device_array &flag, bool descends) {
  const ocu_type real = ocu_real_type(z.type());
  const auto replace = [real](const device_array &x, const device_array &where, double value) {
    return apply(OCU_OP_merge, real, {where, constant(value), x});
  };
  const device_array is_nan = elementwise(OCU_OP_isnan, {z});
  const device_array angles = replace(elementwise(OCU_OP_arg, {z}), is_nan, 0);
  device_array phases = replace(angles, elementwise(OCU_OP_eq, {angles, constant(-M_PI)}), M_PI);
  device_array sizes = replace(elementwise(OCU_OP_abs, {z}), is_nan, NAN);
  if (flag) {
    phases = by_flag(flag, phases, constant(0));
    sizes = by_flag(flag, sizes, real_part(z));
  }
  const device_array by_phase = sort_real_columns(phases, descends, true).indices;
  const device_array order =
      pick_rows(by_phase, sort_real_columns(pick_rows(sizes, by_phase), descends, true).indices);
  return {pick_rows(z, order), order};
}

static device_array swap_with_first(const device_array &x, int dim) {
  int order[OCU_MAX_RANK];
  std::iota(order, order + OCU_MAX_RANK, 0);
  std::swap(order[0], order[dim]);
  return device_array::from(ocu_array_permute, x.get(), std::max(x.shape().rank, dim + 1), order);
}

GPU_FUNCTION(sort) {
  const device_array x = array_argument(args, 0);
  require(x.count() > 0 && nargout <= 2);
  const octave_value &last = args(args.length() - 1);
  const bool has_mode = args.length() > 1 && last.is_string();
  const std::string mode = has_mode ? last.string_value() : "ascend";
  const bool descends = mode == "descend";
  const octave_value_list numbers = args.slice(0, args.length() - (has_mode ? 1 : 0));
  require((descends || mode == "ascend") && numbers.length() <= 2);
  const int dim = dim_argument(numbers, 1, x);
  // Versions of Octave differ on whether this is an error.
  if (dim >= x.shape().rank && nargout == 2)
    call_host("sort", ovl(sample_of(x.type(), x.count() == 1), dim + 1), 2);
  if (x.extent(dim) == 1)
    return ovl(wrap(x), wrap(constant(1).broadcast(x.shape())));
  const bool is_one_line = x.extent(dim) == x.count();
  const device_array columns = is_one_line ? x.column() : dim > 0 ? swap_with_first(x, dim) : x;
  const sorted result = ocu_is_complex(x.type())
                            ? sort_complex_columns(columns, complex_flag(args(0)), descends)
                            : sort_real_columns(columns, descends, nargout == 2);
  const auto restore = [&](const device_array &y) {
    return wrap(is_one_line ? y.reshape(x.shape()) : dim > 0 ? swap_with_first(y, dim) : y);
  };
  return nargout == 2 ? ovl(restore(result.values), restore(result.indices))
                      : ovl(restore(result.values));
}

// NaN comes last either way, and only a rising sort puts it there.
static device_array first_rows_in_order(const device_array &x, int64_t wanted, bool descends) {
  const bool negates = descends && ocu_is_float(x.type());
  const device_array key = negates ? apply(OCU_OP_uminus, x.type(), {x}) : x;
  return sort_real_columns(key, descends && !negates, true).indices.slice(0, {0, 1, wanted});
}

// The WANTED first elements of a column lie in the chunks whose own first elements come first, or
// after the last whole chunk. This gives those rows, rising, so that ties keep their order.
static device_array candidate_rows(const device_array &x, int64_t wanted, bool descends) {
  const int64_t length = x.extent(0), columns = x.extent(1);
  const int64_t share = length / wanted;
  const int64_t width = int64_t{1} << (std::ilogb(static_cast<double>(share)) + 1) / 2;
  const int64_t chunks = length / width, rest = length % width;
  const device_array firsts = x.slice(0, {0, 1, chunks * width})
                                  .reshape(dim_vector(width, chunks, columns))
                                  .reduce(descends ? OCU_REDUCE_Largest : OCU_REDUCE_Smallest, 0)
                                  .reshape(dim_vector(chunks, columns));
  const device_array chosen =
      sort_real_columns(first_rows_in_order(firsts, wanted, descends), false, false).values;
  const device_array starts =
      apply(OCU_OP_position, OCU_INT64, {chosen}).reshape(dim_vector(1, wanted, columns));
  device_array rows = from_one(advance(iota(ocu_shape_matrix(width, 1)), starts, width))
                          .reshape(dim_vector(width * wanted, columns));
  if (rest == 0)
    return rows;
  const device_array tail =
      from_one(advance(iota(ocu_shape_matrix(rest, 1)), integer_constant(chunks), width));
  return join(ocu_shape_matrix(width * wanted + rest, columns), 0,
              {rows, tail.broadcast(ocu_shape_matrix(rest, columns))});
}

// (X, DIM, K, DESCENDS) gives the first K indices of a sort, with NaN last. X is real, and
// K is from 1 to the lines' length.
INTERNAL_FUNCTION(leading_places) {
  enum { LEAST_SHARE = 64, ONE_TILE = 4096 };
  require(args.length() == 4 && args(0).isreal());
  const device_array given = array_argument(args, 0);
  const int dim = dim_argument(args, 1, given);
  const int64_t wanted = args(2).int64_value(), length = given.extent(dim);
  const bool descends = args(3).is_true();
  require(given.count() > 0 && dim < given.shape().rank && wanted >= 1 && wanted <= length);
  const device_array lines = dim > 0 ? swap_with_first(given, dim) : given;
  const device_array x = lines.reshape(dim_vector(length, given.count() / length));
  device_array places;
  // A few short lines take one launch as they are.
  if (length / wanted < LEAST_SHARE || (length <= ONE_TILE && x.count() < 256 * ONE_TILE)) {
    places = first_rows_in_order(x, wanted, descends);
  } else {
    const device_array rows = candidate_rows(x, wanted, descends);
    places = pick_rows(rows, first_rows_in_order(pick_rows(x, rows), wanted, descends));
    ocu_array_bound_subscripts(places.get(), length, false);
  }
  places = places.reshape(ocu_shape_with(&lines.shape(), 0, wanted));
  return wrap(dim > 0 ? swap_with_first(places, dim) : places);
}

static device_array search(const device_array &table, const device_array &y, bool must_match) {
  const device_array passed = device_array::from(ocu_array_search, table.get(), y.get());
  if (!must_match)
    return passed.cast(OCU_DOUBLE);
  const device_array last = apply(OCU_OP_max, OCU_INT64, {passed, integer_constant(1)});
  const device_array entry = table.gather(apply(OCU_OP_position, OCU_INT64, {last}));
  return apply(OCU_OP_merge, OCU_DOUBLE,
               {apply(OCU_OP_eq, OCU_LOGICAL, {entry, y}), passed, constant(0)});
}

GPU_FUNCTION(lookup) {
  device_array table = array_argument(args, 0);
  device_array y = array_argument(args, 1);
  require(args(0).isnumeric() && args(1).isnumeric() && table.shape().rank == 2 &&
          std::min(table.extent(0), table.extent(1)) <= 1 && nargout <= 1);
  require(args.length() == 2 || (args.length() == 3 && args(2).is_string()));
  const std::string options = args.length() == 3 ? args(2).string_value() : "";
  const auto has = [&](char option) { return options.find(option) != std::string::npos; };
  const bool must_match = has('m') || has('b');
  require(must_match ? options.size() == 1 : options.find_first_not_of("lr") == std::string::npos);
  if (ocu_is_complex(table.type()) || ocu_is_complex(y.type())) {
    const auto flag_of = [](const octave_value &value) {
      const device_array flag = complex_flag(value);
      return flag ? flag : constant(value.iscomplex()).cast(OCU_LOGICAL);
    };
    const device_array flag = elementwise(OCU_OP_or, {flag_of(args(0)), flag_of(args(1))});
    for (device_array *each : {&table, &y})
      *each = by_flag(flag, elementwise(OCU_OP_abs, {*each}), real_part(*each));
  }
  const ocu_type type = table.type() == y.type()                               ? y.type()
                        : table.type() == OCU_SINGLE || y.type() == OCU_SINGLE ? OCU_SINGLE
                                                                               : OCU_DOUBLE;
  device_array found = table.count() == 0 || y.count() == 0
                           ? constant(0).broadcast(y.shape())
                           : search(table.cast(type), y.cast(type), must_match);
  if (has('r'))
    found = elementwise(OCU_OP_min, {found, constant(static_cast<double>(table.count() - 1))});
  if (has('l'))
    found = elementwise(OCU_OP_max, {found, constant(1)});
  return wrap(has('b') ? found.cast(OCU_LOGICAL) : found);
}

// (PART, WHOLE) gives PART, to be ordered as WHOLE would be.
INTERNAL_FUNCTION(ordered_as) {
  require(args.length() == 2);
  if (!args(0).iscomplex())
    return args(0);
  return octave_value(new gpu_value(array_argument(args, 0), complexity{complex_flag(args(1))}));
}

} // namespace ocu
