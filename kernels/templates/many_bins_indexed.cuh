// The totals of many_bins.cuh, which this follows, with the same bits and no atomic operations: an
// index says where each bin's values are, and a team of lanes gathers them.
#pragma once

#ifdef WANTS_bins_make_index
OCU_FN u32 count_up_to(const u32 *keys, u32 count, u32 key) {
  u32 low = 0;
  while (low < count) {
    const u32 middle = low + (count - low) / 2;
    if (keys[middle] <= key)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

// KEYS are those of bins_make_keys, sorted. The lists' order changes no total.
OCU_KERNEL(THREADS)
bins_make_index(const u32 *keys, u32 count, ocu_bin_index index, ocu_long_bins *found) {
  if (thread_number() >= index.bins)
    return;
  const u32 bin = u32(thread_number());
  const u32 begin = count_up_to(keys, count, bin), end = count_up_to(keys, count, bin + 1);
  if (bin == 0)
    index.starts[0] = begin;
  index.starts[bin + 1] = end;
  if (end - begin > OCU_BINS_MOST_FOR_WARP) {
    index.listed[index.list_length - 1 - atomicAdd(&found->for_blocks, 1U)] = bin;
    atomicMax(&found->longest, end - begin);
  } else if (end - begin > index.most_for_team) {
    index.listed[atomicAdd(&found->for_warps, 1U)] = bin;
  }
}
#endif

#ifdef WANTS_bins_by_index
constexpr int WARPS = THREADS / 32;

struct Batch {
  T each[OCU_BINS_BATCH];
};

// Lanes of one warp, or a whole block, with their bin's values.
struct Team {
  const T *values;
  const u32 *places;
  u32 first; // this lane's, in PLACES
  u32 end;
  u32 lanes;
  u64 *by_warp; // shared

  OCU_FN Batch load(u32 from) const {
    u32 where[OCU_BINS_BATCH];
    Batch batch;
#pragma unroll
    for (int k = 0; k < OCU_BINS_BATCH; k++)
      where[k] = from + k * lanes < end ? places[from + k * lanes] : 0;
#pragma unroll
    for (int k = 0; k < OCU_BINS_BATCH; k++)
      batch.each[k] = from + k * lanes < end ? values[where[k]] : identity<T>();
    return batch;
  }

  // Most bins have no more than the first batch, which is loaded once for all passes.
  template <class Use> OCU_FN void each_value(Batch batch, Use use) const {
    for (u32 from = first; from < end;) {
#pragma unroll
      for (int k = 0; k < OCU_BINS_BATCH; k++)
        use(batch.each[k]);
      from += OCU_BINS_BATCH * lanes;
      if (from < end)
        batch = load(from);
    }
  }

  // Every lane of the warp must come here, and each gets its team's result.
  template <class N, class Merge> OCU_FN N merge(N own, Merge merge_two) const {
    for (int distance = least(lanes, 32U) / 2; distance > 0; distance /= 2)
      own = merge_two(own, __shfl_xor_sync(~0U, own, distance));
    if (lanes <= 32)
      return own;
    if (threadIdx.x % 32 == 0)
      by_warp[threadIdx.x / 32] = own;
    __syncthreads();
    own = N(by_warp[0]);
    for (int k = 1; k < WARPS; k++)
      own = merge_two(own, N(by_warp[k]));
    __syncthreads();
    return own;
  }
};

OCU_FN f64 sum_of_part(const Team &team, const Batch &batch, int part, int bits) {
  u32 exponent = 0;
  team.each_value(batch,
                  [&](T value) { exponent = most(exponent, exponent_of(part_of(value, part))); });
  exponent = team.merge(exponent, [](u32 a, u32 b) { return most(a, b); });
  const auto add = [&](u64 a, u64 b) { return exponent == NOT_FINITE ? a | b : a + b; };
  Fixed sum = {};
  team.each_value(batch, [&](T value) {
    const Fixed term = to_fixed(part_of(value, part), exponent, bits);
    sum = {{add(sum.words[0], term.words[0]), sum.words[1] + term.words[1]}};
  });
#pragma unroll
  for (int k = 0; k < WORDS; k++)
    sum.words[k] = team.merge(sum.words[k], add);
  return from_fixed(sum, exponent, bits);
}

template <class V> OCU_FN V total_of(const Team &team, int bits) {
  const Batch batch = team.load(team.first);
  if constexpr (EXTREME != 0) {
    u64 rank = 0;
    team.each_value(batch, [&](V value) { rank = most(rank, rank_of(value)); });
    return value_of_rank<V>(team.merge(rank, [](u64 a, u64 b) { return most(a, b); }));
  } else if constexpr (is_complex<V>) {
    const f64 real = sum_of_part(team, batch, 0, bits);
    return cast<V>(c64{real, sum_of_part(team, batch, 1, bits)});
  } else {
    return V(sum_of_part(team, batch, 0, bits));
  }
}

// The longest bins have the first blocks, so that the others run beside them.
OCU_KERNEL(THREADS) bins_by_index(const T *values, T *totals, ocu_bin_index index, int bits) {
  __shared__ u64 by_warp[WARPS];
  const ocu_long_bins &listed = index.long_bins;
  const u32 first_of_teams = listed.for_blocks + (listed.for_warps + WARPS - 1) / WARPS;
  const bool is_listed = blockIdx.x < first_of_teams;
  u32 lanes = index.lanes, bin = index.bins;
  if (blockIdx.x < listed.for_blocks) {
    lanes = THREADS;
    bin = index.listed[index.list_length - 1 - blockIdx.x];
  } else if (is_listed) {
    const u32 warp = (blockIdx.x - listed.for_blocks) * WARPS + threadIdx.x / 32;
    lanes = 32;
    bin = warp < listed.for_warps ? index.listed[warp] : bin;
  } else {
    bin = (blockIdx.x - first_of_teams) * (THREADS / lanes) + threadIdx.x / lanes;
  }
  const u32 begin = index.starts[least(bin, index.bins)];
  const u32 end = index.starts[least(bin + 1, index.bins)];
  const bool is_ours = bin < index.bins && (is_listed || end - begin <= index.most_for_team);
  const u32 lane = threadIdx.x & (lanes - 1);
  const T total = total_of<T>(
      Team{values, index.places, begin + lane, is_ours ? end : 0, lanes, by_warp}, bits);
  if (is_ours && lane == 0)
    totals[bin] = total;
}
#endif
