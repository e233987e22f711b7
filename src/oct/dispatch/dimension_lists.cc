#include "oct/dispatch/dimension_lists.h"

#include <algorithm>
#include <numeric>

#include "oct/dispatch/dispatch.h"

namespace ocu {

int find_dimension_list(const function_entry &entry, const octave_value_list &args) {
  int all = 0;
  for (int k = 1, number = 1; entry.dimension_argument > 0 && k < args.length(); k++)
    if (!args(k).is_string() && ++number == entry.dimension_argument)
      return args(k).isnumeric() && args(k).numel() > 1 && all == 0 ? k : 0;
    else if (number + 1 == entry.dimension_argument && all == 0 && is_word(args(k), "all"))
      all = k;
  return all;
}

// From 0, and rising.
static std::vector<int64_t> read_dimensions(const std::string &name, const octave_value &list) {
  try {
    std::vector<int64_t> dims = integer_list(list, 0);
    std::sort(dims.begin(), dims.end());
    require(dims[0] >= 1 && std::adjacent_find(dims.begin(), dims.end()) == dims.end());
    for (int64_t &dim : dims)
      dim--;
    return dims;
  } catch (const declined &) {
    error_with_id("cuda:invalid-input",
                  "%s: give the dimensions as a vector of distinct positive whole numbers",
                  name.c_str());
  }
}

// X with all of DIMS in the first of them, and the others singletons.
static octave_value fold_dimensions(octave_value x, const std::vector<int64_t> &dims) {
  dim_vector folded = x.dims();
  std::vector<double> listed;
  std::vector<double> later;
  for (int dim = 0; dim < folded.ndims(); dim++) {
    const bool is_listed = std::binary_search(dims.begin(), dims.end(), dim);
    (is_listed || dim < dims[0] ? listed : later).push_back(dim + 1);
    if (is_listed && dim > dims[0])
      folded(static_cast<int>(dims[0])) *= std::exchange(folded(dim), 1);
  }
  listed.insert(listed.end(), later.begin(), later.end());
  if (!std::is_sorted(listed.begin(), listed.end())) {
    RowVector order(folded.ndims());
    std::copy(listed.begin(), listed.end(), order.fortran_vec());
    x = call("permute", ovl(x, order));
  }
  folded.chop_trailing_singletons();
  return x.reshape(folded);
}

// Where in X the elements lie that INDICES count along its folded lines.
static octave_value linear_indices(const octave_value &x, const std::vector<int64_t> &dims,
                                   const octave_value &indices) {
  const device_array places = to_device(fold_dimensions(wrap(iota(shape_of(x.dims()))), dims));
  const device_array positions = positions_along(
      places.shape(), static_cast<int>(std::min<int64_t>(dims[0], OCU_MAX_RANK - 1)),
      to_device(indices));
  return wrap(from_one(places.gather(positions)));
}

// Given a dimension and weights, Octave squares complex deviations, and not their sizes.
static octave_value_list spread_by_parts(const std::string &name, octave_value_list args,
                                         const reduction &reduce) {
  const octave_value x = args(0);
  args(0) = x.real();
  octave_value_list results = reduce(args);
  args(0) = x.imag();
  const octave_value_list imaginary = reduce(args);
  for (int k = 0; k < results.length(); k++) // the second is the mean
    results(k) = call(k > 0           ? "complex"
                      : name == "var" ? "plus"
                                      : "hypot",
                      ovl(results(k), imaginary(k)));
  return results;
}

octave_value_list reduce_over_list(const std::string &name, octave_value_list args, int place,
                                   const reduction &reduce) {
  const octave_value x = args(0);
  std::vector<int64_t> dims(x.ndims());
  std::iota(dims.begin(), dims.end(), 0);
  if (!args(place).is_string())
    dims = read_dimensions(name, args(place));
  const bool gives_indices = name == "min" || name == "max";
  const octave_value last = args(args.length() - 1);
  if (gives_indices && last.is_string() && last.string_value() == "linear")
    args.resize(args.length() - 1);
  args(0) = fold_dimensions(x, dims);
  args(place) = static_cast<double>(dims[0] + 1);
  const bool has_weights = (name == "var" || name == "std") && args(1).numel() > 1;
  if (has_weights)
    args(1) = args(1).dims() == x.dims() && !args(0).dims().is_nd_vector()
                  ? fold_dimensions(args(1), dims)
                  : args(1).reshape(dim_vector(args(1).numel(), 1));
  if (has_weights && x.iscomplex())
    return spread_by_parts(name, args, reduce);
  octave_value_list results = reduce(args);
  if (gives_indices && results.length() > 1 && !x.isempty())
    results(1) = linear_indices(x, dims, results(1));
  return results;
}

} // namespace ocu
