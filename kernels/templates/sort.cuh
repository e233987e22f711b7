// Sorting the columns of a real matrix. It follows keys.cuh.
// Definition: TILE, the most elements that one block sorts.
#pragma once

#ifdef WANTS_sort_tiles
struct Entry {
  Key key;
  u16 place;
};

OCU_FN void put_in_order(Entry &a, Entry &b) {
  const Entry first = a;
  if (b.key < a.key || (b.key == a.key && b.place < a.place)) {
    a = b;
    b = first;
  }
}

// Keeps a warp's reads in different banks at every gap.
OCU_FN int slot(int k) {
  return k ^ (k >> 4 & 3) * 5;
}

// A bitonic network on columns padded to 2^BITS. Ties go by place, which makes it stable. A thread
// takes four entries through two stages at a time, which halves the traffic to shared memory.
OCU_KERNEL(TILE / 4)
sort_tiles(const T *x, T *values, f64 *indices, i64 columns, int length, int bits, bool descends) {
  __shared__ Key keys[TILE];
  __shared__ u16 places[TILE];
  const int padded = 1 << bits, thread = threadIdx.x;
  const i64 first_column = i64(blockIdx.x) * (TILE >> bits);
  const int used = int(least<i64>(TILE >> bits, columns - first_column)) << bits;
  for (int k = thread; k < TILE; k += TILE / 4) {
    const int row = k & (padded - 1);
    keys[slot(k)] = k < used && row < length
                        ? key_of(x[(first_column + (k >> bits)) * length + row], descends)
                        : ~Key(0);
    places[slot(k)] = u16(row);
  }
  __syncthreads();
  for (int run = 2; run <= padded; run *= 2) {
    for (int gap = run / 2; gap > 0; gap /= 4) {
      const int half = most(gap / 2, 1), low = 4 * thread - 3 * (thread & (half - 1));
      const bool is_mirrored = 2 * gap == run && gap > 1;
      const int at[] = {slot(low), slot(low + half),
                        slot(is_mirrored ? (low + half) ^ (run - 1) : low + 2 * half),
                        slot(is_mirrored ? low ^ (run - 1) : low + 3 * half)};
      if (4 * thread < used) {
        Entry e[4];
#pragma unroll
        for (int k = 0; k < 4; k++)
          e[k] = {keys[at[k]], places[at[k]]};
        if (is_mirrored) {
          put_in_order(e[0], e[3]);
          put_in_order(e[1], e[2]);
        } else if (gap > 1) {
          put_in_order(e[0], e[2]);
          put_in_order(e[1], e[3]);
        }
        put_in_order(e[0], e[1]);
        put_in_order(e[2], e[3]);
#pragma unroll
        for (int k = 0; k < 4; k++) {
          keys[at[k]] = e[k].key;
          places[at[k]] = e[k].place;
        }
      }
      __syncthreads();
    }
  }
  for (int k = thread; k < used; k += TILE / 4) {
    const int row = k & (padded - 1);
    const i64 start = (first_column + (k >> bits)) * length;
    if (row >= length)
      continue;
    values[start + row] = x[start + places[slot(k)]];
    if (indices)
      indices[start + row] = places[slot(k)] + 1;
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
