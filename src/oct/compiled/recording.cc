#include "oct/compiled/recording.h"

#include <octave/input.h>
#include <octave/ov-fcn-handle.h>

#include "device/context.h"
#include "oct/compiled/stand_ins.h"
#include "oct/runtime/interpreter.h"
#include "ops/assign.h"

namespace ocu {
namespace {

// With each fixed host array traced, those that it has captured too, as w is for w(t).
octave_value with_traced_tables(const octave_value &value) {
  if (is_traceable(value))
    return value.numel() > 1 ? traced(value, no_step) : value;
  if (value.isstruct() && value.numel() == 1) {
    octave_scalar_map map = value.scalar_map_value();
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      map.contents(k) = with_traced_tables(map.contents(k));
    return map;
  }
  const octave_scalar_map captured = captured_by(value);
  if (captured.nfields() == 0)
    return value;
  return closure_of(value.fcn_handle_value()->fcn_val(),
                    with_traced_tables(captured).scalar_map_value());
}

std::string place_in_words(ocu_source_line line) {
  return line.file ? " at line " + std::to_string(line.line) + " of " + line.file : "";
}

struct callback_context {
  const trace &recorded;
  const host_values &values;
  uint64_t drawn;
};

// After an error the function is recorded again, and so raises it itself.
bool call_back(void *context, int number, ocu_buffer **reads, ocu_buffer **writes) {
  const callback_context &now = *static_cast<callback_context *>(context);
  try {
    return now.recorded.callbacks[number](now.values, now.drawn, reads, writes);
  } catch (const octave::execution_exception &) {
    interpreter().recover_from_exception();
    return false;
  }
}

} // namespace

call_form form_of_call(int nargout) {
  call_form form = {nargout, interpreter().get_evaluator().lvalue_list(), {}};
  if (form.targets) {
    int k = 0;
    for (const octave::octave_lvalue &target : *form.targets) {
      if (target.is_black_hole())
        form.ignored.push_back(k);
      k += static_cast<int>(target.numel());
    }
  }
  return form;
}

octave_value_list call_plainly(const octave_value &function, const octave_value_list &args,
                               const call_form &form) {
  octave::tree_evaluator &evaluator = interpreter().get_evaluator();
  const octave::unwind_action restore(
      [&evaluator, targets = evaluator.lvalue_list()] { evaluator.set_lvalue_list(targets); });
  evaluator.set_lvalue_list(form.targets);
  return interpreter().feval(function, args, form.nargout);
}

// The function gets copies, which share no memory and of which nothing is known.
octave_value_list function_recording::prepare(const octave_value_list &args,
                                              const std::set<int> &changing) {
  check(ocu_array_compute_all());
  pattern::contents found;
  m_arguments.emplace(args, found, [&](const octave_value &value) {
    return changing.count(found.host_count++) > 0 && is_traceable(value)
               ? m_trace.add_step({{}, value})
               : no_step;
  });
  std::vector<ocu_buffer *> buffers;
  for (ocu_array *array : found.arrays) {
    device_array &copy = m_trace.held.emplace_back();
    *copy.slot() = ocu_array_retain(array);
    check(ocu_array_replace_by_copy(copy.slot()));
    buffers.push_back(ocu_array_buffer(copy.get()));
  }
  m_trace.first_drawn = random_stream.drawn;
  trace::latest = &m_trace;
  ocu_recording_start(&m_trace.commands);
  for (const device_array &copy : m_trace.held)
    m_argument_slots.push_back(ocu_record_argument(ocu_array_buffer(copy.get()), copy.type()));
  return m_arguments->fill(buffers.data(),
                           pattern::host_maker([&](const octave_value &value, int step) {
                             return step != no_step         ? traced(value, step)
                                    : m_trace.steps.empty() ? value
                                                            : with_traced_tables(value);
                           }));
}

// Gives the results without their traces.
octave_value_list function_recording::finish(const octave_value_list &results) {
  check(ocu_array_check_branches());
  if (trace::active())
    check(ocu_array_compute_all());
  pattern::contents found;
  m_results.emplace(results, found, step_of);
  std::vector<ocu_buffer *> buffers;
  for (ocu_array *array : found.arrays) {
    check(ocu_array_compute(array));
    buffers.push_back(ocu_array_buffer(array));
    m_result_slots.push_back(ocu_record_result(buffers.back()));
  }
  if (m_results->any_fixed(changes_in_replays))
    ocu_recording_abandon("it returns a sparse matrix that is made from its arguments");
  m_drawn = random_stream.drawn - m_trace.first_drawn;
  return m_results->fill(buffers.data(),
                         pattern::host_maker([](const octave_value &value, int) { return value; }));
}

octave_value_list function_recording::record(const octave_value &function,
                                             const octave_value_list &args, const call_form &form,
                                             const std::set<int> &changing) {
  m_nargout = form.nargout;
  m_ignored = form.ignored;
  m_obstacle = find_impure_value(Cell(ovl(function).append(args)), m_trace.functions);
  if (!m_obstacle.empty())
    return call_plainly(function, args, form);
  const octave::unwind_action stop([this] {
    ocu_recorder = {};
    m_trace.held.clear();
  });
  const octave_value_list own = prepare(args, changing);
  const bool traces = !m_trace.steps.empty();
  purity_watch watch;
  octave_value_list results;
  {
    const recording_builtins builtins(traces);
    results = call_plainly(traces ? with_traced_tables(function) : function, own, form);
  }
  m_obstacle = watch.finish(std::move(m_trace.functions), m_dependencies);
  results = finish(results);
  if (m_obstacle.empty())
    m_obstacle = m_trace.commands.obstacle;
  if (m_obstacle.empty())
    check(ocu_replayer_new(&m_trace.commands, &m_replayer));
  m_checked_at = Vlast_prompt_time.double_value();
  return results;
}

bool function_recording::is_for(const octave_value_list &args, const call_form &form,
                                pattern::contents &found) const {
  return form.nargout == m_nargout && form.ignored == m_ignored &&
         m_arguments->matches(args, found);
}

// Octave looks at files and at the path again only after a prompt, or what it counts as one.
const char *function_recording::staleness() {
  if (m_trace.commands.generation != ocu_device_generation())
    return "the device was reset";
  const double prompt = Vlast_prompt_time.double_value();
  const bool checks_all = std::exchange(m_checked_at, prompt) != prompt;
  for (const dependency &each : m_dependencies)
    if ((each.is_users || checks_all) && !each.holds())
      return "a function that it calls was changed or cleared";
  return nullptr;
}

// Gives the first step that has another outcome, or null.
const host_step *function_recording::run_host_steps(host_values &values) const {
  for (size_t k = 0; k < values.size(); k++) {
    const host_step &step = m_trace.steps[k];
    try {
      if (step.compute)
        values[k] = step.compute(values);
    } catch (const octave::execution_exception &) {
      interpreter().recover_from_exception();
      return &step;
    }
    if (!(step.is_guard ? has_same_bits : has_same_class_and_size)(values[k], step.recorded))
      return &step;
  }
  return nullptr;
}

std::optional<octave_value_list> function_recording::replay(const octave_value_list &args,
                                                            const pattern::contents &found,
                                                            const self_assignment &statement,
                                                            std::string &miss) {
  host_values values(m_trace.steps.size());
  for (const auto &[step, value] : found.steps)
    values[step] = value;
  if (const host_step *const step = run_host_steps(values)) {
    miss = "a host value that it depends on" + place_in_words(step->guarded_at) + " was different";
    return std::nullopt;
  }
  const uint64_t drawn = random_stream.drawn;
  std::vector<ocu_scalar_bytes> parameters(m_trace.parameters.size());
  for (size_t k = 0; k < parameters.size(); k++)
    m_trace.parameters[k](values, drawn, &parameters[k]);

  std::vector<ocu_replay_argument> arguments;
  arguments.reserve(found.arrays.size() + m_trace.uploads.size());
  for (size_t k = 0; k < found.arrays.size(); k++) {
    ocu_array *const array = found.arrays[k];
    check(ocu_array_compute(array));
    const int slot = m_argument_slots[k];
    const int64_t most = slot == OCU_NONE ? 0 : m_trace.commands.slots[slot].most_subscript;
    int64_t largest = 0;
    if (most > 0 &&
        (ocu_array_largest_subscript(array, most, &largest) != OCU_OK || largest > most)) {
      miss = "an argument no longer held valid subscripts";
      return std::nullopt;
    }
    const bool is_donated =
        found.sole_owners[k] >= 0 &&
        statement.replaces_with_any(args(found.sole_owners[k]), m_results->size()) &&
        ocu_array_can_be_donated(array);
    arguments.push_back({slot, ocu_array_buffer(array), is_donated});
  }
  std::vector<device_array> uploads;
  for (const trace::upload &each : m_trace.uploads) {
    uploads.push_back(to_device(values[each.step].full_value(), false));
    arguments.push_back({each.slot, ocu_array_buffer(uploads.back().get()), false});
  }

  std::vector<ocu_buffer *> results(m_result_slots.size());
  const octave::unwind_action release(
      [&] { std::for_each(results.begin(), results.end(), ocu_buffer_release); });
  octave::unwind_action rewind([drawn] { random_stream.drawn = drawn; });
  callback_context context = {m_trace, values, drawn};
  const ocu_replay_request request = {arguments.data(), arguments.size(), parameters.data(),
                                      call_back,        &context,         m_result_slots.data(),
                                      results.data(),   results.size()};
  const ocu_command *missed = nullptr;
  check(ocu_replay(m_replayer, &request, &missed));
  if (missed) {
    miss = "what it read from the device" + place_in_words(missed->line) + " was different";
    return std::nullopt;
  }
  rewind.discard();
  random_stream.drawn = drawn + m_drawn;
  return m_results->fill(results.data(), values);
}

int64_t function_recording::command_count() const {
  int64_t count = 0;
  for (const ocu_command *each = m_trace.commands.commands.first; each; each = each->next)
    count += each->kind != OCU_COMMAND_GUARD;
  return count;
}

} // namespace ocu
