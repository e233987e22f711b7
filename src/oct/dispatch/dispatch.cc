#include "oct/dispatch/dispatch.h"

#include <octave/Cell.h>

#include "oct/dispatch/callback.h"
#include "oct/dispatch/elementwise.h"
#include "oct/dispatch/scripts.h"
#include "oct/dispatch/selections.h"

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

// Whether one of the last two arguments is a word that inst/private/helpers/with_option.m knows.
static bool has_matlab_option(const std::string &name, const octave_value_list &args) {
  for (auto k = std::max<octave_idx_type>(1, args.length() - 2); k < args.length(); k++)
    for (const char *word : {"omitnan", "includenan", "omitmissing", "includemissing", "reverse",
                             "forward", "symmetric", "nonsymmetric"})
      if (is_word(args(k), word)) // "symmetric" is also a way to pad an image
        return !is_word(args(k), "symmetric") || name.rfind("ifft", 0) == 0;
  return false;
}

// The usual reductions of a real array with "omitnan".
static octave_value_list omit_nan(const std::string &name, const octave_value_list &given,
                                  int nargout) {
  const octave_value_list args = given.slice(0, given.length() - 1);
  require(is_word(given(args.length()), "omitnan") && is_gpu(args(0)) && args(0).isfloat() &&
          !ocu_is_complex(type_of(args(0))) && !args(0).isempty());
  for (int k = 1; k < args.length(); k++)
    require(args(k).isnumeric());
  if (name == "min" || name == "max")
    return call(name, args, nargout);
  require((name == "sum" || name == "mean") && args.length() <= 2 && nargout <= 1);
  const device_array x = array_of(args(0));
  const int dim = dim_argument(args, 1, x);
  const device_array is_number = elementwise(OCU_OP_eq, {x, x});
  const device_array total =
      apply(OCU_OP_merge, x.type(), {is_number, x, constant(0)}).reduce(OCU_REDUCE_Sum, dim);
  if (name == "sum")
    return wrap(total);
  return wrap(elementwise(OCU_OP_rdivide, {total, is_number.reduce(OCU_REDUCE_Count, dim)}));
}

// Empty if NAME has no such option.
static octave_value_list call_with_option(const std::string &name, const octave_value_list &args,
                                          int nargout) {
  return usual_or_other(
      [&] { return omit_nan(name, args, nargout); },
      [&]() -> octave_value_list {
        return call_script("with_option", ovl(name, nargout, Cell(args)), 1)(0).cell_value();
      });
}

static octave_value_list dispatch(const std::string &name, const octave_value_list &args,
                                  int nargout, bool is_from_interpreter) {
  const calling scope(name.c_str());
  try {
    if (const octave_value result = selection_version(name, args, nargout); result.is_defined())
      return result;
    if (const octave_value result = diagonal_version(name, args, nargout); result.is_defined())
      return result;
    if (has_matlab_option(name, args))
      if (octave_value_list results = call_with_option(name, args, nargout); !results.empty())
        return results;
    const function_entry *entry = find_entry(name);
    const auto native = [&]() -> octave_value_list {
      require(entry->native || nargout <= 1);
      const argument_marks marks(args, is_from_interpreter);
      const opaque_call opaque;
      return entry->native ? entry->native(args, nargout) : wrap(elementwise(*entry->op, args));
    };
    if (entry && entry->how == route::script) {
      const auto script = [&] { return call_method_script(name, args, nargout); };
      return entry->native ? usual_or_other(native, script) : script();
    }
    if (entry && (entry->native || entry->op))
      return native();
  } catch (const declined &) {
    return fall_back(name, args, nargout);
  }
  return fall_back(name, args, nargout);
}

octave_value_list call(const std::string &name, const octave_value_list &args, int nargout,
                       bool is_from_interpreter) {
  if (!ocu_recorder.active || ocu_recorder.can_call_back)
    return dispatch(name, args, nargout, is_from_interpreter);
  return record_call(name, args, [name, nargout](const octave_value_list &own) {
    return dispatch(name, own, nargout, false);
  });
}

octave_value_list compose(const std::string &name, octave_value_list args, int nargout) {
  require(!args.empty() && !args(0).isempty() && (is_array(args(0)) || args(0).issparse()));
  args(0) = call("gpuArray", args(0));
  for (int k = 1; k < args.length(); k++)
    if (is_gpu(args(k)) && args(k).numel() == 1)
      args(k) = gathered(args(k));
  return call_host(name, args, nargout);
}

// Nothing, unless an argument is sparse and the device has a version for these arguments.
static std::optional<octave_value_list> call_sparse(const std::string &name,
                                                    const octave_value_list &args, int nargout) {
  bool has_sparse = false;
  for (int k = 0; k < args.length(); k++)
    has_sparse |= args(k).issparse();
  if (!has_sparse)
    return std::nullopt;
  const Cell results =
      call_script("sparse_operation", ovl(name, nargout, Cell(args)), 1)(0).cell_value();
  return results.isempty() ? std::nullopt : std::optional(octave_value_list(results));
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

} // namespace ocu
