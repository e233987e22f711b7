#include "oct/dispatch/callback.h"

#include <octave/unwind-prot.h>

#include "device/activity.h"
#include "oct/runtime/interpreter.h"
#include "oct/value/pattern.h"
#include "oct/value/proxy_function.h"
#include "oct/value/sparse_value.h"
#include "ops/assign.h"

namespace ocu {
namespace {

int never_changes(const octave_value &) {
  return no_step;
}

// Later commands may write them in place, so they must have their memory to themselves.
std::vector<device_array> take_over(octave_value_list &results, const pattern::contents &found) {
  std::vector<device_array> arrays(found.arrays.size());
  for (size_t k = 0; k < arrays.size(); k++) {
    check(ocu_array_compute(found.arrays[k]));
    check(ocu_array_reinterpret(found.arrays[k], ocu_array_type(found.arrays[k]),
                                ocu_array_shape(found.arrays[k]), arrays[k].slot()));
  }
  results = {};
  for (device_array &array : arrays)
    if (!ocu_array_can_be_donated(array.get()))
      check(ocu_array_replace_by_copy(array.slot()));
  return arrays;
}

struct replayed_callback {
  bool operator()(const host_values &values, uint64_t drawn, ocu_buffer **reads,
                  ocu_buffer **writes) const {
    octave_value_list args;
    {
      const octave::unwind_action release(
          [&] { std::for_each(reads, reads + read_count, ocu_buffer_release); });
      args = inputs.fill(reads, values);
    }
    random_stream.drawn = drawn + drawn_before;
    octave_value_list results = work(args);
    args = {};
    pattern::contents found;
    if (!outputs.matches(results, found) || !found.changed.empty() ||
        random_stream.drawn != drawn + drawn_after)
      return false;
    for (const device_array &array : take_over(results, found))
      *writes++ = ocu_buffer_retain(ocu_array_buffer(array.get()));
    return true;
  }

  callback_work work;
  pattern inputs;
  size_t read_count;
  pattern outputs;
  uint64_t drawn_before;
  uint64_t drawn_after;
};

octave_value as_it_is(const octave_value &value, int) {
  return value;
}

// What comes of constants alone is a constant.
void record_constants(const sparse_matrix &matrix) {
  for (const compressed *parts : {&matrix.by_columns, &matrix.by_rows})
    for (const device_array *part : {&parts->starts, &parts->indices, &parts->values})
      if (*part && !ocu_array_is_constant_in_replays(part->get()))
        ocu_record_upload(ocu_array_buffer(part->get()));
}

void abandon_for(const std::string &name, const char *why) {
  ocu_recording_abandon(("its call of " + name + " " + why).c_str());
}

} // namespace

octave_value_list record_callback(const std::string &name, const octave_value_list &args,
                                  const callback_work &work) {
  check(ocu_array_check_branches());
  check(ocu_array_compute_all()); // or the work might, unrecorded
  pattern::contents given;
  bool has_steps = false;
  const auto find_step = [&](const octave_value &value) {
    has_steps |= step_of(value) != no_step;
    return step_of(value);
  };
  pattern inputs(args, given, find_step, true);
  std::vector<ocu_buffer *> reads;
  for (ocu_array *array : given.arrays) {
    check(ocu_array_compute(array));
    reads.push_back(ocu_array_buffer(array));
  }
  if (inputs.any_fixed(changes_in_replays))
    abandon_for(name, "takes a sparse matrix that is made from its arguments");
  octave_value_list own = inputs.fill(reads.data(), pattern::host_maker(as_it_is));
  trace *const recorded = trace::active();
  if (!recorded)
    return work(own);
  // A solver calls its operator, which must be pure too.
  for (int k = 0; k < args.length(); k++)
    if (args(k).is_function_handle())
      if (const octave_value callee = callee_of(*args(k).fcn_handle_value()); callee.is_defined())
        recorded->functions.push_back(callee);

  const uint64_t drawn = random_stream.drawn;
  const uint64_t trips = ocu_activity_count(OCU_ACTIVITY_HOST_FALLBACK);
  const ocu_recorder_state recorder = std::exchange(ocu_recorder, {});
  octave::unwind_action fail([&] {
    ocu_recorder = recorder;
    abandon_for(name, "raises an error");
  });
  octave_value_list results = work(own);
  own = {};
  pattern::contents made;
  pattern outputs(results, made, never_changes);
  const std::vector<device_array> arrays = take_over(results, made);
  check(ocu_array_compute_all());
  fail.discard();
  ocu_recorder = recorder;

  std::vector<ocu_buffer *> writes;
  writes.reserve(arrays.size());
  for (const device_array &array : arrays)
    writes.push_back(ocu_array_buffer(array.get()));
  results = outputs.fill(writes.data(), pattern::host_maker(as_it_is));
  const bool is_constant = reads.empty() && !has_steps && random_stream.drawn == drawn;
  if (ocu_activity_count(OCU_ACTIVITY_HOST_FALLBACK) != trips)
    abandon_for(name, "runs on the host");
  if (is_constant && results.length() == 1 && is_gpu_sparse(results(0))) {
    record_constants(as_sparse(results(0)).matrix());
    return results;
  }
  if (outputs.any_fixed(is_gpu_sparse))
    abandon_for(name, "makes a sparse matrix from its arguments");
  else if (outputs.any_fixed(
               [](const octave_value &x) { return x.byte_size() > OCU_MOST_GUARDED_BYTES; }))
    abandon_for(name, "brings an array to the host");
  if (!trace::active())
    return results;
  ocu_record_callback(static_cast<int>(recorded->callbacks.size()), reads.data(),
                      static_cast<int>(reads.size()), writes.data(),
                      static_cast<int>(writes.size()));
  recorded->callbacks.emplace_back(replayed_callback{
      work, std::move(inputs), reads.size(), std::move(outputs), drawn - recorded->first_drawn,
      random_stream.drawn - recorded->first_drawn});
  return results;
}

octave_value_list record_call(const std::string &name, const octave_value_list &args,
                              const callback_work &work) {
  const uint64_t drawn = random_stream.drawn;
  try {
    ocu_recorder.can_call_back = true;
    const octave::unwind_action restore([] { ocu_recorder.can_call_back = false; });
    octave_value_list own = args;
    return work(own);
  } catch (const unrecordable &) {
    random_stream.drawn = drawn;
  }
  return record_callback(name, args, work);
}

} // namespace ocu
