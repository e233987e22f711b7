// How the lanes and blocks that share a line pass their running totals on.
#pragma once

namespace ocu {

// Leaves in BEFORE the total of this warp's earlier lanes on the line, and gives that of them all.
template <class R> OCU_FN R scan_run(const Worker &worker, R own, R &before) {
  before = restarted(own);
  if (worker.run == 1)
    return own;
#pragma unroll 1
  for (int reach = 1; reach < worker.run; reach *= 2) {
    R earlier = shuffled(own, -reach * worker.lane_step);
    earlier.merge(own);
    if (worker.in_run >= reach)
      own = earlier;
  }
  const R previous = shuffled(own, -worker.lane_step);
  if (worker.in_run > 0)
    before = previous;
  return shuffled(own, (worker.run - 1 - worker.in_run) * worker.lane_step);
}

// Merges into BEFORE the totals of the earlier runs, and into ALL those of every run.
template <class R> OCU_FN void share_runs(const Worker &worker, const R &own, R &before, R &all) {
  __shared__ State<R> shared[OCU_BLOCK_THREADS];
  if (worker.run == worker.lanes) {
    all.merge(own);
    return;
  }
  __syncthreads();
  if (worker.in_run == 0)
    shared[threadIdx.x].reducer = own;
  __syncthreads();
#pragma unroll 1
  for (int first = 0; first < worker.lanes; first += worker.run) {
    const R &total = shared[threadIdx.x + (first - worker.lane) * worker.lane_step].reducer;
    if (first + worker.run <= worker.lane)
      before.merge(total);
    all.merge(total);
  }
}

template <class R> OCU_FN R total_of_lanes(const Worker &worker, const R &own) {
  R unused = own, all = restarted(own);
  share_runs(worker, scan_run(worker, own, unused), unused, all);
  return all;
}

template <class R>
OCU_FN R earlier_splits(const ocu_geometry &g, const Worker &worker, const R &model) {
  R own = restarted(model);
  if (g.is_totals_pass || worker.split == 0)
    return own;
#pragma unroll 1
  for (int split = worker.lane; split < (worker.has_line ? worker.split : 0); split += worker.lanes)
    own.merge(worker.read_total(g, 0, split, model));
  return total_of_lanes(worker, own);
}

} // namespace ocu
