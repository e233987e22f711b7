// Reflections, grids of coordinates, and conversions between subscripts and linear indices.
#include <numeric>

#include "graph/range.h"
#include "oct/functions/core_function.h"
#include "oct/functions/formula.h"

namespace ocu {

// Octave's code leaves a host array on the host, whatever the other arguments are.
static device_array resident_argument(const octave_value_list &args, int k) {
  require(is_gpu(args(k)) && !args(k).isempty());
  return array_of(args(k));
}

static device_array flipped(const device_array &x, int dim) {
  return x.slice(dim, {x.extent(dim) - 1, -1, x.extent(dim)});
}

CORE_FUNCTION(flip, 1) {
  require(args.length() <= 2);
  const device_array x = resident_argument(args, 0);
  return wrap(flipped(x, dim_argument(args, 1, x)));
}
CORE_FUNCTION(flipud, 1) {
  require(args.length() == 1);
  return wrap(flipped(resident_argument(args, 0), 0));
}
CORE_FUNCTION(fliplr, 1) {
  require(args.length() == 1);
  return wrap(flipped(resident_argument(args, 0), 1));
}

CORE_FUNCTION(rot90, 1) {
  require(args.length() == 1 || (args.length() == 2 && args(1).isnumeric()));
  const device_array x = resident_argument(args, 0);
  const int64_t turns = args.length() == 2 ? integer_argument(args(1)) & 3 : 1;
  require(x.shape().rank == 2 && turns != 0);
  return wrap(turns == 2 ? flipped(flipped(x, 0), 1) : flipped(x, turns == 1).transpose());
}

// Each of RANK vectors spread over the dimensions of the others. One vector may stand for all.
static octave_value_list spread_vectors(const octave_value_list &args, int rank, bool is_x_across) {
  require(rank >= 2 && rank <= OCU_MAX_RANK && (args.length() == rank || args.length() == 1));
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  ocu_shape shape = scalar;
  std::vector<device_array> lines;
  for (int k = 0; k < rank; k++) {
    const device_array x = resident_argument(args, k % static_cast<int>(args.length()));
    require(x.is_vector());
    const int dim = is_x_across && k < 2 ? 1 - k : k;
    shape = ocu_shape_with(&shape, dim, x.count());
    lines.push_back(x.reshape(ocu_shape_with(&scalar, dim, x.count())));
  }
  check(ocu_shape_check(&shape));
  octave_value_list results(rank);
  for (int k = 0; k < rank; k++)
    results(k) = wrap(lines[k].broadcast(shape));
  return results;
}

CORE_FUNCTION(meshgrid, 3) {
  return spread_vectors(args, nargout == 3 || args.length() == 3 ? 3 : 2, true);
}
CORE_FUNCTION(ndgrid, OCU_MAX_RANK) {
  return spread_vectors(args, std::max(nargout, static_cast<int>(args.length())), false);
}

// The size that an array of size DIMS has under COUNT subscripts.
static std::vector<int64_t> folded_size(const octave_value &dims, int count) {
  require(dims.isnumeric());
  const std::vector<int64_t> given = integer_list(ovl(dims), 0);
  require(!given.empty());
  std::vector<int64_t> lengths(count, 1);
  double total = 1;
  for (int k = 0; k < static_cast<int>(given.size()); k++) {
    total *= static_cast<double>(given[k]);
    require(given[k] >= 1 && total < 0x1p53);
    lengths[std::min(k, count - 1)] *= given[k];
  }
  return lengths;
}

// Argument K as doubles. It waits only if its range does not prove them subscripts up to MOST.
static device_array subscripts_argument(const octave_value_list &args, int k, int64_t most) {
  const device_array x = array_argument(args, k);
  require(x.count() > 0 && x.type() != OCU_LOGICAL && !ocu_is_complex(x.type()) &&
          largest_subscript(x, most) <= most);
  return x.cast(OCU_DOUBLE);
}

static device_array whole_constant(int64_t value) {
  return constant(static_cast<double>(value));
}

GPU_FUNCTION(ind2sub) {
  require(args.length() == 2);
  const int count = std::max(nargout, 1);
  const std::vector<int64_t> lengths = folded_size(args(0), count);
  const int64_t total =
      std::accumulate(lengths.begin(), lengths.end(), int64_t{1}, std::multiplies());
  device_array rest = subscripts_argument(args, 1, total) - constant(1);
  octave_value_list results(count);
  for (int k = 0; k < count; k++) {
    device_array offsets = rest;
    if (k < count - 1) {
      rest = elementwise(OCU_OP_floor, {rest / whole_constant(lengths[k])});
      offsets = offsets - rest * whole_constant(lengths[k]);
    }
    const device_array subscripts = offsets + constant(1);
    // Interval arithmetic cannot see that the difference is a remainder.
    ocu_array_bound_subscripts(subscripts.get(), lengths[k], false);
    results(k) = wrap(subscripts);
  }
  return results;
}

GPU_FUNCTION(sub2ind) {
  require(args.length() >= 2);
  const std::vector<int64_t> lengths = folded_size(args(0), static_cast<int>(args.length() - 1));
  device_array indices = subscripts_argument(args, 1, lengths[0]);
  int64_t stride = lengths[0];
  for (int k = 2; k < args.length(); stride *= lengths[k++ - 1]) {
    require(args(k).dims() == args(1).dims());
    indices = indices +
              (subscripts_argument(args, k, lengths[k - 1]) - constant(1)) * whole_constant(stride);
  }
  ocu_array_bound_subscripts(indices.get(), stride, false);
  return wrap(indices);
}

} // namespace ocu
