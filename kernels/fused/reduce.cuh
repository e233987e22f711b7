// Reduces each line. The order of the additions depends only on the shape, so runs repeat exactly.
#pragma once

namespace ocu {

// Leaves the line's total in lane 0.
OCU_FN void merge_lanes(const Worker &worker, Reducer &total) {
  __shared__ State shared[OCU_BLOCK_THREADS];
  for (int half = worker.run / 2; half > 0; half /= 2) {
    const Reducer other = shuffled(total, half * worker.lane_step);
    if (worker.in_run < half)
      total.merge(other);
  }
  if (worker.run == worker.lanes)
    return;
  if (worker.in_run == 0)
    shared[threadIdx.x].reducer = total;
  __syncthreads();
  for (int lane = worker.run; worker.lane == 0 && lane < worker.lanes; lane += worker.run)
    total.merge(shared[threadIdx.x + lane * worker.lane_step].reducer);
}

// The block that finishes last gathers its team's totals, which saves a second launch.
OCU_FN bool merge_splits(const ocu_geometry &g, const Worker &worker, Reducer &total) {
  __shared__ bool is_last;
  if (worker.has_line && worker.lane == 0) {
    worker.leave_total(g, total);
    __threadfence();
  }
  __syncthreads();
  if (threadIdx.x == 0)
    is_last = atomicInc(g.arrivals + worker.team, g.splits - 1) == u32(g.splits - 1);
  __syncthreads();
  if (!is_last)
    return false;
  __threadfence();
  total.start();
  constexpr int BATCH = sizeof(State) > 16 ? 2 : 4;
#pragma unroll 1
  for (int first = worker.lane; first < (worker.has_line ? g.splits : 0); first += BATCH * worker.lanes) {
    State parts[BATCH];
#pragma unroll
    for (int k = 0; k < BATCH; k++) {
      // Past this core's cache.
      const volatile u64 *words =
          worker.partial(g, smaller(first + k * worker.lanes, g.splits - 1))->words;
      for (u32 w = 0; w < sizeof(State) / 8; w++)
        parts[k].words[w] = words[w];
    }
#pragma unroll
    for (int k = 0; k < BATCH; k++)
      if (first + k * worker.lanes < g.splits)
        total.merge(parts[k].reducer);
  }
  merge_lanes(worker, total);
  return true;
}

// Whole rounds test no bounds. With tests, the compiler would wait for each load in turn.
template <int COUNT, bool IS_WHOLE>
OCU_FN void add_round(const Params &p, const Worker &worker, const Index &line, idx place,
                      Reducer &total) {
  const idx step = worker.lanes * PACK;
  Group groups[COUNT];
#pragma unroll
  for (int g = 0; g < COUNT; g++)
    load_along(p, line, place + g * step, IS_WHOLE ? PACK : worker.end - place - g * step, groups[g]);
#pragma unroll
  for (int g = 0; FETCHES && g < COUNT; g++)
    groups[g].compute(p);
#pragma unroll
  for (int g = 0; g < COUNT; g++) {
    if (!FETCHES)
      groups[g].compute(p);
    groups[g].store(p);
#pragma unroll
    for (int k = 0; k < PACK; k++)
      if (k < groups[g].size)
        total.add(groups[g].out[k].element, place + g * step + k);
  }
}

OCU_FN void run(const Params &p) {
  constexpr int last_groups = GROUPS > 2 && PACK == 1 ? 2 : 1;
  const Worker worker(p.g);
  const idx step = worker.lanes * PACK;
  Index line;
  spread<0, KEPT>(worker.line, p.axes, line);
  Reducer total;
  total.start();
  idx place = worker.begin + worker.lane * PACK;
#pragma unroll 1
  for (; GROUPS > 1 && place + (GROUPS - 1) * step + PACK <= worker.end && !is_final(total);
       place += GROUPS * step)
    add_round<GROUPS, true>(p, worker, line, place, total);
#pragma unroll 1
  for (; place < worker.end && !is_final(total); place += last_groups * step)
    add_round<last_groups, false>(p, worker, line, place, total);
  merge_lanes(worker, total);
  if ((p.g.splits == 1 || merge_splits(p.g, worker, total)) && worker.has_line && worker.lane == 0) {
    const auto result = total.result(p.g.divisor);
    static_cast<decltype(total.result(0)) *>(p.g.values)[worker.line] = result;
    if (p.g.mirror)
      *static_cast<decltype(total.result(0)) *>(p.g.mirror) = result;
    if (p.g.indices)
      p.g.indices[worker.line] = total.index();
  }
}

} // namespace ocu
