// Running totals along each line, in a fixed order. A long line takes two launches: the first
// finds each split's total, and the second starts each split from those before it.
#pragma once

namespace ocu {

OCU_FN void add_group(const Group &group, idx place, Reducer &total) {
#pragma unroll
  for (int k = 0; k < PACK; k++)
    if (k < group.size)
      total.add(group.out[k].element, place + k);
}

template <class Total> OCU_FN void list_place(const Params &p, const Total &earlier, idx place) {
  if constexpr (LISTS_PLACES)
    static_cast<i64 *>(results_of(p).values)[earlier.total] = place;
}

OCU_FN void write_group(const Params &p, const Group &group, idx place, Reducer &running) {
  typedef decltype(running.result(0)) Result;
  Result *const results = static_cast<Result *>(results_of(p).values);
  Pack<Result> pack;
  group.store(p);
#pragma unroll
  for (int k = 0; k < PACK; k++) {
    if (k >= group.size)
      continue;
    if (LISTS_PLACES && is_nonzero(group.out[k].element))
      list_place(p, running, place + k);
    running.add(group.out[k].element, place + k);
    pack.lane[k] = running.result(results_of(p).divisor);
    if (!LISTS_PLACES && group.size < PACK)
      results[group.out[k].position] = pack.lane[k];
    if (!LISTS_PLACES && results_of(p).indices)
      results_of(p).indices[group.out[k].position] = running.index();
  }
  if (!LISTS_PLACES && group.size >= PACK)
    *reinterpret_cast<Pack<Result> *>(results + group.out[0].position) = pack;
}

// A run of lanes takes neighbouring groups if they lie side by side in memory. If not, each lane
// takes neighbouring groups by itself, which for a single lane is Octave's own order.
OCU_FN void run(const Params &p) {
  const Worker worker(p.g);
  const int step = IS_STRIPED ? worker.run * PACK : PACK;
  const int lead =
      IS_STRIPED ? (worker.lane - worker.in_run) * GROUPS + worker.in_run : worker.lane * GROUPS;
  Index line;
  spread<0, KEPT>(worker.line, p.axes, line);
  Reducer carried = earlier_splits(p.g, worker, Reducer());
#pragma unroll 1
  for (idx tile = worker.begin; tile < worker.stop; tile += worker.lanes * GROUPS * PACK) {
    const idx place = tile + lead * PACK;
    Group groups[GROUPS];
#pragma unroll
    for (int g = 0; g < GROUPS; g++)
      load_along(p, line, place + g * step, worker.end - place - g * step, groups[g]);
#pragma unroll
    for (int g = 0; g < GROUPS; g++)
      groups[g].compute(p);
    if (p.g.is_totals_pass) {
#pragma unroll
      for (int g = 0; g < GROUPS; g++)
        add_group(groups[g], place + g * step, carried);
      continue;
    }
    Reducer before[IS_STRIPED ? GROUPS : 1], part, of_run;
    part.start();
    of_run.start();
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
      add_group(groups[g], place + g * step, part);
      if (!IS_STRIPED && g + 1 < GROUPS)
        continue;
      Reducer in_run = part;
      const Reducer all = scan_run(worker, part, in_run);
      before[IS_STRIPED ? g : 0] = of_run;
      before[IS_STRIPED ? g : 0].merge(in_run);
      of_run.merge(all);
      part.start();
    }
    Reducer start = carried;
    share_runs(worker, of_run, start, carried);
    Reducer running = start;
#pragma unroll
    for (int g = 0; g < GROUPS; g++) {
      if (IS_STRIPED)
        running = start;
      if (IS_STRIPED || (g == 0 && worker.lanes > 1))
        running.merge(before[IS_STRIPED ? g : 0]);
      write_group(p, groups[g], place + g * step, running);
    }
    if (!IS_STRIPED && worker.lanes == 1)
      carried = running; // as saturating sums need
  }
  if (!p.g.is_totals_pass)
    return;
  carried = total_of_lanes(worker, carried);
  if (worker.has_line && worker.lane == 0)
    worker.leave_total(p.g, 0, carried);
}

} // namespace ocu
