// Totals by bin. Nothing here depends on the order in which blocks run.
// Definitions: the Subscript, the element T, EXTREME (0 to add, 1 for the largest, -1 for the
// smallest) and SLOTS, the bins that a block has room for.
#pragma once

namespace ocu {

// From 0, or BINS for a value that is no bin's number.
OCU_FN i64 bin_of(Subscript subscript, i64 bins) {
  const i64 number =
      !is_real_float<Subscript> || (subscript >= 1 && subscript < 0x1p62) ? i64(subscript) : 0;
  return number >= 1 && number <= bins && Subscript(number) == subscript ? number - 1 : bins;
}

template <class V> OCU_FN V identity() {
  if constexpr (EXTREME == 0 || is_same<V, bool>) {
    return cast<V>(f64(EXTREME < 0));
  } else if constexpr (is_real_float<V>) {
    return V(not_a_number());
  } else {
    const V lowest = V(-1) < 0 ? V(1ULL << (8 * sizeof(V) - 1)) : V(0);
    return EXTREME > 0 ? lowest : V(~lowest);
  }
}

template <class V> OCU_FN V combine(V a, V b) {
  if constexpr (EXTREME == 0)
    return plus(a, b);
  else
    return is_nan(a) || (EXTREME > 0 ? b > a : b < a) ? b : a;
}

// The lanes that have the same bin as the lane before.
OCU_FN u32 followers_in_warp(i64 bin) {
  return __ballot_sync(~0U, bin == __shfl_up_sync(~0U, bin, 1)) & ~1U;
}

// How many of the FOLLOWERS come straight after this lane.
OCU_FN int rest_of_run(u32 followers) {
  return __ffs(~(followers >> threadIdx.x % 32 >> 1)) - 1;
}

} // namespace ocu

#ifdef WANTS_bins_count
OCU_FN void count_in_block(const Subscript *subscripts, i64 count, u64 *totals, i64 bins,
                           u32 *slots) {
  for (int k = threadIdx.x; k < bins; k += THREADS)
    slots[k] = 0;
  __syncthreads();
  for_each(
      count, [&](i64 k) { return subscripts[k]; },
      [&](i64, Subscript subscript) {
        const i64 bin = bin_of(subscript, bins);
        if (bin < bins)
          atomicAdd(slots + bin, 1U);
      });
  __syncthreads();
  for (int k = threadIdx.x; k < bins; k += THREADS)
    if (slots[k])
      atomicAdd(totals + k, u64(slots[k]));
}

// Additions at one address take turns. So a run of lanes makes one, and the first bins that a block
// meets, among which a common one is likely to be, own its slots.
OCU_FN void count_in_memory(const Subscript *subscripts, i64 count, u64 *totals, i64 bins,
                            u32 *slots) {
  constexpr u32 NOBODY = ~0U;
  u32 *const owners = slots + THREADS;
  slots[threadIdx.x] = 0;
  owners[threadIdx.x] = NOBODY;
  __syncthreads();
  // Whole warps take part.
  for_each((count + 31) / 32 * 32, [&](i64 k) { return subscripts[least(k, count - 1)]; },
           [&](i64 k, Subscript subscript) {
             const i64 bin = k < count ? bin_of(subscript, bins) : bins;
             const u32 followers = followers_in_warp(bin);
             if (bin == bins || followers >> threadIdx.x % 32 & 1)
               return;
             const u32 run = 1 + rest_of_run(followers),
                       slot = (u32(bin) * 0x9E3779B1U >> 24) % THREADS;
             u32 owner = *static_cast<volatile u32 *>(owners + slot);
             if (owner == NOBODY && bin < NOBODY)
               owner = atomicCAS(owners + slot, NOBODY, u32(bin));
             if (bin < NOBODY && (owner == NOBODY || owner == bin))
               atomicAdd(slots + slot, run);
             else
               atomicAdd(totals + bin, u64(run));
           });
  __syncthreads();
  if (slots[threadIdx.x])
    atomicAdd(totals + owners[threadIdx.x], u64(slots[threadIdx.x]));
}

// With SLOTS of 1, the bins are too many for a block.
OCU_KERNEL(THREADS) bins_count(const Subscript *subscripts, i64 count, u64 *totals, i64 bins) {
  __shared__ u32 slots[SLOTS > 1 ? SLOTS : 2 * THREADS];
  if constexpr (SLOTS > 1)
    count_in_block(subscripts, count, totals, bins, slots);
  else
    count_in_memory(subscripts, count, totals, bins, slots);
}
#endif

#ifdef WANTS_bins_by_warp
constexpr int BATCH = 8;
// With few bins each lane has its own copy of them, and no lanes meet.
constexpr int COPIES = SLOTS <= 64 ? 32 : 1;

// Lanes that meet in a bin go in order. A bin of -1 is none.
OCU_FN void add_in_order(T *slots, const int (&where)[BATCH], const T (&what)[BATCH]) {
  int ranks[BATCH];
#pragma unroll
  for (int k = 0; k < BATCH; k++) {
    u32 peers = __ballot_sync(~0U, where[k] >= 0) & ((1U << threadIdx.x) - 1);
#pragma unroll
    for (int bit = 1; bit < SLOTS; bit *= 2)
      peers &= __ballot_sync(~0U, where[k] & bit) ^ (where[k] & bit ? 0 : ~0U);
    ranks[k] = where[k] >= 0 ? __popc(peers) : -1;
  }
#pragma unroll
  for (int k = 0; k < BATCH; k++)
    for (int rank = ranks[k]; __any_sync(~0U, rank >= 0); rank--) {
      if (rank == 0)
        slots[where[k]] = combine(slots[where[k]], what[k]);
      __syncwarp();
    }
}

// Each warp takes SHARE elements of one of the LINES into bins of its own.
OCU_KERNEL(32)
bins_by_warp(const Subscript *subscripts, const T *values, i64 count, i64 share, T *totals,
             int bins, i64 lines, bool goes_across) {
  __shared__ T slots[SLOTS * COPIES];
  const int lane = threadIdx.x;
  for (int k = lane; k < bins * COPIES; k += 32)
    slots[k] = identity<T>();
  __syncwarp();
  const i64 begin = blockIdx.x / u32(lines) * share, end = least(count, begin + share);
  const i64 step = goes_across ? lines : 1;
  values += blockIdx.x % u32(lines) * (goes_across ? 1 : count);
  for (i64 first = begin; first < end; first += 32 * BATCH) {
    Subscript numbers[BATCH];
    T what[BATCH];
    int where[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      numbers[k] = subscripts[least(first + 32 * k + lane, end - 1)];
      what[k] = values[least(first + 32 * k + lane, end - 1) * step];
    }
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      const int bin = int(bin_of(numbers[k], bins));
      where[k] = first + 32 * k + lane < end && bin < bins ? bin : -1;
      if (COPIES > 1 && where[k] >= 0)
        slots[bin * COPIES + lane] = combine(slots[bin * COPIES + lane], what[k]);
    }
    if (COPIES == 1)
      add_in_order(slots, where, what);
  }
  __syncwarp();
  for (int k = lane; k < bins; k += 32) {
    T total = identity<T>();
    for (int copy = 0; copy < COPIES; copy++) // each lane starts in another bank
      total = combine(total, slots[k * COPIES + (copy + lane) % COPIES]);
    totals[i64(blockIdx.x) * bins + k] = total;
  }
}
#endif

#ifdef WANTS_bins_make_keys
// PLACES may be null.
OCU_KERNEL(THREADS)
bins_make_keys(const Subscript *subscripts, u32 *keys, u32 *places, i64 count, i64 bins) {
  for_each(
      count, [&](i64 k) { return subscripts[k]; },
      [&](i64 k, Subscript subscript) {
        keys[k] = u32(bin_of(subscript, bins)) + 1;
        if (places)
          places[k] = u32(k);
      });
}
#endif
