// Recursive filters in transposed direct form II, in Octave's order of operations.
// Definitions: the element T, and Wide, which is T in double precision; for the fixed kernels
// MOST_ORDER; and for the tuned one ORDER, HAS_FEEDBACK, a tile's CHUNKS and SAMPLES, and
// READS_ALONG, which says that a chunk's samples lie close together.
#pragma once

namespace ocu {

// The coefficients B are followed by as many of A.
template <class Coefficients>
OCU_FN T advance(const Coefficients &c, int order, bool has_feedback, T *state, T x) {
  const T y = plus(state[0], times(c.each[0], x));
#pragma unroll
  for (int k = 1; k < order; k++)
    state[k - 1] = plus(has_feedback ? minus(state[k], times(c.each[order + 1 + k], y)) : state[k],
                        times(c.each[k], x));
  const T last = times(c.each[order], x);
  state[order - 1] = has_feedback ? minus(last, times(c.each[2 * order + 1], y)) : last;
  return y;
}

// One thread runs down each chunk. Without Y, the state at its end goes to ENDS. With Y, each chunk
// but a line's first starts from the end of the one before. INITIAL and FINAL may be null.
struct Chunk {
  i64 line, number, start, length;

  OCU_FN Chunk(const ocu_filter_job &job, i64 n) {
    const i64 across = n % job.inner, page = n / job.inner / job.chunks;
    number = n / job.inner % job.chunks;
    line = across + job.inner * page;
    start = across + job.inner * (number * job.chunk_length + job.length * page);
    length = n < job.lines * job.chunks
                 ? least(job.chunk_length, job.length - number * job.chunk_length)
                 : 0;
  }

  OCU_FN void begin(const ocu_filter_job &job, int order, const T *y, const T *initial,
                    const Wide *ends, T *state) const {
#pragma unroll
    for (int k = 0; k < order; k++)
      if (length > 0 && number == 0 && initial)
        state[k] = initial[line * order + k];
      else if (length > 0 && number > 0 && y)
        state[k] = cast<T>(ends[(line * job.chunks + number - 1) * order + k]);
      else
        state[k] = T{};
  }

  OCU_FN void end(const ocu_filter_job &job, int order, const T *y, T *final, Wide *ends,
                  const T *state) const {
#pragma unroll
    for (int k = 0; k < order; k++)
      if (length > 0 && !y)
        ends[(line * job.chunks + number) * order + k] = cast<Wide>(state[k]);
      else if (length > 0 && final && number == job.chunks - 1)
        final[line * order + k] = state[k];
  }
};

} // namespace ocu

#ifdef WANTS_filter_any
struct Coefficients {
  T each[2 * (MOST_ORDER + 1)];
};

OCU_KERNEL(32)
filter_any(const T *x, T *y, const T *initial, T *final, Wide *ends, const ocu_filter_job job,
           const Coefficients coefficients, int order, bool has_feedback) {
  const Chunk chunk(job, i64(blockIdx.x) * 32 + threadIdx.x);
  T state[MOST_ORDER];
  chunk.begin(job, order, y, initial, ends, state);
  for (i64 k = 0, at = chunk.start; k < chunk.length; k++, at += job.inner) {
    const T value = advance(coefficients, order, has_feedback, state, x[at]);
    if (y)
      y[at] = value;
  }
  chunk.end(job, order, y, final, ends, state);
}
#endif

#ifdef WANTS_filter
namespace ocu {

constexpr int BLOCK = 128, EACH = CHUNKS * SAMPLES / BLOCK;

struct Coefficients {
  T each[2 * (ORDER + 1)];
};

// This thread's element N of a tile, such that a warp's elements are neighbours in the array.
struct Cell {
  int chunk, sample;
  OCU_FN Cell(int n) {
    const u32 k = threadIdx.x + n * BLOCK;
    chunk = READS_ALONG ? k / SAMPLES : k % CHUNKS;
    sample = READS_ALONG ? k % SAMPLES : k / CHUNKS;
  }
};

} // namespace ocu

// While the threads run down their chunks, the whole block fetches the next tile.
OCU_KERNEL(BLOCK)
filter(const T *x, T *y, const T *initial, T *final, Wide *ends, const ocu_filter_job job,
       const Coefficients coefficients) {
  __shared__ T tile[CHUNKS][SAMPLES + 1];
  __shared__ i64 starts[CHUNKS], lengths[CHUNKS];
  const Chunk chunk(job, threadIdx.x < CHUNKS ? i64(blockIdx.x) * CHUNKS + threadIdx.x
                                              : job.lines * job.chunks);
  T state[ORDER];
  chunk.begin(job, ORDER, y, initial, ends, state);
  if (threadIdx.x < CHUNKS) {
    starts[threadIdx.x] = chunk.start;
    lengths[threadIdx.x] = chunk.length;
  }
  __syncthreads();

  // Each round stores the tile before it and fetches the tile after it.
  T fetched[EACH] = {};
  for (i64 first = -SAMPLES; first < job.chunk_length + SAMPLES; first += SAMPLES) {
#pragma unroll
    for (int n = 0; n < EACH; n++) {
      const Cell cell(n);
      const i64 before = first - SAMPLES + cell.sample, after = before + 2 * SAMPLES;
      const i64 start = starts[cell.chunk], end = lengths[cell.chunk];
      if (y && first > 0 && before < end)
        y[start + before * job.inner] = tile[cell.chunk][cell.sample];
      tile[cell.chunk][cell.sample] = fetched[n];
      if (after < end)
        fetched[n] = x[start + after * job.inner];
    }
    __syncthreads();
    if (chunk.length > 0 && first >= 0) {
      constexpr int BATCH = ORDER <= 8 ? 16 : 2;
      T *samples = tile[threadIdx.x];
      const int count = int(least<i64>(SAMPLES, chunk.length - first));
      int done = 0;
      for (; done + BATCH <= count; done += BATCH) {
        T batch[BATCH];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
          batch[k] = samples[done + k];
#pragma unroll
        for (int k = 0; k < BATCH; k++)
          samples[done + k] = advance(coefficients, ORDER, HAS_FEEDBACK, state, batch[k]);
      }
#pragma unroll 1
      for (; done < count; done++)
        samples[done] = advance(coefficients, ORDER, HAS_FEEDBACK, state, samples[done]);
    }
    __syncthreads();
  }
  chunk.end(job, ORDER, y, final, ends, state);
}
#endif

#ifdef WANTS_filter_carry
// A step of a scan: each state gains what becomes of the one GAP chunks before it. TRANSITIONS has
// the matrix that takes a state that far, and then that of the next step, if this IS_TWO_STEPS.
OCU_KERNEL(THREADS)
filter_carry(const Wide *from, Wide *to, const c64 *transitions, i64 count, i64 chunks, i64 gap,
             int order, bool is_two_steps) {
  const i64 k = thread_number();
  if (k >= count)
    return;
  const i64 own = k / order, place = own % chunks;
  const auto advanced = [&](auto before, int step, i64 back, int row) {
    const c64 *const transition = transitions + step * order * order;
    Wide sum = before(back, row);
    for (int j = 0; j < order && place - back >= gap << step; j++)
      sum = plus(sum,
                 times(cast<Wide>(transition[row + j * order]), before(back + (gap << step), j)));
    return sum;
  };
  const auto given = [&](i64 back, int row) { return from[(own - back) * order + row]; };
  const auto once = [&](i64 back, int row) { return advanced(given, 0, back, row); };
  const int row = int(k - own * order);
  to[k] = is_two_steps ? advanced(once, 1, 0, row) : once(0, row);
}
#endif
