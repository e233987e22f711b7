// __cuda__, through which the package's Octave code and its gateways reach the value type.
#include <octave/oct.h>

#include <octave/interpreter.h>

#include "device/activity.h"
#include "device/device.h"
#include "device/pool.h"
#include "device/queue.h"
#include "oct/dispatch/dispatch.h"
#include "oct/dispatch/native_method.h"
#include "oct/dispatch/scripts.h"
#include "oct/functions/operators.h"
#include "oct/kernels/kernel_value.h"
#include "oct/runtime/builtin_wrapper.h"
#include "oct/runtime/interpreter.h"
#include "oct/value/sparse_value.h"
#include "oct/value/traced_value.h"
#include "ops/assign.h"
#include "ops/handoff.h"
#include "rewrite/rewrite.h"
#include "run/settings.h"
#include "workers/links.h"

namespace ocu {

namespace {
struct queue_closer {
  ~queue_closer() {
    ocu_queue_close();
    ocu_links_flush();
  }
};
} // namespace

static void install_once() {
  if (gpu_value::static_type_id() >= 0)
    return;
  interpreter().mlock(); // values and operators outlive any clear
  // At exit a thread's objects go first, while NVIDIA's libraries are still whole.
  static thread_local const queue_closer closer;
  gpu_value::install_type();
  install_sparse_type();
  install_traced_type();
  install_operators();
  ocu_host.warn = warn_without_error;
  ocu_host.is_interrupted = [] { return octave_interrupt_state > 0; };
}

INTERNAL_FUNCTION(load) {
  find_package_folder();
  complete_registry(package_folder());
  install_native_methods();
  wrap_builtins();
  return {};
}

INTERNAL_FUNCTION(unload) {
  unwrap_builtins();
  return {};
}

static octave_value_list serve(ocu_handoff &handoff, const octave_value_list &args) {
  if (handoff.kind == OCU_HANDOFF_NEW_HOST)
    return new_host(handoff.type, args(0).dims(),
                    [&](void *data) { handoff.status = handoff.fill(handoff.context, data); });
  if (handoff.kind == OCU_HANDOFF_WRAP) {
    device_array array;
    *array.slot() = ocu_array_retain(handoff.array);
    return wrap(array);
  }
  if (args.length() == 1 && is_gpu(args(0)))
    handoff.array = ocu_array_retain(as_gpu(args(0)).changing_array().get());
  else
    handoff.status = ocu_fail(OCU_INVALID_INPUT, "expected a full gpuArray");
  return ovl(false);
}

INTERNAL_FUNCTION(handoff) {
  ocu_handoff *handoff = std::exchange(ocu_offered_handoff, nullptr);
  if (!handoff)
    error_with_id("cuda:invalid-input", "__cuda__: only the package's gateways hand arrays over");
  try {
    return serve(*handoff, args);
  } catch (const std::bad_alloc &) {
    handoff->status = ocu_fail_host_memory();
    return ovl(false);
  }
}

INTERNAL_FUNCTION(gpuArray) {
  if (args.length() > 1)
    error_with_id("Octave:invalid-fun-call", "gpuArray: function called with too many inputs");
  const octave_value x = args.empty() ? octave_value(Matrix()) : args(0);
  if (x.issparse())
    return sparse_to_device(x);
  if (!is_array(x))
    error_with_id("cuda:invalid-input", "gpuArray: X must be a numeric or logical array, not %s",
                  x.class_name().c_str());
  return moved_to_device(x, false);
}

GPU_FUNCTION(gather) {
  octave_value_list results(std::max(nargout, 1));
  if (results.length() > args.length())
    error_with_id("cuda:invalid-input", "gather: give one input for each output");
  for (int k = 0; k < results.length(); k++)
    results(k) = gathered(args(k));
  return results;
}

// For functions whose whole purpose lies on the host, such as printf and plot.
INTERNAL_FUNCTION(gather_nested) {
  require(args.length() == 1);
  return gather_nested(args(0));
}

INTERNAL_FUNCTION(underlyingType) {
  require(args.length() == 1);
  const device_array *elements = elements_of(args(0));
  return ovl(elements ? ocu_type_class(elements->type()) : args(0).class_name());
}

INTERNAL_FUNCTION(existsOnGPU) {
  require(args.length() == 1);
  if (const kernel_state *kernel = kernel_of(args(0)))
    return ovl(ocu_user_kernel_exists(kernel));
  const device_array *elements = elements_of(args(0));
  return ovl(elements && ocu_array_exists(elements->get()));
}

INTERNAL_FUNCTION(fusion) {
  const bool was_on = ocu_is_fusing();
  if (!args.empty())
    ocu_set_fusing(args(0).is_true());
  return ovl(was_on);
}

INTERNAL_FUNCTION(rules) {
  const bool were_on = ocu_rules_are_on();
  if (!args.empty())
    ocu_switch_rules(args(0).is_true());
  return ovl(were_on);
}

// How often each rule has applied.
INTERNAL_FUNCTION(rule_counts) {
  octave_scalar_map counts;
  uint64_t count = 0;
  for (int k = 0; const char *name = ocu_rule_name(k, &count); k++)
    counts.assign(name, static_cast<double>(count));
  return ovl(counts);
}

INTERNAL_FUNCTION(route) {
  ocu_route route = OCU_ROUTE_AUTO;
  check(ocu_current_route(&route));
  if (!args.empty())
    check(ocu_set_route(args(0).string_value().c_str()));
  return ovl(ocu_route_names[route]);
}

// Running totals of what the package has done, for tests and benchmarks.
INTERNAL_FUNCTION(counters) {
  octave_scalar_map counters;
  for (int k = 0; k < OCU_ACTIVITY_KINDS; k++) {
    const auto kind = static_cast<ocu_activity_kind>(k);
    const std::string name = ocu_activity_name(kind);
    counters.assign(name, static_cast<double>(ocu_activity_count(kind)));
    counters.assign(name + "_bytes", static_cast<double>(ocu_activity_bytes(kind)));
  }
  counters.assign("live_bytes", static_cast<double>(ocu_pool_live_bytes()));
  counters.assign("is_open", ocu_device_index() >= 0);
  return ovl(counters);
}

// Starts a value's kernel without waiting for it.
INTERNAL_FUNCTION(compute) {
  const void *data = nullptr;
  check(ocu_array_data(array_argument(args, 0).get(), &data));
  return {};
}

INTERNAL_FUNCTION(wait) {
  check(ocu_array_wait());
  return {};
}

// So that a benchmark which repeats a statement gains nothing from kept counts or factors.
INTERNAL_FUNCTION(wait_and_forget) {
  check(ocu_array_wait());
  ocu_forget_derived_results();
  return {};
}

} // namespace ocu

DEFUN_DLD(__cuda__, args, nargout,
          "-*- texinfo -*-\n@deftypefn {} {@dots{} =} __cuda__ (@var{name}, @dots{})\n"
          "Undocumented internal function.\n@end deftypefn") {
  ocu::install_once();
  if (args.empty() || !args(0).is_string())
    print_usage();
  return ocu::call(args(0).string_value(), args.slice(1, args.length() - 1), nargout);
}
