// The special functions that are kernels of their own. Their scripts check the operands' ranges.
#include <map>

#include <octave/oct.h>

#include "oct/dispatch/dispatch.h"
#include "oct/functions/primitive.h"

namespace ocu {

// (KERNEL, OPTION, OPERAND...), in double, for operands that are scalars or of one size.
INTERNAL_FUNCTION(special_function) {
  struct form {
    ocu_primitive kernel;
    int inputs;
    size_t outputs;
  };
#define OCU_FORM(name, inputs, outputs)                                                            \
  {                                                                                                \
#name, {                                                                                       \
      OCU_PRIMITIVE_##name, inputs, outputs                                                        \
    }                                                                                              \
  }
  static const std::map<std::string, form> forms = {
      OCU_FORM(incomplete_gamma, 2, 1), OCU_FORM(incomplete_beta, 3, 1),
      OCU_FORM(inverse_gamma, 2, 1),    OCU_FORM(inverse_beta, 3, 1),
      OCU_FORM(polygamma, 1, 1),        OCU_FORM(jacobi_elliptic, 2, 3),
      OCU_FORM(modified_bessel, 2, 2)};
#undef OCU_FORM
  const auto found = args.empty() ? forms.end() : forms.find(args(0).string_value());
  require(found != forms.end() && args.length() == 2 + found->second.inputs);
  const form &chosen = found->second;
  const ocu_type type = args(2).iscomplex() ? OCU_COMPLEX_DOUBLE : OCU_DOUBLE;
  require(ocu_primitive_takes(chosen.kernel, type));
  ocu_special_job job = {1, {}, static_cast<int>(integer_argument(args(1)))};
  ocu_shape shape = ocu_shape_matrix(1, 1);
  std::vector<device_array> inputs;
  for (int k = 0; k < chosen.inputs; k++) {
    require(k == 0 || args(2 + k).isreal());
    const device_array &x =
        inputs.emplace_back(array_argument(args, 2 + k).cast(k == 0 ? type : OCU_DOUBLE));
    if (x.count() == 1)
      continue;
    require(x.count() > 0 && (job.count == 1 || ocu_shape_equal(&shape, &x.shape())));
    shape = x.shape();
    job.count = x.count();
    job.steps[k] = 1;
  }
  ocu_primitive_call call = primitive(chosen.kernel, type, job.count);
  call.job.special = job;
  octave_value_list results;
  for (const device_array &y :
       run_primitive(call, inputs, std::vector(chosen.outputs, output_form{type, shape})))
    results.append(wrap(y));
  return results;
}

// The script takes the derivatives.
GPU_FUNCTION(psi) {
  require(args.length() == 1 && nargout <= 1 && args(0).isfloat() && args(0).isreal() &&
          !args(0).isempty());
  const ocu_type type = array_argument(args, 0).type();
  return wrap(to_device(device_special_function(ovl("polygamma", 0, args(0)), 1)(0)).cast(type));
}

} // namespace ocu
