// A nested value, less its gpuArrays' elements and the host arrays that change.
#ifndef OCU_OCT_PATTERN_H
#define OCU_OCT_PATTERN_H

#include "oct/value/gpu_value.h"
#include "oct/value/traced_value.h"

namespace ocu {

// A cell's elements, or a struct's fields.
std::vector<octave_value> children_of(const octave_value &container);
// What an anonymous function has captured, or nothing.
octave_scalar_map captured_by(const octave_value &value);
octave_value closure_of(const octave_value &code, const octave_scalar_map &captured);
// Whether anything in VALUE may be different in a replay of the active recording.
bool changes_in_replays(const octave_value &value);

class pattern {
public:
  // What a value has in the pattern's gaps, in order.
  struct contents {
    std::vector<ocu_array *> arrays; // the value holds them
    // For each, which of the outermost values is all that can reach it, or -1.
    std::vector<int> sole_owners;
    std::vector<std::pair<int, octave_value>> steps;
    // The host arrays that have other elements than the pattern's, by their places among all.
    std::vector<int> changed;
    int host_count = 0;
  };
  // Gives the step that a host value stands for, or no_step if it is fixed.
  using step_finder = std::function<int(const octave_value &)>;
  // What to make of a host value of the pattern, and its step.
  using host_maker = std::function<octave_value(const octave_value &, int)>;

  // With KEEPS_CONSTANTS, a gpuArray that is the same in every replay is no gap.
  pattern(const octave_value_list &values, contents &found, const step_finder &find_step,
          bool keeps_constants = false);

  // True too if only FOUND.CHANGED differ.
  bool matches(const octave_value_list &values, contents &found) const;
  octave_value_list fill(ocu_buffer *const *buffers, const host_maker &make) const;
  // The same, with the changing host values of a replay.
  octave_value_list fill(ocu_buffer *const *buffers, const host_values &values) const;
  int size() const { return static_cast<int>(m_children.size()); }
  // Of the fixed host values.
  bool any_fixed(const std::function<bool(const octave_value &)> &test) const;

private:
  struct layout {
    ocu_type type;
    ocu_shape shape;
  };
  enum class kind { container, closure, device, host };

  pattern(const octave_value &value, contents &found, const step_finder &find_step,
          bool keeps_constants);
  bool matches_fields(const octave_scalar_map &map, contents &found, int owner) const;
  bool matches_one(const octave_value &value, contents &found, int owner) const;
  bool matches_device(const gpu_value &value, contents &found, int owner) const;
  octave_value fill_one(ocu_buffer *const *&buffers, const host_maker &make) const;
  octave_value fill_device(ocu_buffer *const *&buffers) const;

  kind m_kind = kind::container;
  dim_vector m_dims;
  std::optional<octave_scalar_map> m_fields; // of a struct
  std::vector<pattern> m_children;
  std::vector<layout> m_parts; // the elements, and perhaps the flag of a complexity
  bool m_is_diagonal = false;
  bool m_has_complexity = false;
  octave_value m_host; // or a closure's code
  int m_step = no_step;
};

} // namespace ocu

#endif
