// upfirdn of columns. Each result takes only the taps that meet a sample.
// Definitions: TUNED, unless zero, starts with the job's UP and DOWN, and a thread's RUN.
#pragma once

namespace ocu {

// Results FIRST + n * SPACING of a column, for n below EACH.
template <int EACH>
OCU_FN void resample_from_memory(const ocu_resampling_job &job, const f64 *x, const f64 *taps,
                                 f64 *y, i64 first) {
  const i64 hop = job.spacing / job.up * job.down;
  i64 sample = first * job.down / job.up;
  f64 sums[EACH] = {};
#pragma unroll 2
  for (i64 tap = first * job.down - sample * job.up; tap < job.taps; tap += job.up, sample--) {
    const f64 weight = taps[tap];
#pragma unroll
    for (int n = 0; n < EACH; n++)
      if (u64(sample + n * hop) < u64(job.samples))
        sums[n] = ::fma(weight, x[sample + n * hop], sums[n]);
  }
#pragma unroll
  for (int n = 0; n < EACH; n++)
    if (first + n * job.spacing < job.results)
      y[first + n * job.spacing] = sums[n];
}

// A thread makes RUN periods of UP results, from the same samples, taken STEP at a time. Each
// thread's part of shared memory has an odd length, which keeps a warp's reads in different banks.
template <int UP, int DOWN, int RUN>
OCU_FN void resample_tile(const ocu_resampling_job &job, const f64 *x, const f64 *taps, f64 *y) {
  constexpr int STEP = RUN * DOWN, PITCH = STEP | 1, MADE = RUN * UP, MADE_PITCH = MADE | 1;
  constexpr int LEAD = (UP - 1) * DOWN / UP; // a period's latest sample, from its first
  constexpr int MOST_STEPS = (OCU_MOST_TILED_TAPS / UP + LEAD) / STEP + 1;
  constexpr int READ = (THREADS + MOST_STEPS) * PITCH, WRITTEN = THREADS * MADE_PITCH;
  __shared__ f64 held[READ > WRITTEN ? READ : WRITTEN];
  __shared__ f64 weights[MOST_STEPS * STEP * UP];
  const u32 tiles = u32((job.results - 1) / (THREADS * MADE) + 1);
  const i64 tile = blockIdx.x % tiles, column = blockIdx.x / tiles;
  x += column * job.samples, y += column * job.results;
  const int steps = (int(job.taps - 1) / UP + LEAD) / STEP + 1;
  const i64 earliest = tile * THREADS * STEP + LEAD + 1 - steps * STEP;
#pragma unroll 4
  for (int k = threadIdx.x; k < (THREADS + steps) * STEP; k += THREADS)
    held[k / STEP * PITCH + k % STEP] = u64(earliest + k) < u64(job.samples) ? x[earliest + k] : 0;
  for (int k = threadIdx.x; k < steps * STEP * UP; k += THREADS) {
    const int tap = k % UP * DOWN + (k / UP - LEAD) * UP;
    weights[k] = tap >= 0 && tap < job.taps ? taps[tap] : 0;
  }
  __syncthreads();
  f64 sums[MADE] = {};
#pragma unroll 1
  for (int step = 0; step < steps; step++) {
    const f64 *const own = held + (threadIdx.x + steps - 1 - step) * PITCH;
#pragma unroll
    for (int back = 0; back < STEP; back++)
#pragma unroll
      for (int n = 0; n < MADE; n++) {
        const int k = STEP - 1 - back + n / UP * DOWN;
        sums[n] = ::fma(weights[(step * STEP + back) * UP + n % UP],
                        own[k / STEP * PITCH + k % STEP], sums[n]);
      }
  }
  __syncthreads();
#pragma unroll
  for (int n = 0; n < MADE; n++)
    held[threadIdx.x * MADE_PITCH + n] = sums[n];
  __syncthreads();
  const i64 first = tile * THREADS * MADE;
  const int count = int(least<i64>(job.results - first, THREADS * MADE));
#pragma unroll 1
  for (int k = threadIdx.x; k < count; k += THREADS) {
    const f64 sum = held[k / MADE * MADE_PITCH + k % MADE];
    if (is_nan(sum)) // the zeros that pad samples and taps make NaN of an infinite value
      resample_from_memory<1>(job, x, taps, y, first + k);
    else
      y[first + k] = sum;
  }
}

template <int UP, int DOWN, int RUN>
OCU_FN void resample_as_tuned(const ocu_resampling_job &job, const f64 *x, const f64 *taps,
                              f64 *y) {
  if constexpr (UP > 0)
    resample_tile<UP, DOWN, RUN>(job, x, taps, y);
  else if (const i64 column = thread_number() / job.spacing; column < job.columns)
    resample_from_memory<OCU_PHASES_EACH>(job, x + column * job.samples, taps,
                                          y + column * job.results, thread_number() % job.spacing);
}

} // namespace ocu

OCU_KERNEL(THREADS) resample(const f64 *x, const f64 *taps, f64 *y, const ocu_resampling_job job) {
  resample_as_tuned<TUNED[0], TUNED[1], TUNED[2]>(job, x, taps, y);
}
