#include "oct/builtins/stand_ins.h"

#include <octave/ov-class.h>
#include <octave/ov-classdef.h>
#include <octave/ov-fcn-handle.h>

#include "oct/runtime/interpreter.h"
#include "oct/value/nested.h"
#include "oct/value/sparse_value.h"

namespace ocu {

static bool is_device_handle(const octave_value &value) {
  return value.class_name().rfind("parallel.gpu.", 0) == 0;
}

static bool may_hold_gpu_arrays(const octave_value &value) {
  return value.isobject() || value.is_classdef_object() || is_device_handle(value) ||
         (value.is_function_handle() && value.fcn_handle_value()->is_anonymous());
}

octave_value stand_ins::convert(const octave_value &value, const loss_handler &lose) {
  return replace_nested(
      value, [&](const octave_value &found) { return convert_one(found, lose); },
      may_hold_gpu_arrays);
}

octave_value stand_ins::convert_one(const octave_value &found, const loss_handler &lose) {
  if (is_device_handle(found)) {
    lose({"cuda:unsaved", "a handle to a device or a kernel", ""});
  } else if (found.is_function_handle()) {
    return convert_captured(found, lose);
  } else if (found.is_classdef_object()) {
    convert_properties(found.classdef_object_value()->get_object(), lose);
    return found;
  } else if (!elements_of(found)) {
    const octave_value fields = found.map_value();
    const octave_value converted = convert(fields, lose);
    return converted.is_copy_of(fields)
               ? found
               : new octave_class(converted.map_value(), found.class_name(),
                                  found.parent_class_name_list());
  } else if (!ocu_array_exists(elements_of(found)->get())) {
    lose({"cuda:dead-array", "a gpuArray", "no longer exists on the device"});
  } else {
    try {
      return gathered(found);
    } catch (const octave::execution_exception &failure) {
      interpreter().recover_from_exception();
      lose({"cuda:unsaved", "a gpuArray", "cannot be read (" + failure.message() + ")"});
    }
  }
  return Matrix();
}

// A function that has lost a variable would give wrong answers, so it is lost whole.
octave_value stand_ins::convert_captured(const octave_value &handle, const loss_handler &lose) {
  octave_fcn_handle &function = *handle.fcn_handle_value();
  const octave_value captured = function.workspace().cell_value()(0);
  bool is_lost = false;
  const octave_value converted = convert(captured, [&](const loss &) { is_lost = true; });
  if (is_lost) {
    lose({"cuda:unsaved", "a function", "holds a kernel, a device or a lost gpuArray"});
    return Matrix();
  }
  if (converted.is_copy_of(captured))
    return handle;
  const octave_scalar_map fields = converted.scalar_map_value();
  octave::stack_frame::local_vars_map variables;
  for (const auto &field : fields)
    variables[field.first] = fields.getfield(field.first);
  return new octave_fcn_handle(function.fcn_val(), variables);
}

// In place, since a handle object cannot be copied, and may refer to itself.
void stand_ins::convert_properties(const octave::cdef_object &object, const loss_handler &lose) {
  if (!m_seen_objects.insert(object.get_rep()).second)
    return;
  if (object.is_array()) {
    const Array<octave::cdef_object> elements = object.array_value();
    for (octave_idx_type i = 0; i < elements.numel(); i++)
      convert_properties(elements(i), lose);
    return;
  }
  octave::cdef_object changing = object;
  for (const auto &property :
       object.get_class().get_property_map(octave::cdef_class::property_all)) {
    const std::string name = property.second.get_name();
    const octave_value value = object.get(name);
    const octave_value converted = value.is_defined() ? convert(value, lose) : value;
    if (!converted.is_copy_of(value)) {
      afterwards([changing, name, value]() mutable { changing.put(name, value); });
      changing.put(name, converted);
    }
  }
}

octave_value stand_ins::storable(const std::string &name, const octave_value &value) {
  const bool is_whole = elements_of(value) || is_device_handle(value);
  bool is_lost = false;
  const octave_value converted = convert(value, [&](const loss &lost) {
    is_lost = true;
    const bool has_reason = !lost.reason.empty();
    const std::string message =
        is_whole
            ? "save: skipping '" + name + "', " + (has_reason ? "which " + lost.reason : lost.what)
            : "save: " + lost.what + " in '" + name + "' " +
                  (has_reason ? lost.reason + ", and " : "") + "is saved as []";
    m_warn(lost.identifier, message.c_str());
  });
  return is_whole && is_lost ? octave_value() : converted;
}

} // namespace ocu
