// What reductions and scans share: the first KEPT axes number the lines, and the rest run along
// one.
#pragma once

namespace ocu {

// As words: the compiler would move a reducer that has padding byte by byte.
template <class R> union State {
  R reducer;
  u64 words[(sizeof(R) + 7) / 8];
};

template <class R> OCU_FN int word_count(const R &) {
  static_assert(sizeof(R) <= OCU_STATE_BYTES, "the host allots this much for each partial result");
  return sizeof(State<R>) / 8;
}

// A reducer like MODEL, of no elements.
template <class R> OCU_FN R restarted(R model) {
  model.start();
  return model;
}

// A thread's share of the lines.
struct Worker {
  idx line;
  idx begin, stop; // of this block's split of the line
  idx end;         // the stop, or the beginning if there is no such line
  int lane, lanes;
  int lane_step;   // in threads
  int run, in_run; // the lanes of a line that share a warp, and this one's place among them
  int split;
  idx team; // the blocks that share the same lines
  bool has_line;

  OCU_FN explicit Worker(const ocu_geometry &g) {
    const int line_bits = OCU_BLOCK_BITS - g.lane_bits;
    const int thread = threadIdx.x;
    lanes = 1 << g.lane_bits;
    lane_step = g.are_lanes_adjacent ? 1 : 1 << line_bits;
    lane = g.are_lanes_adjacent ? thread & (lanes - 1) : thread >> line_bits;
    run = smaller(lanes, larger(1, 32 / lane_step));
    in_run = lane & (run - 1);
    split = blockIdx.y;
    team = blockIdx.x;
    line = (team << line_bits) +
           (g.are_lanes_adjacent ? thread >> g.lane_bits : thread & (lane_step - 1));
    has_line = line < idx(g.count);
    begin = split * idx(g.split_length);
    stop = begin + smaller(idx(g.split_length), idx(g.length) - begin);
    end = has_line ? stop : begin;
  }

  // Of the kernel's reducer NUMBER.
  OCU_FN u64 *partial(const ocu_geometry &g, int number, int of_split, int words) const {
    return static_cast<u64 *>(g.partials) + number * (OCU_STATE_BYTES / 8) * g.splits * g.count +
           (of_split * g.count + line) * words;
  }

  template <class R>
  OCU_FN void leave_total(const ocu_geometry &g, int number, const R &total) const {
    const State<R> state = {total};
#pragma unroll
    for (int w = 0; w < word_count(total); w++)
      partial(g, number, split, word_count(total))[w] = state.words[w];
  }

  // Past this core's cache.
  template <class R>
  OCU_FN R read_total(const ocu_geometry &g, int number, int of_split, const R &model) const {
    State<R> state = {model};
    const volatile u64 *words = partial(g, number, of_split, word_count(model));
#pragma unroll
    for (int w = 0; w < word_count(model); w++)
      state.words[w] = words[w];
    return state.reducer;
  }
};

// The total of the thread DISTANCE further on in the warp, or back if that is negative.
template <class R> OCU_FN R shuffled(const R &own, int distance) {
  State<R> state = {own};
#pragma unroll
  for (int w = 0; w < word_count(own); w++)
    state.words[w] = __shfl_sync(~0U, state.words[w], (threadIdx.x + distance) & 31);
  return state.reducer;
}

} // namespace ocu
