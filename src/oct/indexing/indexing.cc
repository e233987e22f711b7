#include "oct/indexing/indexing.h"

#include <octave/lo-array-errwarn.h>

#include "oct/indexing/subscript.h"

namespace ocu {

static device_array index_linear(const device_array &x, const subscript &i) {
  const dim_vector dims = x.dims();
  // A vector indexed by a vector keeps its direction.
  const bool keeps_direction = !i.is_colon && x.count() != 1 && i.range.count != 1 &&
                               dims.is_nd_vector() && i.dims.is_nd_vector();
  const ocu_shape shape = shape_of(keeps_direction ? dims.make_nd_vector(i.range.count) : i.dims);
  if (i.list)
    return x.gather(i.positions_in(shape));
  int64_t strides[OCU_MAX_RANK] = {i.range.step};
  for (int dim = 1; dim < shape.rank; dim++)
    strides[dim] = strides[dim - 1] * shape.extent[dim - 1];
  return device_array::from(ocu_array_strided, x.get(), &shape, i.range.start, strides);
}

device_array index(const device_array &x, const octave_value_list &idx) {
  if (idx.empty())
    return x;
  if (idx.length() == 1 && idx(0).is_magic_colon()) // the commonest subscript in loops
    return x.column();
  const int count = static_cast<int>(idx.length());
  const dim_vector dims = x.dims();
  const dim_vector folded = fold(dims, idx.length());
  const std::vector<subscript> subscripts = read_subscripts(idx, folded);
  ocu_range ranges[OCU_MAX_RANK];
  for (int k = 0; k < count; k++) {
    if (subscripts[k].extent > folded(k))
      octave::err_index_out_of_range(count, k + 1, subscripts[k].extent, folded(k), dims);
    ranges[k] = subscripts[k].range;
  }
  if (count == 1)
    return index_linear(x, subscripts[0]);
  if (are_ranges(subscripts))
    return device_array::from(ocu_array_slice, x.reshape(folded).get(), count, ranges);
  return x.gather(picked_positions(subscripts, folded));
}

} // namespace ocu
