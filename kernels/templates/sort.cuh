// Sorting the columns of a real matrix. It follows keys.cuh.
// Definition: TILE, the most elements that one block sorts.
#pragma once

#ifdef WANTS_sort_tiles
// A bitonic network on columns padded to 2^BITS. Ties go by place, which makes it stable.
OCU_KERNEL(TILE / 4)
sort_tiles(const T *x, T *values, f64 *indices, i64 columns, int length, int bits, bool descends) {
  __shared__ Key keys[TILE];
  __shared__ u16 places[TILE];
  const int padded = 1 << bits;
  const i64 first_column = i64(blockIdx.x) * (TILE >> bits);
  const int used = int(least<i64>(TILE >> bits, columns - first_column)) << bits;
  for (int k = threadIdx.x; k < used; k += TILE / 4) {
    const int row = k & (padded - 1);
    keys[k] =
        row < length ? key_of(x[(first_column + (k >> bits)) * length + row], descends) : ~Key(0);
    places[k] = u16(row);
  }
  __syncthreads();
  for (int run = 2; run <= padded; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 2) {
      for (int pair = threadIdx.x; pair < used / 2; pair += TILE / 4) {
        const int low = 2 * pair - (pair & (gap - 1));
        const int high = 2 * gap == run ? low ^ (run - 1) : low + gap;
        const Key a = keys[low], b = keys[high];
        const u16 from_a = places[low], from_b = places[high];
        if (b < a || (b == a && from_b < from_a)) {
          keys[low] = b;
          keys[high] = a;
          places[low] = from_b;
          places[high] = from_a;
        }
      }
      __syncthreads();
    }
  }
  for (int k = threadIdx.x; k < used; k += TILE / 4) {
    const int row = k & (padded - 1);
    const i64 start = (first_column + (k >> bits)) * length;
    if (row >= length)
      continue;
    values[start + row] = x[start + places[k]];
    if (indices)
      indices[start + row] = places[k] + 1;
  }
}
#endif

#ifdef WANTS_sort_make_keys
// SURVEY gets the bits in which keys differ, and whether any value cannot be had from its key.
// PLACES may be null. So may KEYS, and then a NaN with its sign set counts as lost too.
OCU_KERNEL(THREADS)
sort_make_keys(const T *x, Key *keys, u32 *places, u64 *survey, i64 count, bool descends) {
  const Key first = key_of(x[0], descends);
  u64 varying = 0;
  bool is_lossy = false;
  for_each(
      count, [&](i64 k) { return x[k]; },
      [&](i64 k, T value) {
        const Key key = key_of(value, descends);
        if (keys)
          keys[k] = key;
        if (places)
          places[k] = u32(k);
        varying |= key ^ first;
        is_lossy |=
            is_na(value) || ((value == 0 || (!keys && is_nan(value))) && has_sign_bit(value));
      });
  for (int reach = 16; reach > 0; reach /= 2)
    varying |= __shfl_xor_sync(~0U, varying, reach);
  is_lossy = __any_sync(~0U, is_lossy);
  const volatile u64 *so_far = survey;
  if (threadIdx.x % 32 == 0 && (varying & ~so_far[0]))
    atomicOr(survey, varying);
  if (threadIdx.x % 32 == 0 && is_lossy && !so_far[1])
    atomicOr(survey + 1, 1ULL);
}
#endif

#ifdef WANTS_sort_column_keys
OCU_KERNEL(THREADS) sort_column_keys(const u32 *places, u32 *keys, i64 count, u32 length) {
  for_each(
      count, [&](i64 k) { return places[k]; }, [&](i64 k, u32 place) { keys[k] = place / length; });
}
#endif

#ifdef WANTS_sort_finish
// Either KEYS or PLACES may be null. A value is fetched only if its key does not tell it.
OCU_KERNEL(THREADS)
sort_finish(const T *x, const Key *keys, const u32 *places, T *values, f64 *indices, i64 count,
            u32 length, bool descends) {
  struct Sorted {
    Key key;
    u32 place;
  };
  for_each(
      count,
      [&](i64 k) {
        return Sorted{keys ? keys[k] : 0, places ? places[k] : 0};
      },
      [&](i64 k, Sorted sorted) {
        const T value = value_of(sorted.key, descends);
        const bool is_vague = !keys || (is_real_float<T> && (value == 0 || is_nan(value)));
        values[k] = places && is_vague ? x[sorted.place] : value;
        if (indices)
          indices[k] = f64(keys ? sorted.place : sorted.place % length) + 1;
      });
}
#endif
