// What reductions and scans share: the first KEPT axes number the lines, and the rest run along
// one.
#pragma once

namespace ocu {

union State {
  Reducer reducer;
  u64 words[(sizeof(Reducer) + 7) / 8];
};
static_assert(sizeof(State) <= OCU_STATE_BYTES,
              "the host allots this much for each partial result");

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

  OCU_FN State *partial(const ocu_geometry &g, int of_split) const {
    return static_cast<State *>(g.partials) + of_split * g.count + line;
  }

  // As words: the compiler would store a reducer that has padding byte by byte.
  OCU_FN void leave_total(const ocu_geometry &g, const Reducer &total) const {
    const State state = {total};
#pragma unroll
    for (u32 w = 0; w < sizeof state / 8; w++)
      partial(g, split)->words[w] = state.words[w];
  }
};

// The total of the thread DISTANCE further on in the warp, or back if that is negative.
OCU_FN Reducer shuffled(const Reducer &own, int distance) {
  State state = {own};
#pragma unroll
  for (u32 w = 0; w < sizeof state / 8; w++)
    state.words[w] = __shfl_sync(~0U, state.words[w], (threadIdx.x + distance) & 31);
  return state.reducer;
}

OCU_FN void load_along(const Params &p, const Index &line, idx place, idx left, Group &group) {
  group.first = line;
  spread<KEPT, RANK>(place, p.axes, group.first);
  group.size = left;
  group.load(p);
}

} // namespace ocu
