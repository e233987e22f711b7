// Functions that join and rearrange arrays.
#include <algorithm>

#include <octave/Cell.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/indexing/indexing.h"
#include "oct/runtime/builtin_wrapper.h"
#include "oct/value/sparse_value.h"
#include "ops/join.h"

namespace ocu {

// The first integer class wins, then single, then double.
static ocu_type joined_type(const octave_value_list &args) {
  ocu_type type = OCU_LOGICAL;
  bool has_complex = false;
  for (int k = 0; k < args.length(); k++) {
    require(is_array(args(k)));
    const ocu_type next = ocu_real_type(type_of(args(k)));
    has_complex |= args(k).iscomplex();
    if (!ocu_is_integer(type) && next != OCU_LOGICAL && (type != OCU_SINGLE || next != OCU_DOUBLE))
      type = next;
  }
  require(!has_complex || !ocu_is_integer(type));
  return has_complex ? ocu_complex_type(type) : type;
}

// Beside a cell, an array becomes one of its elements and stays on the device.
static std::optional<octave_value_list> as_cells(octave_value_list args) {
  bool has_cell = false;
  for (int k = 0; k < args.length(); k++) {
    has_cell |= args(k).iscell();
    if (is_gpu(args(k)))
      args(k) = args(k).isempty() ? Cell() : Cell(args(k));
  }
  return has_cell ? std::optional(args) : std::nullopt;
}

using size_rule = bool (dim_vector::*)(const dim_vector &, int);

static octave_value concatenate(const octave_value_list &args, int dim, size_rule add_size) {
  require(!args.empty());
  if (const auto cells = as_cells(args))
    return call_host("cat", ovl(dim + 1).append(*cells), 1)(0);
  const ocu_type type = joined_type(args);
  dim_vector dims = args(0).dims();
  for (int k = 1; k < args.length(); k++)
    require((dims.*add_size)(args(k).dims(), dim));
  std::vector<device_array> pieces;
  std::vector<ocu_array *> arrays;
  for (int k = 0; k < args.length(); k++) {
    pieces.push_back(to_device(args(k)).cast(type));
    arrays.push_back(pieces.back().get());
  }
  const ocu_shape shape = shape_of(dims);
  return wrap(device_array::from(ocu_array_concatenate, &shape, dim, args.length(), arrays.data()));
}

// Brackets replace any error of a method with "method failed", so the reason goes out as a warning.
static octave_value join_row_or_column(const char *name, const octave_value_list &args, int dim) {
  try {
    try {
      return concatenate(args, dim, &dim_vector::hvcat);
    } catch (const declined &) {
      return fall_back(name, args, 1)(0);
    }
  } catch (const octave::execution_exception &failure) {
    warning_with_id("cuda:concatenation", "%s", failure.message().c_str());
    throw;
  }
}

GPU_FUNCTION(horzcat) {
  return join_row_or_column("horzcat", args, 1);
}
GPU_FUNCTION(vertcat) {
  return join_row_or_column("vertcat", args, 0);
}

GPU_FUNCTION(cat) {
  require(args.length() >= 2);
  const int dim = dim_argument(args, 0, {});
  // Past the second dimension, Octave passes over leading [] if there are at least three pieces.
  int first = 1;
  while (dim > 1 && args.length() > 3 && first < args.length() - 1 &&
         args(first).dims().zero_by_zero())
    first++;
  octave_value_list pieces = args.slice(1, args.length() - 1);
  if (first > 1 && !args(first).dims().zero_by_zero() && !as_cells(pieces)) {
    const ocu_type type = joined_type(pieces);
    pieces = args.slice(first, args.length() - first);
    pieces(0) = wrap(to_device(pieces(0)).cast(type));
  }
  return concatenate(pieces, dim, &dim_vector::concat);
}

// Called without dispatch, as cell2mat does, Octave's cat would reach our method without its DIM.
WRAP_BUILTINS(cat) {
  wrap_builtin(
      "cat", [](const wrapped_builtin &builtin, const octave_value_list &args, int nargout) {
        return has_gpu(args) ? call("cat", args, nargout) : builtin.call_original(args, nargout);
      });
}

static octave_value permute(const octave_value_list &args, bool is_inverse) {
  require(args.length() == 2);
  const device_array x = array_argument(args, 0);
  const std::vector<int64_t> given = integer_list(args, 1);
  const int rank = static_cast<int>(given.size());
  require(rank >= x.shape().rank && rank <= OCU_MAX_RANK);
  int order[OCU_MAX_RANK];
  for (int k = 0; k < rank; k++) {
    require(given[k] >= 1 && given[k] <= rank &&
            std::count(given.begin(), given.end(), given[k]) == 1);
    order[is_inverse ? given[k] - 1 : k] = is_inverse ? k : static_cast<int>(given[k] - 1);
  }
  return wrap(device_array::from(ocu_array_permute, x.get(), rank, order));
}

GPU_FUNCTION(permute) {
  return permute(args, false);
}
GPU_FUNCTION(ipermute) {
  return permute(args, true);
}

// X with each element repeated, or each dimension whole, COUNTS times, from dimension FIRST on. A
// dimension is split in two, so several passes may be needed to stay within the limit on them.
static device_array repeat(const device_array &x, const std::vector<int64_t> &counts,
                           bool each_element, int first = 0) {
  const int end = std::min<int>(first + OCU_MAX_RANK / 2 - 1, static_cast<int>(counts.size()));
  ocu_shape shape = x.shape();
  std::vector<int64_t> source = {1};
  std::vector<int64_t> spread = {1};
  bool are_singletons = true;
  for (int dim = 0; dim < std::max(x.shape().rank, end); dim++) {
    const int64_t length = x.extent(dim);
    const int64_t times = dim >= first && dim < end ? counts[dim] : 1;
    int64_t total = 0;
    shape = ocu_shape_with(&shape, dim,
                           __builtin_mul_overflow(length, times, &total) ? INT64_MAX : total);
    are_singletons &= length == 1 || times == 1;
    source.back() = spread.back() *= each_element && times > 1 ? 1 : length;
    if (times > 1) {
      source.insert(source.end(), {1, each_element ? length : 1});
      spread.insert(spread.end(), {times, each_element ? length : 1});
    }
  }
  check(ocu_shape_check(&shape));
  const auto shape_from = [](const std::vector<int64_t> &extents) {
    ocu_shape made;
    check(ocu_shape_make(static_cast<int64_t>(extents.size()), extents.data(), &made));
    return made;
  };
  const device_array repeated =
      are_singletons ? x.broadcast(shape)
                     : x.reshape(shape_from(source)).broadcast(shape_from(spread)).reshape(shape);
  return end < static_cast<int>(counts.size()) ? repeat(repeated, counts, each_element, end)
                                               : repeated;
}

static octave_value repeat_along_each(const octave_value &array, const std::vector<int64_t> &counts,
                                      bool each_element) {
  require(is_array(array) && !array.isempty() && counts.size() <= OCU_MAX_RANK);
  const device_array x = to_device(array);
  ocu_shape shape = x.shape();
  if (*std::min_element(counts.begin(), counts.end()) <= 0) {
    for (int dim = 0; dim < static_cast<int>(counts.size()); dim++)
      shape = ocu_shape_with(&shape, dim,
                             x.extent(dim) * std::clamp<int64_t>(counts[dim], 0, INT32_MAX));
    return wrap(device_array::from(ocu_array_new, x.type(), &shape));
  }
  return wrap(repeat(x, counts, each_element));
}

// Sizes are often gpuArrays, since nnz and sum give those.
static octave_value_list with_host_sizes(octave_value_list args) {
  for (int k = 1; k < args.length(); k++)
    if (is_gpu(args(k)))
      args(k) = gathered(args(k));
  return args;
}

GPU_FUNCTION(repmat) {
  require(args.length() >= 2);
  if (is_gpu(args(0))) {
    try {
      std::vector<int64_t> counts = integer_list(args, 1);
      require(!counts.empty() && *std::max_element(counts.begin(), counts.end()) >= 0);
      if (counts.size() == 1)
        counts.push_back(counts[0]);
      return repeat_along_each(args(0), counts, false);
    } catch (const declined &) {
      require(!args(0).isempty());
    }
  }
  return call_host("repmat", with_host_sizes(args), 1);
}

GPU_FUNCTION(reshape) {
  require(!args.empty() && !is_gpu_sparse(args(0)));
  return call_host("reshape", with_host_sizes(args), 1);
}

// With one count for each dimension.
GPU_FUNCTION(repelem) {
  require(args.length() >= 2 && nargout <= 1);
  std::vector<int64_t> counts;
  for (int k = 1; k < args.length(); k++) {
    counts.push_back(integer_argument(args(k)));
    require(args(k).isnumeric() && counts.back() >= 0);
  }
  if (counts.size() == 1) {
    require(args(0).dims().isvector());
    counts.insert(args(0).rows() == 1 ? counts.begin() : counts.end(), 1);
  }
  const octave_value y = repeat_along_each(args(0), counts, true);
  return args.length() == 3 && y.ndims() > 3 ? y.reshape(y.dims().redim(3)) : y; // as Octave does
}

GPU_FUNCTION(kron) {
  require(args.length() == 2 && !(args(0).is_diag_matrix() && args(1).is_diag_matrix()));
  const device_array a = as_float(array_argument(args, 0));
  const device_array b = as_float(array_argument(args, 1));
  require(a.shape().rank == 2 && b.shape().rank == 2 && a.count() > 0 && b.count() > 0);
  const device_array blocks =
      elementwise(OCU_OP_times, {a.reshape(dim_vector(1, a.extent(0), 1, a.extent(1))),
                                 b.reshape(dim_vector(b.extent(0), 1, b.extent(1)))});
  return wrap(blocks.reshape(dim_vector(a.extent(0) * b.extent(0), a.extent(1) * b.extent(1))));
}

// The elements on one side of a diagonal.
static octave_value triangle(const octave_value_list &args, ocu_op keeps) {
  const bool is_packed = !args.empty() && args(args.length() - 1).is_string() &&
                         args(args.length() - 1).string_value() == "pack";
  const octave_value_list numbers = args.slice(0, args.length() - is_packed);
  const device_array x = array_argument(numbers, 0);
  require(numbers.length() <= 2 && x.shape().rank == 2);
  const int64_t diagonal = numbers.length() == 2
                               ? std::clamp(integer_argument(numbers(1)), -x.extent(0), x.extent(1))
                               : 0;
  const device_array rows =
      advance(iota(ocu_shape_matrix(x.extent(0), 1)), integer_constant(diagonal), 1);
  const device_array is_kept =
      apply(keeps, OCU_LOGICAL, {iota(ocu_shape_matrix(1, x.extent(1))), rows});
  return wrap(is_packed ? index(x, ovl(wrap(is_kept))).column()
                        : apply(OCU_OP_merge, x.type(), {is_kept, x, constant(0).cast(x.type())}));
}

GPU_FUNCTION(tril) {
  return triangle(args, OCU_OP_le);
}
GPU_FUNCTION(triu) {
  return triangle(args, OCU_OP_ge);
}

static device_array rotated(const device_array &x, int dim, int64_t shift) {
  const int64_t length = x.extent(dim);
  const int64_t moved = (shift % length + length) % length;
  return join(x.shape(), dim,
              {x.slice(dim, {length - moved, 1, moved}), x.slice(dim, {0, 1, length - moved})});
}

GPU_FUNCTION(circshift) {
  require(args.length() == 2 || args.length() == 3);
  device_array x = array_argument(args, 0);
  require(x.count() > 0);
  const std::vector<int64_t> shifts = integer_list(args.slice(0, 2), 1);
  require(!shifts.empty() &&
          static_cast<int>(shifts.size()) <= (args.length() == 3 ? 1 : x.shape().rank));
  const int first = shifts.size() == 1 ? dim_argument(args, 2, x) : 0;
  require(first < x.shape().rank);
  for (int k = 0; k < static_cast<int>(shifts.size()); k++)
    x = rotated(x, first + k, shifts[k]);
  return wrap(x);
}

// Rotates each dimension, or the one that is given, by half its length, rounded down or up.
static octave_value shift_halves(const octave_value_list &args, int rounding) {
  device_array x = array_argument(args, 0);
  const int only = args.length() > 1 ? dim_argument(args, 1, x) : -1;
  require(args.length() <= 2 && x.count() > 0 && only < x.shape().rank);
  for (int dim = 0; dim < x.shape().rank; dim++)
    x = only < 0 || dim == only ? rotated(x, dim, (x.extent(dim) + rounding) / 2) : x;
  return wrap(x);
}

GPU_FUNCTION(fftshift) {
  return shift_halves(args, 0);
}
GPU_FUNCTION(ifftshift) {
  return shift_halves(args, 1);
}

} // namespace ocu
