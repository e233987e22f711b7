// Reduces each line. A plan that uses a line's totals takes several stages, each a pass over the
// line, which by then lies in the cache. The last one stores.
#pragma once

namespace ocu {

// Whole rounds test no bounds. With tests, the compiler would wait for each load in turn.
template <int STAGE, int COUNT, bool IS_WHOLE>
OCU_FN void add_round(const Params &p, const Worker &worker, const Index &line, idx place,
                      const Totals &totals, Reducers<STAGE> &reducers) {
  const idx step = worker.lanes * PACK;
  Group groups[COUNT];
#pragma unroll
  for (int g = 0; g < COUNT; g++)
    load_along(p, line, place + g * step, IS_WHOLE ? PACK : worker.end - place - g * step,
               groups[g]);
#pragma unroll
  for (int g = 0; FETCHES && g < COUNT; g++)
    groups[g].template compute<STAGE>(p, totals);
#pragma unroll
  for (int g = 0; g < COUNT; g++) {
    if (!FETCHES)
      groups[g].template compute<STAGE>(p, totals);
    if (STAGE == STAGES - 1)
      groups[g].store(p);
#pragma unroll
    for (int k = 0; k < PACK; k++)
      if (k < groups[g].size)
        reducers.add(groups[g].out[k], place + g * step + k);
  }
}

template <int STAGE>
OCU_FN void add_split(const Params &p, const Worker &worker, const Index &line,
                      const Totals &totals, Reducers<STAGE> &reducers) {
  constexpr int last_groups = GROUPS > 2 && PACK == 1 ? 2 : 1;
  const idx step = worker.lanes * PACK;
  const auto is_decided = [&] {
    bool answer = false;
    if constexpr (OUTPUTS == 1)
      reducers.each(p,
                    [&](const auto &total, const ocu_results &, int) { answer = is_final(total); });
    return answer;
  };
  idx place = worker.begin + worker.lane * PACK;
#pragma unroll 1
  for (; GROUPS > 1 && place + (GROUPS - 1) * step + PACK <= worker.end && !is_decided();
       place += GROUPS * step)
    add_round<STAGE, GROUPS, true>(p, worker, line, place, totals, reducers);
#pragma unroll 1
  for (; place < worker.end && !is_decided(); place += last_groups * step)
    add_round<STAGE, last_groups, false>(p, worker, line, place, totals, reducers);
}

template <class R> OCU_FN void write_total(const R &total, const ocu_results &to, idx line) {
  typedef decltype(total.result(0)) Result;
  const Result result = total.result(to.divisor);
  static_cast<Result *>(to.values)[line] = result;
  if (to.mirror)
    *static_cast<Result *>(to.mirror) = result;
  if (to.indices)
    to.indices[line] = total.index();
}

template <int STAGE>
OCU_FN void run_stages(const Params &p, const Worker &worker, const Index &line, Totals &totals) {
  const bool leads = worker.has_line && worker.lane == 0;
  Reducers<STAGE> reducers;
  reducers.each(p, [](auto &total, const ocu_results &, int) { total.start(); });
  add_split(p, worker, line, totals, reducers);
  reducers.each(p, [&](auto &total, const ocu_results &, int number) {
    merge_lanes(worker, total, number == 0);
  });
  if (STAGES == 1 && p.g.splits > 1) {
    if (leads)
      reducers.each(p, [&](const auto &total, const ocu_results &, int number) {
        worker.leave_total(p.g, number, total);
      });
    if (!arrives_last(p.g, worker))
      return;
    reducers.each(p, [&](auto &total, const ocu_results &, int number) {
      merge_splits(p.g, worker, number, total);
    });
  }
  if (leads)
    reducers.each(p, [&](const auto &total, const ocu_results &to, int) {
      write_total(total, to, worker.line);
    });
  if constexpr (STAGE + 1 < STAGES) {
    if (worker.lanes > 1)
      __syncthreads();
    if (worker.has_line)
      Reducers<STAGE>::read_totals(p, worker.line, totals);
    run_stages<STAGE + 1>(p, worker, line, totals);
  }
}

OCU_FN void run(const Params &p) {
  const Worker worker(p.g);
  Index line;
  Totals totals;
  spread<0, KEPT>(worker.line, p.axes, line);
  run_stages<0>(p, worker, line, totals);
}

} // namespace ocu
