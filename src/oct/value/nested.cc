#include "oct/value/nested.h"

#include <octave/Cell.h>
#include <octave/oct-map.h>

namespace ocu {

using converter = std::function<octave_value(const octave_value &)>;

static bool replace_in(Cell &cell, const converter &convert, value_test is_wanted) {
  bool has_changed = false;
  const Cell original = cell;
  for (octave_idx_type i = 0; i < original.numel(); i++) {
    const octave_value item = replace_nested(original(i), convert, is_wanted);
    if (!item.is_copy_of(original(i))) {
      cell(i) = item;
      has_changed = true;
    }
  }
  return has_changed;
}

octave_value replace_nested(const octave_value &value, const converter &convert,
                            value_test is_wanted) {
  if (is_gpu(value) || is_gpu_sparse(value) || (is_wanted && is_wanted(value)))
    return convert(value);
  if (value.iscell()) {
    Cell cell = value.cell_value();
    return replace_in(cell, convert, is_wanted) ? octave_value(cell) : value;
  }
  if (!value.isstruct())
    return value;
  octave_map map = value.map_value();
  bool has_changed = false;
  for (octave_idx_type field = 0; field < map.nfields(); field++)
    has_changed |= replace_in(map.contents(field), convert, is_wanted);
  return has_changed ? octave_value(map) : value;
}

octave_value as_on_host(const octave_value &value) {
  const bool stays_complex =
      is_gpu(value) && as_gpu(value).known_complexity() && !as_gpu(value).known_complexity()->flag;
  return stays_complex ? as_gpu(value).host_unnarrowed() : gathered(value);
}

octave_value gather_nested(const octave_value &value) {
  return replace_nested(value, as_on_host);
}

} // namespace ocu
