// The values at two ranks of a long vector, found a digit of their keys at a time, from the top.
// It follows keys.cuh. Definition: DIGIT_BITS.
#pragma once

namespace ocu {

constexpr int DIGITS = 1 << DIGIT_BITS;

// All zeros before the first pass. The host allots SELECTION_BYTES for it.
struct Selection {
  u32 counts[2][DIGITS];
  Key found[2];   // the digits so far
  u32 passed[2];  // how many keys are known to lie below
  u32 matches[2]; // how many keys have those digits
  u32 listed;     // once they are few, a pass lists them, and later ones read only the list
  u32 has_list;
  u32 arrivals;
  u32 has_nan;
  u32 has_positive_zero;
};
static_assert(sizeof(Selection) <= SELECTION_BYTES, "the host allots this much");

// One block finds the digit in which the counts reach RANK.
OCU_FN void choose_digit(Selection *s, const volatile u32 *counts, int which, u32 rank, int shift) {
  constexpr int EACH = DIGITS / THREADS;
  __shared__ u32 totals[THREADS];
  u32 own[EACH];
  u32 total = 0;
#pragma unroll
  for (int k = 0; k < EACH; k++)
    total += own[k] = counts[threadIdx.x * EACH + k];
  totals[threadIdx.x] = total;
  u32 below = s->passed[which];
  __syncthreads();
  for (u32 earlier = 0; earlier < threadIdx.x; earlier++)
    below += totals[earlier];
#pragma unroll
  for (int k = 0; k < EACH; below += own[k++])
    if (below <= rank && rank - below < own[k]) {
      s->found[which] |= Key(threadIdx.x * EACH + k) << shift;
      s->passed[which] = below;
      s->matches[which] = own[k];
    }
  __syncthreads();
}

} // namespace ocu

// Takes the bits from SHIFT up to END. The pass that ends at bit 0 writes the two values to
// RESULT, and after them NaN if there is one, or else -0, which changes no sum.
OCU_KERNEL(THREADS)
select_digit(const T *x, i64 count, Selection *s, u32 low_rank, u32 high_rank, int shift, int end,
             T *list, u32 room, T *result) {
  __shared__ u32 counts[2][DIGITS];
  __shared__ bool is_last;
  const Key known = end == 8 * sizeof(Key) ? Key(0) : ~Key(0) << end;
  const Key low = s->found[0], high = s->found[1];
  const bool lists = known && !s->has_list && u64(s->matches[0]) + s->matches[1] <= room;
  if (s->has_list) {
    x = list;
    count = s->listed;
  }
  const bool has_share = i64(blockIdx.x) * THREADS < count;
  for (int k = threadIdx.x; has_share && k < DIGITS; k += THREADS)
    counts[0][k] = counts[1][k] = 0;
  __syncthreads();
  bool has_nan = false;
  bool has_positive_zero = false;
  for_each(
      count, [&](i64 k) { return x[k]; },
      [&](i64, T value) {
        const Key key = key_of(value, false);
        has_nan |= is_nan(value);
        has_positive_zero |= Bits{value}.key == 0;
        if ((key & known) != low && (key & known) != high)
          return;
        atomicAdd(&counts[(key & known) != low][(key & ~known) >> shift], 1U);
        if (lists)
          list[atomicAdd(&s->listed, 1U)] = value;
      });
  if (has_nan)
    s->has_nan = 1;
  if (has_positive_zero)
    s->has_positive_zero = 1;
  __syncthreads();
  for (int k = threadIdx.x; has_share && k < DIGITS; k += THREADS)
    for (int which = 0; which < 2; which++)
      if (counts[which][k])
        atomicAdd(&s->counts[which][k], counts[which][k]);
  __threadfence();
  __syncthreads();
  if (threadIdx.x == 0)
    is_last = atomicInc(&s->arrivals, gridDim.x - 1) == gridDim.x - 1;
  __syncthreads();
  if (!is_last)
    return;
  __threadfence();
  choose_digit(s, s->counts[0], 0, low_rank, shift);
  choose_digit(s, s->counts[low != high], 1, high_rank, shift);
  for (int k = threadIdx.x; k < DIGITS; k += THREADS)
    s->counts[0][k] = s->counts[1][k] = 0;
  if (lists && threadIdx.x == 0)
    s->has_list = 1;
  if (shift == 0 && threadIdx.x < 2) {
    const T value = value_of(s->found[threadIdx.x], false);
    result[threadIdx.x] =
        value == 0 && !*static_cast<volatile u32 *>(&s->has_positive_zero) ? -T(0) : value;
  }
  if (shift == 0 && threadIdx.x == 2)
    result[2] = *static_cast<volatile u32 *>(&s->has_nan) ? T(not_a_number()) : -T(0);
}
