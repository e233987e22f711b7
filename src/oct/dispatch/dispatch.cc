#include "oct/dispatch/dispatch.h"

#include <cmath>
#include <set>

#include "oct/dispatch/interpreter.h"
#include "oct/dispatch/scripts.h"
#include "oct/functions/diagonal.h"
#include "oct/functions/elementwise.h"
#include "oct/value/sparse_value.h"

namespace ocu {

namespace {
class argument_marks {
public:
  argument_marks(const octave_value_list &args, bool is_from_interpreter)
      : m_args(args), m_is_from_interpreter(is_from_interpreter) {
    mark(true);
  }
  argument_marks(const argument_marks &) = delete;
  argument_marks &operator=(const argument_marks &) = delete;
  ~argument_marks() { mark(false); }

private:
  void mark(bool is_starting) const {
    for (int k = 0; k < m_args.length(); k++)
      if (is_gpu(m_args(k)))
        ocu_array_mark_argument(as_gpu(m_args(k)).elements().get(),
                                m_is_from_interpreter && m_args(k).get_count() > 1, is_starting);
  }
  const octave_value_list &m_args;
  bool m_is_from_interpreter;
};
} // namespace

octave_value_list call(const std::string &name, const octave_value_list &args, int nargout,
                       bool is_from_interpreter) {
  const calling scope(name.c_str());
  try {
    if (const octave_value result = call_diagonal(name, args, nargout); result.is_defined())
      return result;
    const function_entry *entry = find_entry(name);
    if (entry && entry->how == route::script)
      return call_method_script(name, args, nargout);
    const argument_marks marks(args, is_from_interpreter);
    const opaque_call opaque;
    if (entry && entry->native)
      return entry->native(args, nargout);
    if (entry && entry->op && nargout <= 1)
      return wrap(elementwise(*entry->op, args));
  } catch (const declined &) {
    return fall_back(name, args, nargout);
  }
  return fall_back(name, args, nargout);
}

octave_value host_function(const std::string &name) {
  octave_value function = symbols().builtin_find(name);
  if (!function.is_defined())
    error_with_id("Octave:undefined-function", "'%s' undefined", name.c_str());
  return function;
}

octave_value_list call_host(const std::string &name, const octave_value_list &args, int nargout) {
  return interpreter().feval(host_function(name).function_value(), args, nargout);
}

octave_value_list compose(const std::string &name, octave_value_list args, int nargout) {
  require(!args.empty() && !args(0).isempty() && (is_array(args(0)) || args(0).issparse()));
  args(0) = call("gpuArray", args(0));
  for (int k = 1; k < args.length(); k++)
    if (is_gpu(args(k)) && args(k).numel() == 1)
      args(k) = gathered(args(k));
  return call_host(name, args, nargout);
}

octave_value_list fall_back(const std::string &name, const octave_value_list &args, int nargout) {
  if (const std::optional<octave_value_list> results = call_sparse(name, args, nargout))
    return *results;
  const host_trip trip(args, name);
  octave_value_list results = call_host(name, trip.arguments(), nargout);
  trip.warn();
  for (int k = 0; k < results.length(); k++)
    if (results(k).is_defined() && is_array(results(k)) && results(k).ndims() <= OCU_MAX_RANK)
      results(k) = moved_to_device(results(k));
    else if (results(k).issparse())
      results(k) = sparse_to_device(results(k));
  return results;
}

host_trip::host_trip(const octave_value_list &args, std::string function)
    : m_function(std::move(function)), m_arguments(args) {
  for (int k = 0; k < args.length(); k++)
    m_arguments(k) = replace_nested(args(k), [this](const octave_value &found) {
      m_bytes += found.byte_size();
      return as_on_host(found);
    });
}

void host_trip::warn() const {
  static const char identifier[] = "cuda:host-fallback";
  static std::set<std::string> warned;
  if (m_bytes == 0)
    return; // empty arrays have nothing to move
  ocu_activity activity = {OCU_ACTIVITY_HOST_FALLBACK, m_function.c_str(), m_bytes, nullptr, 0};
  ocu_activity_begin(&activity);
  ocu_activity_end(&activity);
  enum { IS_ON = 1, IS_ERROR = 2 };
  const int state = octave::warning_enabled(identifier);
  if (state == IS_ERROR || (state == IS_ON && warned.insert(m_function).second))
    warning_with_id(identifier, "%s: no device version for these arguments, so it ran on the host",
                    m_function.c_str());
}

std::string running_function() {
  const octave_function *function = interpreter().get_evaluator().current_function();
  return function ? function->name() : "gpuArray";
}

device_array array_argument(const octave_value_list &args, int k) {
  require(k < args.length() && is_array(args(k)));
  return to_device(args(k));
}

double scalar_argument(const octave_value &value) {
  require(is_array(value) && value.numel() == 1 && value.isreal());
  return value.double_value();
}

static int64_t whole_number(double value) {
  require(value == std::round(value) && std::fabs(value) < 0x1p63);
  return static_cast<int64_t>(value);
}

int64_t integer_argument(const octave_value &value) {
  return whole_number(scalar_argument(value));
}

int dim_argument(const octave_value_list &args, int k, const device_array &array) {
  if (k >= args.length())
    return array.dims().first_non_singleton();
  const int64_t dim = integer_argument(args(k));
  require(dim >= 1 && dim <= OCU_MAX_RANK);
  return static_cast<int>(dim - 1);
}

std::vector<int64_t> integer_list(const octave_value_list &args, int first) {
  std::vector<int64_t> list;
  if (args.length() == first + 1) {
    require(is_array(args(first)) && args(first).isreal() && args(first).dims().isvector());
    const NDArray values = gather_nested(args(first)).array_value();
    for (octave_idx_type i = 0; i < values.numel(); i++)
      list.push_back(whole_number(values(i)));
  } else {
    for (int k = first; k < args.length(); k++)
      list.push_back(integer_argument(args(k)));
  }
  return list;
}

} // namespace ocu
