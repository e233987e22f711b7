#include "oct/value/pattern.h"

#include <algorithm>
#include <sstream>

#include <octave/Cell.h>
#include <octave/oct-map.h>
#include <octave/ov-fcn-handle.h>

#include "oct/value/proxy_function.h"
#include "oct/value/sparse_value.h"

namespace ocu {

// An anonymous function holds what it has captured. One in a nested function has more frames.
static bool is_closure(const octave_value &value) {
  return value.is_function_handle() && value.fcn_handle_value()->is_anonymous() &&
         value.fcn_handle_value()->workspace().numel() == 1;
}

static bool is_container(const octave_value &value) {
  return value.iscell() || value.isstruct();
}

// Each evaluation of the same text makes another function.
static bool has_same_code(const octave_value &handle, const octave_value &code) {
  const octave_value own = handle.fcn_handle_value()->fcn_val();
  const auto text = [](const octave_value &function) {
    std::ostringstream out;
    out << function.function_value()->profiler_name();
    closure_of(function, {}).print_raw(out);
    return out.str();
  };
  return own.is_copy_of(code) || text(own) == text(code);
}

std::vector<octave_value> children_of(const octave_value &container) {
  std::vector<octave_value> children;
  if (container.iscell()) {
    const Cell cell = container.cell_value();
    children.assign(cell.data(), cell.data() + cell.numel());
  } else if (container.numel() == 1) {
    const octave_scalar_map map = container.scalar_map_value();
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      children.push_back(map.contents(k));
  } else {
    const octave_map map = container.map_value();
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      children.emplace_back(map.contents(k));
  }
  return children;
}

octave_scalar_map captured_by(const octave_value &value) {
  if (!value.is_function_handle() || !value.fcn_handle_value()->is_anonymous())
    return {};
  const octave_value frames = value.fcn_handle_value()->workspace();
  return (frames.iscell() ? frames.cell_value()(0) : frames).scalar_map_value();
}

octave_value closure_of(const octave_value &code, const octave_scalar_map &captured) {
  octave::stack_frame::local_vars_map variables;
  for (auto each = captured.begin(); each != captured.end(); ++each)
    variables[captured.key(each)] = captured.contents(each);
  return {new octave_fcn_handle(code, variables)};
}

// Only a complex value's complexity matters.
static const complexity *complexity_of(const gpu_value &value) {
  return value.iscomplex() && value.known_complexity() ? &*value.known_complexity() : nullptr;
}

static std::array<ocu_array *, 2> parts_of(const gpu_value &value) {
  return {value.elements().get(),
          complexity_of(value) ? complexity_of(value)->flag.get() : nullptr};
}

static bool array_changes(const ocu_array *array) {
  return array && !ocu_array_is_constant_in_replays(array);
}

bool changes_in_replays(const octave_value &value) {
  if (is_gpu(value))
    return array_changes(parts_of(as_gpu(value))[0]) || array_changes(parts_of(as_gpu(value))[1]);
  if (is_gpu_sparse(value)) {
    const compressed &parts = as_sparse(value).matrix().by_columns;
    return array_changes(parts.starts.get()) || array_changes(parts.indices.get()) ||
           array_changes(parts.values.get());
  }
  if (proxy_of(value))
    return changes_in_replays(plain_function_of(value));
  if (value.is_function_handle())
    return value.fcn_handle_value()->is_nested() ||
           (value.fcn_handle_value()->is_anonymous() && !is_closure(value)) ||
           changes_in_replays(captured_by(value));
  if (!is_container(value))
    return step_of(value) != no_step;
  const std::vector<octave_value> children = children_of(value);
  return std::any_of(children.begin(), children.end(), changes_in_replays);
}

// With no values. Copies of it share its table of names.
static octave_scalar_map fields_of(const octave_value &value) {
  octave_scalar_map fields =
      value.numel() == 1 ? value.scalar_map_value() : octave_scalar_map(value.map_keys());
  for (octave_idx_type k = 0; k < fields.nfields(); k++)
    fields.contents(k) = octave_value();
  return fields;
}

pattern::pattern(const octave_value_list &values, contents &found, const step_finder &find_step,
                 bool keeps_constants) {
  for (int k = 0; k < values.length(); k++)
    m_children.push_back(pattern(values(k), found, find_step, keeps_constants));
}

pattern::pattern(const octave_value &value, contents &found, const step_finder &find_step,
                 bool keeps_constants)
    : m_dims(value.is_defined() ? value.dims() : dim_vector()) {
  if (is_closure(value)) {
    m_kind = kind::closure;
    m_host = value.fcn_handle_value()->fcn_val();
    m_children.push_back(
        pattern(octave_value(captured_by(value)), found, find_step, keeps_constants));
  } else if (is_container(value)) {
    if (value.isstruct())
      m_fields = fields_of(value);
    for (const octave_value &child : children_of(value))
      m_children.push_back(pattern(child, found, find_step, keeps_constants));
  } else if (is_gpu(value) && (!keeps_constants || changes_in_replays(value))) {
    m_kind = kind::device;
    m_is_diagonal = value.is_diag_matrix();
    m_has_complexity = complexity_of(as_gpu(value));
    for (ocu_array *part : parts_of(as_gpu(value)))
      if (part) {
        m_parts.push_back({ocu_array_type(part), *ocu_array_shape(part)});
        found.arrays.push_back(part);
      }
  } else {
    m_kind = kind::host;
    m_host = untraced(value).storable_value();
    m_step = find_step(is_traced(value) ? value : m_host);
  }
}

bool pattern::matches_device(const gpu_value &value, contents &found, int owner) const {
  const std::array<ocu_array *, 2> parts = parts_of(value);
  if (value.is_diag_matrix() != m_is_diagonal || (m_is_diagonal && value.dims() != m_dims) ||
      (complexity_of(value) != nullptr) != m_has_complexity ||
      m_parts.size() != (parts[1] ? 2U : 1U))
    return false;
  for (size_t k = 0; k < m_parts.size(); k++) {
    if (ocu_array_type(parts[k]) != m_parts[k].type ||
        !ocu_shape_equal(ocu_array_shape(parts[k]), &m_parts[k].shape))
      return false;
    found.arrays.push_back(parts[k]);
    found.sole_owners.push_back(owner);
  }
  return true;
}

static bool has_fields(const octave_scalar_map &map, const octave_scalar_map &fields) {
  return map.nfields() == fields.nfields() && std::equal(map.begin(), map.end(), fields.begin());
}

// Each evaluation of @name makes another handle.
static bool is_same_function(const octave_value &a, const octave_value &b) {
  return a.is_function_handle() && b.is_function_handle() && a.fcn_handle_value()->is_simple() &&
         is_equal_to(*a.fcn_handle_value(), *b.fcn_handle_value());
}

bool pattern::matches_fields(const octave_scalar_map &map, contents &found, int owner) const {
  bool answer = has_fields(map, *m_fields);
  for (octave_idx_type k = 0; answer && k < map.nfields(); k++) // MAP is a copy, and counts too
    answer = m_children[k].matches_one(map.contents(k), found,
                                       map.contents(k).get_count() == 2 ? owner : -1);
  return answer;
}

bool pattern::matches_one(const octave_value &value, contents &found, int owner) const {
  if (m_kind == kind::device)
    return is_gpu(value) && matches_device(as_gpu(value), found, owner);
  if (m_kind == kind::closure)
    return is_closure(value) && has_same_code(value, m_host) &&
           m_children[0].matches_one(captured_by(value), found, -1);
  if (m_kind == kind::container) {
    if (m_fields && m_dims.numel() == 1)
      return value.isstruct() && value.numel() == 1 &&
             matches_fields(value.scalar_map_value(), found, owner);
    if (!(m_fields ? value.isstruct() && has_fields(fields_of(value), *m_fields)
                   : value.iscell()) ||
        value.dims() != m_dims)
      return false;
    // Copies of a cell share its elements without counting them.
    const std::vector<octave_value> children = children_of(value);
    for (size_t k = 0; k < children.size(); k++)
      if (!m_children[k].matches_one(children[k], found, -1))
        return false;
    return true;
  }
  const octave_value host = value.storable_value();
  found.host_count++;
  if (m_step == no_step && (has_same_bits(host, m_host) || is_same_function(host, m_host)))
    return true;
  if (!is_traceable(host) || !has_same_class_and_size(host, m_host))
    return false;
  if (m_step == no_step)
    found.changed.push_back(found.host_count - 1);
  else
    found.steps.emplace_back(m_step, host);
  return true;
}

bool pattern::matches(const octave_value_list &values, contents &found) const {
  bool answer = static_cast<size_t>(values.length()) == m_children.size();
  for (int k = 0; answer && k < values.length(); k++)
    answer = m_children[k].matches_one(values(k), found, k);
  return answer;
}

octave_value pattern::fill_device(ocu_buffer *const *&buffers) const {
  device_array parts[2];
  for (size_t k = 0; k < m_parts.size(); k++)
    check(ocu_array_of_buffer(m_parts[k].type, &m_parts[k].shape, *buffers++, parts[k].slot()));
  if (m_is_diagonal)
    return wrap(diagonal{std::move(parts[0]), m_dims});
  return {new gpu_value(std::move(parts[0]),
                        m_has_complexity ? std::optional(complexity{parts[1]}) : std::nullopt)};
}

octave_value pattern::fill_one(ocu_buffer *const *&buffers, const host_maker &make) const {
  if (m_kind == kind::closure)
    return closure_of(m_host, m_children[0].fill_one(buffers, make).scalar_map_value());
  if (m_kind != kind::container)
    return m_kind == kind::host ? make(m_host, m_step) : fill_device(buffers);
  if (m_fields && m_dims.numel() == 1) {
    octave_scalar_map map = *m_fields;
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      map.contents(k) = m_children[k].fill_one(buffers, make);
    return map;
  }
  if (m_fields) {
    octave_map map(m_dims, m_fields->keys());
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      map.contents(k) = m_children[k].fill_one(buffers, make).cell_value();
    return map;
  }
  Cell cell(m_dims);
  for (octave_idx_type k = 0; k < cell.numel(); k++)
    cell(k) = m_children[k].fill_one(buffers, make);
  return cell;
}

octave_value_list pattern::fill(ocu_buffer *const *buffers, const host_maker &make) const {
  octave_value_list values(static_cast<octave_idx_type>(m_children.size()));
  for (int k = 0; k < values.length(); k++)
    values(k) = m_children[k].fill_one(buffers, make);
  return values;
}

octave_value_list pattern::fill(ocu_buffer *const *buffers, const host_values &values) const {
  return fill(buffers, host_maker([&values](const octave_value &fixed, int step) {
                return step == no_step ? fixed : values[step];
              }));
}

bool pattern::any_fixed(const std::function<bool(const octave_value &)> &test) const {
  if (m_kind == kind::host)
    return m_step == no_step && test(m_host);
  return std::any_of(m_children.begin(), m_children.end(),
                     [&](const pattern &child) { return child.any_fixed(test); });
}

} // namespace ocu
