// Elementwise functions that take more than a row of operations.def.
#include <cmath>

#include <octave/oct.h>

#include <octave/ov-fcn-handle.h>

#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/elementwise.h"
#include "oct/functions/formula.h"
#include "oct/runtime/interpreter.h"
#include "oct/value/narrowing.h"
#include "oct/value/traced_value.h"

namespace ocu {

static octave_value fold(ocu_op op, const octave_value_list &args) {
  require(args.length() >= 2);
  device_array result = array_argument(args, 0);
  for (int k = 1; k < args.length(); k++)
    result = elementwise(op, {result, array_argument(args, k)});
  return wrap(result);
}

GPU_FUNCTION(hypot) {
  return fold(OCU_OP_hypot, args);
}
GPU_FUNCTION(xor) {
  return fold(OCU_OP_xor, args);
}

GPU_FUNCTION(bitshift) {
  if (args.length() > 1 && !is_gpu(args(1)) && !is_traced(args(1)) && args(1).isfloat())
    require(args(1).isreal() && args(1).array_value().all_integers());
  const device_array shifted =
      elementwise(OCU_OP_bitshift, args.slice(0, std::min<octave_idx_type>(args.length(), 2)));
  if (args.length() == 2)
    return wrap(shifted);
  require(args.length() == 3);
  // The bits to keep are those that Octave leaves of a word of ones.
  const char *name = ocu_type_class(shifted.type());
  const double all_bits = name[0] == 'i'                 ? -1
                          : name[0] == 'u'               ? HUGE_VAL
                          : shifted.type() == OCU_SINGLE ? 0x1p24 - 1
                                                         : 0x1p53 - 1;
  const octave_value ones = call_host(name, ovl(all_bits), 1)(0);
  const octave_value mask = call_host("bitshift", ovl(ones, 0, scalar_argument(args(2))), 1)(0);
  if (mask.isfloat())
    return wrap(elementwise(OCU_OP_rem, {shifted, constant(mask.double_value() + 1)}));
  return wrap(elementwise(OCU_OP_bitand, {shifted, to_device(mask)}));
}

GPU_FUNCTION(log2) {
  if (nargout <= 1)
    return wrap(elementwise(OCU_OP_log2, args));
  const device_array x = array_argument(args, 0);
  require(args.length() == 1 && nargout == 2 && !ocu_is_complex(x.type()));
  const ocu_type type = x.type() == OCU_SINGLE ? OCU_SINGLE : OCU_DOUBLE;
  return ovl(wrap(apply(OCU_OP_mantissa, type, {x})), wrap(apply(OCU_OP_exponent, type, {x})));
}

GPU_FUNCTION(complex) {
  if (args.length() != 1)
    return wrap_unnarrowed(elementwise(OCU_OP_complex, args));
  const device_array x = array_argument(args, 0);
  return wrap_unnarrowed(x.cast(ocu_complex_type(x.type())));
}

GPU_FUNCTION(merge) {
  require(args.length() == 3 && is_array(args(0)));
  if (args(0).numel() == 1)
    return args(0).is_true() ? args(1) : args(2);
  return wrap(elementwise(OCU_OP_merge, args));
}
GPU_FUNCTION(ifelse) {
  return device_merge(args, nargout);
}

// merge for the package's own methods: it broadcasts, and takes the class of the operands' sum.
INTERNAL_FUNCTION(choose) {
  return wrap(choose(array_argument(args, 0), array_argument(args, 1), array_argument(args, 2)));
}

static octave_value convert(ocu_type type, const octave_value_list &args) {
  require(args.length() == 1 && is_array(args(0)));
  const device_array x = ocu_is_float(type) ? to_device(args(0)) : narrowed(args(0));
  require(!ocu_is_complex(x.type()) || ocu_is_float(type));
  return wrap(x.cast(ocu_is_complex(x.type()) ? ocu_complex_type(type) : type));
}

GPU_FUNCTION(double) {
  return convert(OCU_DOUBLE, args);
}
GPU_FUNCTION(single) {
  return convert(OCU_SINGLE, args);
}
GPU_FUNCTION(int8) {
  return convert(OCU_INT8, args);
}
GPU_FUNCTION(int16) {
  return convert(OCU_INT16, args);
}
GPU_FUNCTION(int32) {
  return convert(OCU_INT32, args);
}
GPU_FUNCTION(int64) {
  return convert(OCU_INT64, args);
}
GPU_FUNCTION(uint8) {
  return convert(OCU_UINT8, args);
}
GPU_FUNCTION(uint16) {
  return convert(OCU_UINT16, args);
}
GPU_FUNCTION(uint32) {
  return convert(OCU_UINT32, args);
}
GPU_FUNCTION(uint64) {
  return convert(OCU_UINT64, args);
}

// To a numeric class, by its name or like a real gpuArray.
GPU_FUNCTION(cast) {
  require(args.length() >= 2 && nargout <= 1 && is_array(args(0)) && !args(0).is_diag_matrix());
  ocu_type type = OCU_LOGICAL;
  if (args.length() == 3 && is_word(args(1), "like") && is_gpu(args(2)))
    type = type_of(args(2));
  else if (args.length() == 2 && args(1).is_string() && args(1).rows() == 1)
    require(ocu_type_of_class(args(1).string_value().c_str(), &type));
  require(type != OCU_LOGICAL && !ocu_is_complex(type) && !ocu_is_complex(type_of(args(0))));
  return wrap(to_device(args(0)).cast(type));
}

// With a handle that is named for an elementwise operation.
GPU_FUNCTION(bsxfun) {
  require(args.length() == 3 && nargout <= 1 && args(0).is_function_handle());
  const function_entry *const entry = find_entry(args(0).fcn_handle_value()->fcn_name());
  require(entry && entry->op && !args(1).isempty() && !args(2).isempty());
  const device_array a = array_argument(args, 1);
  const device_array b = array_argument(args, 2);
  ocu_shape shape = a.shape();
  for (int dim = 0; dim < b.shape().rank; dim++) {
    require(a.extent(dim) == b.extent(dim) || a.extent(dim) == 1 || b.extent(dim) == 1);
    shape = ocu_shape_with(&shape, dim, std::max(a.extent(dim), b.extent(dim)));
  }
  // The handle may yet be to a function of the user's.
  return interpreter().feval(args(0), ovl(wrap(a.broadcast(shape)), wrap(b.broadcast(shape))), 1);
}

GPU_FUNCTION(typecast) {
  require(args.length() == 2 && args(1).is_string());
  const device_array x = array_argument(args, 0);
  const std::string name = args(1).string_value();
  ocu_type type = name == "double complex" ? OCU_COMPLEX_DOUBLE : OCU_COMPLEX_SINGLE;
  require(name == "double complex" || name == "single complex" ||
          ocu_type_of_class(name.c_str(), &type));
  const size_t bytes = ocu_array_bytes(x.get());
  require(type != OCU_LOGICAL && x.is_vector() && bytes > 0 && bytes % ocu_type_bytes(type) == 0);
  const auto count = static_cast<int64_t>(bytes / ocu_type_bytes(type));
  const ocu_shape shape =
      x.extent(0) == 1 ? ocu_shape_matrix(1, count) : ocu_shape_matrix(count, 1);
  return wrap(device_array::from(ocu_array_reinterpret, x.get(), type, &shape));
}

} // namespace ocu
