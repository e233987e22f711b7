// How the lanes and blocks that share a line merge their totals. The order depends only on the
// geometry, so runs repeat exactly, whether the plan is compiled or interpreted.
#pragma once

namespace ocu {

// Leaves the line's total in lane 0. Reducers of one type share the memory, so any but the first of
// a kernel must wait.
template <class R> OCU_FN void merge_lanes(const Worker &worker, R &total, bool is_first) {
  __shared__ State<R> shared[OCU_BLOCK_THREADS];
  for (int half = worker.run / 2; half > 0; half /= 2) {
    const R other = shuffled(total, half * worker.lane_step);
    if (worker.in_run < half)
      total.merge(other);
  }
  if (worker.run == worker.lanes)
    return;
  if (!is_first)
    __syncthreads();
  if (worker.in_run == 0)
    shared[threadIdx.x].reducer = total;
  __syncthreads();
  for (int lane = worker.run; worker.lane == 0 && lane < worker.lanes; lane += worker.run)
    total.merge(shared[threadIdx.x + lane * worker.lane_step].reducer);
}

// Once each block has left its totals. The last gathers its team's, which saves a second launch.
OCU_FN bool arrives_last(const ocu_geometry &g, const Worker &worker) {
  __shared__ bool is_last;
  if (worker.has_line && worker.lane == 0)
    __threadfence();
  __syncthreads();
  if (threadIdx.x == 0)
    is_last = atomicInc(g.arrivals + worker.team, g.splits - 1) == u32(g.splits - 1);
  __syncthreads();
  if (is_last)
    __threadfence();
  return is_last;
}

template <class R>
OCU_FN void merge_splits(const ocu_geometry &g, const Worker &worker, int number, R &total) {
  constexpr int IN_FLIGHT = sizeof(R) > 16 ? 2 : 4;
  total.start();
#pragma unroll 1
  for (int first = worker.lane; first < (worker.has_line ? g.splits : 0);
       first += IN_FLIGHT * worker.lanes) {
    R parts[IN_FLIGHT];
#pragma unroll
    for (int k = 0; k < IN_FLIGHT; k++)
      parts[k] =
          worker.read_total(g, number, smaller(first + k * worker.lanes, g.splits - 1), total);
#pragma unroll
    for (int k = 0; k < IN_FLIGHT; k++)
      if (first + k * worker.lanes < g.splits)
        total.merge(parts[k]);
  }
  merge_lanes(worker, total, number == 0);
}

} // namespace ocu
