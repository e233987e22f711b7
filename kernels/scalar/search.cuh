// Searching a sorted table.
#pragma once
#include "real.cuh"

namespace ocu {

// The steps are those of std::upper_bound, so that a table with NaN gives Octave's answer too.
template <bool DESCENDS, class T, class N> OCU_FN i64 bisect(const T *table, N length, T value) {
  N passed = 0;
  for (N left = length; left > 0;) {
    const N half = left >> 1;
    const T entry = table[passed + half];
    const bool is_before = DESCENDS ? value > entry : value < entry;
    passed += is_before ? 0 : half + 1;
    left = is_before ? half : left - half - 1;
  }
  return passed;
}

// How many entries do not come after VALUE. Most tables are evenly spaced, and need two loads.
template <class T> OCU_FN i64 search(const T *table, i64 length, T value) {
  const T first = table[0], last = table[length - 1];
  if (first < last) {
    if (value < first || !(value < last))
      return value < first ? 0 : length;
    const f32 place =
        f32(f64(value) - f64(first)) * (f32(length - 1) / f32(f64(last) - f64(first)));
    const i64 guess = place < f32(1 << 24) ? smaller(i64(int(place)), length - 2) : 0;
    if (table[guess] <= value && value < table[guess + 1])
      return guess + 1;
  }
  if (first > last || (is_nan(first) && !is_nan(last)))
    return bisect<true>(table, length, value);
  return length >> 32 ? bisect<false>(table, length, value)
                      : bisect<false>(table, u32(length), value);
}

} // namespace ocu
