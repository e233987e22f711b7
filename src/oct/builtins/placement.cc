#include "oct/builtins/placement.h"

#include <octave/pt-decl.h>
#include <octave/pt-misc.h>
#include <octave/stack-frame.h>

#include "oct/dispatch/dispatch.h"
#include "oct/runtime/builtin_wrapper.h"
#include "oct/runtime/interpreter.h"
#include "oct/runtime/unaware_code.h"
#include "oct/value/sparse_value.h"

namespace ocu {
namespace {

// -1 if none of the function's parameters now holds a gpuArray.
double largest_parameter(const octave::stack_frame &frame, octave_user_function &code) {
  double largest = -1;
  const auto look_at = [&](const octave_value &value) {
    if (value.is_defined() && elements_of(value))
      largest = std::max(largest, static_cast<double>(elements_of(value)->count()));
  };
  if (!code.parameter_list())
    return largest;
  for (octave::tree_decl_elt *parameter : *code.parameter_list())
    look_at(frame.varval(parameter->name()));
  if (const octave_value rest = frame.varval("varargin"); rest.iscell())
    for (octave_idx_type k = 0; k < rest.numel(); k++)
      look_at(rest.cell_value()(k));
  return largest;
}

// Whether IS_SOUGHT (function, its largest gpuArray) for one of the unaware functions that are
// running: the innermost, and if it LOOKS_FURTHER its callers, up to the first that is aware.
template <class Test> bool any_unaware_caller(bool looks_further, Test is_sought) {
  if (!is_caller_unaware())
    return false;
  for (const auto &frame : interpreter().get_evaluator().backtrace_frames()) {
    octave_function *const code = frame->function();
    if (!code || !code->is_user_function() || code->is_anonymous_function() ||
        code->is_legacy_method())
      continue;
    if (!is_unaware_file(code->fcn_file_name()))
      return false;
    if (is_sought(code->name(), largest_parameter(*frame, *code->user_function_value())))
      return true;
    if (!looks_further)
      break;
  }
  return false;
}

// Other functions draw only to start an iteration, and keep to the host's seed.
bool is_sampling() {
  return any_unaware_caller(true, [](const std::string &name, double largest) {
    static const std::set<std::string> others = {"datasample", "imnoise", "random",   "randsample",
                                                 "sprand",     "sprandn", "sprandsym"};
    return largest >= 0 &&
           (others.count(name) > 0 || (name.size() > 3 && name.rfind("rnd") == name.size() - 3));
  });
}

// 0 unless ARGS are sizes and then perhaps a class.
double requested_count(const octave_value_list &args) {
  double count = 1;
  octave_idx_type sizes = 0;
  for (int k = 0; k < args.length(); k++) {
    if (k > 0 && k + 1 == args.length() && args(k).is_string())
      break;
    if (!args(k).is_double_type() || !args(k).isreal() || args(k).issparse() || is_gpu(args(k)))
      return 0;
    sizes += args(k).numel();
    if (args(k).is_real_scalar()) {
      count *= args(k).double_value();
      continue;
    }
    if (k > 0 || sizes > OCU_MAX_RANK)
      return 0;
    const NDArray extents = args(k).array_value();
    for (octave_idx_type i = 0; i < extents.numel(); i++)
      count *= extents(i);
  }
  return sizes == 1 ? count * count : count;
}

} // namespace

bool is_meant_for_device(const std::string &name, const octave_value_list &args) {
  // A smaller array costs less to send than this search does, and may be meant for a scalar loop.
  constexpr double least_count = 1 << 16;
  constexpr double most_growth = 64;
  if (name.rfind("rand", 0) == 0)
    return (args.empty() || !args(0).is_string()) && is_sampling();
  const double count = name == "eye" ? 0 : requested_count(args);
  return count >= least_count &&
         any_unaware_caller(false, [count](const std::string &, double largest) {
           return count <= most_growth * largest;
         });
}

WRAP_BUILTINS(variates) {
  for (const char *name : {"randg", "randp"})
    wrap_builtin(name,
                 [](const wrapped_builtin &builtin, const octave_value_list &args, int nargout) {
                   if (args.empty() || !is_array(args(0)) || has_gpu(args) || !is_sampling())
                     return builtin.call_original(args, nargout);
                   octave_value_list on_device = args;
                   on_device(0) = wrap(to_device(args(0)));
                   return call(builtin.name(), on_device, nargout);
                 });
}

INTERNAL_FUNCTION(is_users_own) {
  require(args.length() == 1);
  return ovl(owner_of(args(0).string_value()) == owner::user);
}

} // namespace ocu
