#include "oct/functions/diagonal.h"

#include <algorithm>

#include <octave/lo-array-errwarn.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/indexing/indexing.h"

namespace ocu {

static bool is_one_of(const std::string &name, std::initializer_list<const char *> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

static octave_value with_elements(const diagonal &model, const octave_value &elements) {
  return wrap(diagonal{to_device(elements), model.dims});
}

static diagonal transposed(const diagonal &d) {
  return {d.elements, dim_vector(d.dims(1), d.dims(0))};
}

static octave_value invert(const diagonal &d) {
  const device_array is_singular =
      elementwise(OCU_OP_eq, {d.elements, constant(0)}).reduce(OCU_REDUCE_Any);
  if (is_singular.read<bool>()) {
    octave::warn_singular_matrix(0);
    return with_elements(d, wrap(constant(HUGE_VAL)
                                     .cast(ocu_real_type(d.elements.type()))
                                     .broadcast(d.elements.shape())));
  }
  return with_elements(d, wrap(elementwise(OCU_OP_rdivide, {constant(1), d.elements})));
}

static octave_value of_one(const std::string &name, const diagonal &d) {
  octave_value elements = wrap(d.elements);
  if (is_one_of(name, {"uminus", "uplus", "abs", "real", "imag", "sqrt", "single", "double"}))
    return with_elements(d, call(name, elements));
  if (is_one_of(name, {"transpose", "ctranspose"}))
    return with_elements(transposed(d), name == "transpose" ? elements : call("conj", elements));
  if (name == "nnz")
    return call(name, elements);
  if (name == "diag" && !d.dims.isvector())
    return elements;
  if (is_one_of(name, {"inv", "inverse"}) && d.dims(0) == d.dims(1))
    return invert(d);
  return {};
}

// LINES times the diagonal, or divided by it with 0 for a division by 0, along DIM; then padded
// with zeros to LENGTH lines.
static device_array scale_lines(const device_array &lines, const diagonal &d, bool divides, int dim,
                                int64_t length) {
  const device_array factors = dim == 0 ? d.elements : d.elements.transpose();
  const device_array part = lines.resize(ocu_shape_with(&lines.shape(), dim, factors.count()));
  device_array scaled = elementwise(divides ? OCU_OP_rdivide : OCU_OP_times, {part, factors});
  if (divides)
    scaled = apply(OCU_OP_merge, scaled.type(),
                   {elementwise(OCU_OP_eq, {factors, constant(0)}), constant(0), scaled});
  return scaled.resize(ocu_shape_with(&lines.shape(), dim, length));
}

// D * OTHER or D \ OTHER for DIM 0, and OTHER * D or OTHER / D for DIM 1.
static octave_value product(const diagonal &d, const octave_value &other, bool divides, int dim) {
  const int inner = divides ? dim : 1 - dim;
  if (other.ndims() != 2 || other.dims()(dim) != d.dims(inner) || other.isempty())
    return {};
  const int64_t length = d.dims(1 - inner);
  const std::optional<diagonal> second = diagonal_of(other);
  if (!second)
    return wrap(scale_lines(to_device(other), d, divides, dim, length));
  dim_vector dims = second->dims;
  dims(dim) = length;
  const ocu_shape shared =
      ocu_shape_matrix(std::min(d.elements.count(), second->elements.count()), 1);
  const diagonal factors = {d.elements.resize(shared), d.dims};
  return wrap(diagonal{
      scale_lines(second->elements, factors, divides, 0, std::min(dims(0), dims(1))), dims});
}

// SIDE is the place of a diagonal argument.
static octave_value of_two(const std::string &name, const octave_value_list &args, int side) {
  const octave_value &other = args(1 - side);
  if (!is_array(other) || other.isinteger())
    return {};
  const bool divides = name == (side == 0 ? "mldivide" : "mrdivide");
  const bool is_scalar = other.numel() == 1;
  const dim_vector dims = args(side).dims();
  if (!is_scalar && (divides || name == "mtimes"))
    return product(*diagonal_of(args(side)), other, divides, side);
  ocu_op op = OCU_OP_times;
  if (is_scalar && name == (side == 0 ? "mrdivide" : "mldivide"))
    op = side == 0 ? OCU_OP_rdivide : OCU_OP_ldivide;
  else if (is_scalar && name == "mpower" && side == 0 && dims(0) == dims(1))
    op = OCU_OP_power;
  else if (is_one_of(name, {"plus", "minus"}) && other.is_diag_matrix() && other.dims() == dims)
    op = *find_operation(name);
  else if (!is_scalar || name != "mtimes")
    return {};
  const auto part = [](const octave_value &x) {
    return x.is_diag_matrix() ? wrap(diagonal_of(x)->elements) : x;
  };
  const octave_value operands[] = {part(args(0)), part(args(1))};
  return wrap(diagonal{elementwise(op, operands, true), dims});
}

// Those beside a sparse matrix are in inst/private/sparse.
static octave_value call_diagonal(const std::string &name, const octave_value_list &args,
                                  int nargout) {
  if (args.length() > 2 || nargout > 1)
    return {};
  for (int side = 0; side < args.length(); side++) {
    if (!args(side).is_diag_matrix() || args(side).numel() <= 1)
      continue;
    octave_value result =
        args.length() == 1 ? of_one(name, *diagonal_of(args(0))) : of_two(name, args, side);
    if (result.is_defined())
      return result;
  }
  return {};
}

static const bool has_diagonal_version = (diagonal_version = call_diagonal);

// The subscripts as Octave reads them, or nothing if one is a long gpuArray or is not valid.
static std::optional<std::pair<octave::idx_vector, octave::idx_vector>>
two_subscripts(const octave_value_list &idx) {
  if (idx.length() != 2)
    return std::nullopt;
  for (int k = 0; k < 2; k++)
    if (is_gpu(idx(k)) && idx(k).numel() != 1)
      return std::nullopt;
  try {
    return std::pair(idx(0).index_vector(), idx(1).index_vector());
  } catch (const octave::index_exception &) {
    return std::nullopt;
  }
}

octave_value index_diagonal(const octave_value &matrix, const octave_value_list &idx) {
  const diagonal &d = *as_gpu(matrix).as_diagonal();
  if (const auto subscripts = two_subscripts(idx)) {
    const auto &[i, j] = *subscripts;
    const dim_vector block(i.length(d.dims(0)), j.length(d.dims(1)));
    const bool is_inside = i.extent(0) <= d.dims(0) && j.extent(0) <= d.dims(1);
    if (is_inside && block.numel() == 1)
      return wrap(i(0) == j(0) ? d.elements.slice(0, {i(0), 1, 1})
                               : constant(0).cast(ocu_real_type(d.elements.type())));
    if (is_inside && block.numel() > 0 && i.is_colon_equiv(block(0)) && j.is_colon_equiv(block(1)))
      return matrix.resize(block);
  }
  return wrap(index(array_of(matrix), idx));
}

bool assign_on_diagonal(diagonal &matrix, const octave_value_list &idx, const octave_value &value) {
  const auto subscripts = two_subscripts(idx);
  if (!subscripts || !subscripts->first.is_scalar() || !subscripts->second.is_scalar() ||
      !is_array(value) || value.numel() != 1)
    return false;
  const octave_idx_type place = subscripts->first(0);
  const ocu_type type = matrix.elements.type();
  if (place != subscripts->second(0) || place >= matrix.elements.count() ||
      (type_of(value) != type && type_of(value) != ocu_real_type(type)))
    return false;
  assign(matrix.elements, ovl(place + 1), value);
  return true;
}

// A diagonal of a matrix, or the diagonal matrix of a vector.
GPU_FUNCTION(diag) {
  require(!args.empty() && args.length() <= 2 && args(0).ndims() == 2 && !args(0).isempty() &&
          (args.length() == 1 || args(1).isnumeric()));
  const int64_t k = args.length() == 2 ? integer_argument(args(1)) : 0;
  if (k == 0 && args(0).is_diag_matrix() && !args(0).dims().isvector())
    return wrap(diagonal_of(args(0))->elements);
  const device_array x = array_argument(args, 0);
  if (x.is_vector()) {
    require(k == 0 && ocu_is_float(x.type()));
    return x.count() > 1 ? wrap(diagonal{x.column(), dim_vector(x.count(), x.count())}) : wrap(x);
  }
  const int64_t row = std::max<int64_t>(-k, 0);
  const int64_t column = std::max<int64_t>(k, 0);
  const int64_t count = std::min(x.extent(0) - row, x.extent(1) - column);
  return wrap(
      x.column().slice(0, count > 0 ? ocu_range{row + column * x.extent(0), x.extent(0) + 1, count}
                                    : ocu_range{0, 1, 0}));
}

// (V, M, N), where V has min (M, N) elements of a floating-point class.
INTERNAL_FUNCTION(diagonal) {
  require(args.length() == 3);
  const device_array elements = array_argument(args, 0).column();
  const dim_vector dims(integer_argument(args(1)), integer_argument(args(2)));
  require(ocu_is_float(elements.type()) && elements.count() == std::min(dims(0), dims(1)));
  return dims.safe_numel() > 1 ? wrap(diagonal{elements, dims}) : wrap(elements.reshape(dims));
}

} // namespace ocu
