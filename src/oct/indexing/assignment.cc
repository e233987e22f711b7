// x(idx) = value and x(idx) = [].
#include "oct/indexing/indexing.h"

#include <map>

#include <octave/Array-util.h>
#include <octave/lo-array-errwarn.h>
#include <octave/ov-null-mat.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/selections.h"
#include "oct/indexing/subscript.h"
#include "oct/value/narrowing.h"
#include "ops/assign.h"
#include "ops/log_entry.h"

namespace ocu {

static void assign_on_host(device_array &x, const octave_value_list &idx,
                           const octave_value &value) {
  octave_value_list args = ovl(wrap(x), value);
  const host_trip trip(args.append(idx), "subsasgn");
  octave_value target = trip.arguments()(0);
  target.assign(octave_value::op_asn_eq, "(", {trip.arguments().slice(2, idx.length())},
                value.isnull() ? value : trip.arguments()(1));
  if (!is_array(target))
    error_with_id("cuda:invalid-input", "a gpuArray cannot take a value of class %s",
                  value.class_name().c_str());
  trip.warn();
  x = to_device(target);
}

// The running Octave is asked once for each pair of classes.
static ocu_type assigned_type(const device_array &x, const device_array &value) {
  static std::map<std::tuple<ocu_type, ocu_type, bool>, ocu_type> known;
  if (x.type() == value.type())
    return x.type();
  const bool is_blank = x.shape().rank == 2 && x.extent(0) == 0 && x.extent(1) == 0;
  const auto key = std::make_tuple(x.type(), value.type(), is_blank);
  if (const auto found = known.find(key); found != known.end())
    return found->second;
  octave_value target = sample_of(x.type(), false);
  if (is_blank)
    target = target.resize(dim_vector(0, 0));
  target.assign(octave_value::op_asn_eq, "(", {ovl(1)}, sample_of(value.type(), true));
  const bool has_complex = ocu_is_complex(x.type()) || ocu_is_complex(value.type());
  require(!has_complex || target.isfloat());
  return known[key] = has_complex ? ocu_complex_type(type_of(target)) : type_of(target);
}

static dim_vector grown_vector(const dim_vector &dims, int64_t count) {
  if (dims.ndims() != 2 || (dims(0) > 1 && dims(1) != 1))
    octave::err_invalid_resize();
  return dims(0) <= 1 ? dim_vector(1, count) : dim_vector(count, 1);
}

// In an array with no size at all, colons take their lengths from the value.
static dim_vector first_dims(std::vector<subscript> &subscripts, const dim_vector &value) {
  Array<octave::idx_vector> models(dim_vector(static_cast<int>(subscripts.size()), 1));
  for (int k = 0; k < models.numel(); k++) {
    const subscript &each = subscripts[k];
    models(k) = each.is_colon           ? octave::idx_vector::colon
                : each.range.count == 1 ? octave::idx_vector(each.extent - 1)
                                        : octave::idx_vector(0, each.extent);
  }
  dim_vector dims = models.numel() == 2 ? zero_dims_inquire(models(0), models(1), value)
                                        : zero_dims_inquire(models, value);
  for (int k = 0; k < models.numel(); k++)
    if (subscripts[k].is_colon)
      subscripts[k].range.count = dims(k);
  return dims;
}

static bool agree_but_for_singletons(const ocu_shape &a, const ocu_shape &b) {
  const auto sizes = [](const ocu_shape &shape) {
    std::vector<int64_t> kept;
    std::remove_copy(shape.extent, shape.extent + shape.rank, std::back_inserter(kept), 1);
    return kept;
  };
  return sizes(a) == sizes(b);
}

static bool is_same_size_mask(const octave_value_list &idx, const device_array &x) {
  return idx.length() == 1 && is_gpu(idx(0)) && idx(0).islogical() && idx(0).numel() == x.count();
}

// Where subscripts repeat, the last value wins. Empty if none can.
static device_array last_uses(const std::vector<subscript> &subscripts, const dim_vector &dims) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  device_array all;
  for (int dim = 0; dim < static_cast<int>(subscripts.size()); dim++) {
    const subscript &each = subscripts[dim];
    device_array own = each.may_repeat
                           ? device_array::from(ocu_array_last_uses, each.list.get(), dims(dim))
                           : device_array();
    if (!own)
      continue;
    own = own.reshape(ocu_shape_with(&scalar, dim, each.range.count));
    all = all ? apply(OCU_OP_and, OCU_LOGICAL, {all, own}) : own;
  }
  return all;
}

// False if it is better made in place.
static bool assign_log_entry(device_array &x, const std::vector<subscript> &subscripts,
                             const device_array &value) {
  int64_t position = 0; // of a vector, all but one of whose subscripts are 1
  for (const subscript &each : subscripts) {
    if (each.list || each.range.count != 1)
      return false;
    position += each.range.start;
  }
  const device_array logged =
      device_array::from(ocu_array_log_entry, x.get(), position, value.get());
  if (logged)
    x = logged;
  return static_cast<bool>(logged);
}

static void assign_on_device(device_array &x, const octave_value_list &idx, device_array value) {
  const ocu_type type = assigned_type(x, value);
  // No count of the mask is needed, so nothing waits and the assignment fuses.
  if (value.count() == 1 && is_same_size_mask(idx, x)) {
    x = apply(OCU_OP_merge, type, {array_of(idx(0)).reshape(x.shape()), value, x});
    return;
  }
  if (is_same_size_mask(idx, x) && type == x.type()) {
    const device_array merged = device_array::from(ocu_array_merge_masked, x.get(),
                                                   array_of(idx(0)).get(), value.cast(type).get());
    if (merged) {
      x = merged;
      return;
    }
  }
  const dim_vector dims = x.dims();
  const dim_vector folded = fold(dims, idx.length());
  std::vector<subscript> subscripts = read_subscripts(idx, folded);
  const bool is_linear = idx.length() == 1;
  dim_vector grown = folded;
  ocu_range ranges[OCU_MAX_RANK] = {{}, {0, 1, 1}};
  if (!is_linear && dims.all_zero())
    grown = first_dims(subscripts, value.dims());
  for (int k = 0; k < idx.length(); k++) {
    grown(k) = dims.all_zero() && !is_linear ? grown(k)
                                             : std::max<int64_t>(grown(k), subscripts[k].extent);
    ranges[k] = subscripts[k].range;
  }
  const ocu_shape box = picked_shape(subscripts);
  if (value.count() != 1 && is_linear && value.count() != box.extent[0])
    octave::err_nonconformant("=", dim_vector(box.extent[0], 1), value.dims());
  require(value.count() == 1 || is_linear || agree_but_for_singletons(box, value.shape()));
  require(grown == folded || is_linear || idx.length() >= dims.ndims());

  // Work on X itself if it can change in place, and otherwise on the side until all has gone well.
  device_array changed;
  if (grown != folded) {
    const ocu_shape shape = shape_of(is_linear ? grown_vector(dims, grown(0)) : grown);
    changed = device_array::from(ocu_array_grow, x.cast(type).get(), &shape);
  } else if (type != x.type()) {
    changed = x.cast(type);
  }
  ocu_array **target = changed ? changed.slot() : x.slot();
  value = value.cast(type);
  if (value.count() != 1)
    value = value.reshape(box);
  if (!changed && assign_log_entry(x, subscripts, value))
    return;
  if (are_ranges(subscripts)) {
    const ocu_shape as = shape_of(grown);
    for (int k = as.rank; k < idx.length(); k++)
      ranges[0].count *= ranges[k].count; // along a singleton, a count is 0 or 1
    check(ocu_array_assign_ranges(target, &as, ranges, value.get()));
  } else {
    const device_array is_last = value.count() > 1 ? last_uses(subscripts, grown) : device_array();
    check(ocu_array_assign_positions(target, picked_positions(subscripts, grown).get(),
                                     is_last.get(), value.get()));
  }
  if (changed)
    x = changed;
}

void assign(device_array &x, const octave_value_list &idx, const octave_value &value) {
  try {
    require(is_array(value) && !idx.empty());
    require(!ocu_is_complex(x.type()) || !value.isinteger());
    if (const device_array merged =
            idx.length() == 1 ? assign_selection(x, idx(0), value) : device_array()) {
      x = merged;
      return;
    }
    assign_on_device(x, idx, ocu_is_integer(x.type()) ? narrowed(value) : to_device(value));
  } catch (const declined &) {
    assign_on_host(x, idx, value);
  }
}

static device_array without(const device_array &x, int dim, const subscript &gone) {
  const int64_t length = x.extent(dim);
  const ocu_range &run = gone.range;
  // Both parts would read any earlier deletion's parts, in a new pattern each time.
  if (ocu_array_has_patches(x.get()))
    check(ocu_array_compute(x.get()));
  if (!gone.list && (run.step == 1 || run.count == 1))
    return join(ocu_shape_with(&x.shape(), dim, length - run.count), dim,
                {x.slice(dim, {0, 1, run.start}),
                 x.slice(dim, {run.start + run.count, 1, length - run.start - run.count})});
  device_array stays;
  if (gone.mask && gone.mask.count() == length) {
    stays = apply(OCU_OP_not, OCU_LOGICAL, {gone.mask}).column();
  } else {
    stays = constant(1).cast(OCU_LOGICAL).broadcast(ocu_shape_matrix(length, 1));
    check(ocu_array_assign_positions(stays.slot(),
                                     gone.positions_in(ocu_shape_matrix(run.count, 1)).get(),
                                     nullptr, constant(0).cast(OCU_LOGICAL).get()));
  }
  octave_value_list idx(x.shape().rank, octave_value(octave_value::magic_colon_t));
  idx(dim) = wrap(stays);
  return index(x, idx);
}

// Octave counts such a mask as a run, unless it is sparse enough to be kept as a list.
static bool is_leading_mask(const octave_value &value, const subscript &mask) {
  const int64_t count = mask.range.count;
  return is_gpu(value) && value.islogical() && mask.list && count > value.numel() / 16 &&
         mask.list.slice(0, {count - 1, 1, 1}).read<int64_t>() == count - 1;
}

static device_array remove_on_device(const device_array &x, const octave_value_list &idx) {
  const bool is_linear = idx.length() == 1;
  require(is_linear || idx.length() == x.shape().rank);
  const dim_vector folded = fold(x.dims(), idx.length());
  const std::vector<subscript> subscripts = read_subscripts(idx, folded);
  int dim = 0;
  int chosen = 0;
  for (int k = 0; k < idx.length(); k++)
    if (!subscripts[k].is_colon) {
      dim = k;
      chosen++;
    }
  require(chosen <= 1 && x.count() > 0);
  const subscript &gone = subscripts[dim];
  if (gone.range.count == 0)
    return x;
  if (gone.extent > folded(dim))
    octave::err_del_index_out_of_range(is_linear, gone.extent, folded(dim));
  if (!is_linear)
    return without(x, dim, gone);
  const device_array rest = without(x.column(), 0, gone);
  if (gone.is_colon)
    return rest.reshape(dim_vector(0, 0));
  const bool is_column = x.is_vector() && x.extent(1) == 1 && x.extent(0) != 1;
  if (gone.is_run || (!x.is_vector() && is_leading_mask(idx(0), gone)))
    return is_column ? rest : rest.reshape(dim_vector(1, rest.count()));
  return x.dims().is_nd_vector() ? rest.reshape(x.dims().make_nd_vector(rest.count())) : rest;
}

void remove(device_array &x, const octave_value_list &idx) {
  try {
    x = remove_on_device(x, idx);
  } catch (const declined &) {
    assign_on_host(x, idx, octave_null_matrix::instance);
  }
}

} // namespace ocu
