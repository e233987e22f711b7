// Octave's own m-code, run on gpuArrays.
#include <octave/oct.h>

#include <octave/defaults.h>
#include <octave/interpreter.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-eval.h>

#include "oct/builtin_wrapper.h"
#include "oct/dispatch.h"
#include "oct/sparse_value.h"

namespace ocu {

octave_value_list compose(const std::string &name, octave_value_list args, int nargout) {
  require(!args.empty() && !args(0).isempty() && (is_array(args(0)) || args(0).issparse()));
  args(0) = call("gpuArray", args(0));
  for (int k = 1; k < args.length(); k++)
    if (is_gpu(args(k)) && args(k).numel() == 1)
      args(k) = gathered(args(k));
  return call_host(name, args, nargout);
}

static bool is_called_by_octaves_code() {
  static const std::string folder = octave::config::fcn_file_dir();
  const octave_user_code *caller =
      octave::interpreter::the_interpreter()->get_evaluator().current_user_code();
  return caller && caller->fcn_file_name().rfind(folder, 0) == 0;
}

// Octave's functions choose tolerances and classes by isa (x, "single"), and mean the elements.
void wrap_isa() {
  wrap_builtin(
      "isa", [](const wrapped_builtin &builtin, const octave_value_list &args, int nargout) {
        const device_array *elements = args.length() == 2 ? elements_of(args(0)) : nullptr;
        if (!elements || !is_called_by_octaves_code())
          return builtin.call_original(args, nargout);
        return builtin.call_original(ovl(sample_of(elements->type(), true), args(1)), nargout);
      });
}

} // namespace ocu
