// Connected components, and distance transforms.
#pragma once

namespace ocu {

// Parents only ever fall, and any ancestor will do, so threads need not agree on their order.
OCU_FN i32 root_of(volatile i32 *parents, i32 k, bool shortens) {
  for (i32 parent = parents[k]; parent != k;) {
    const i32 above = parents[parent];
    if (shortens && above != parent)
      atomicMin(const_cast<i32 *>(parents + k), above);
    k = parent;
    parent = above;
  }
  return k;
}

OCU_FN void unite(i32 *parents, i32 a, i32 b) {
  for (a = root_of(parents, a, true), b = root_of(parents, b, true); a != b;) {
    const i32 later = most(a, b), earlier = least(a, b);
    const i32 parent = atomicCAS(parents + later, later, earlier);
    a = parent == later ? earlier : root_of(parents, parent, true);
    b = earlier;
  }
}

// How many of the COUNT rising BOUNDS, taken every STEP, are at most LIMIT.
OCU_FN i32 count_up_to(const i32 *bounds, int step, i32 count, i64 limit) {
  i32 low = 0;
  for (i32 high = count; low < high;)
    if (const i32 middle = low + (high - low) / 2; bounds[middle * step] <= limit)
      low = middle + 1;
    else
      high = middle;
  return low;
}

} // namespace ocu

#ifdef WANTS_component_roots
// The position of the first element of each element's component, or -1 off the image. BACK holds
// how far before an element its earlier neighbours lie, apart from the one just before it. The
// image has a false border wherever those would wrap round.
OCU_KERNEL(THREADS)
component_roots(const bool *image, const i64 *back, i32 *parents, const ocu_component_job job,
                int pass) {
  const i64 k = thread_number();
  const bool is_set = k < job.count && image[k];
  const int lane = threadIdx.x % 32;
  if (pass == 0) {
    const u32 gaps = ~__ballot_sync(~0U, is_set) & ((1U << lane) - 1);
    if (k < job.count)
      parents[k] = !is_set ? -1 : job.joins_down ? i32(k - lane + 32 - __clz(gaps)) : i32(k);
    return;
  }
  if (!is_set)
    return;
  if (pass == 2) {
    parents[k] = root_of(parents, i32(k), false);
    return;
  }
  const auto continues_run = [&](i64 at) { return job.joins_down && at > 0 && image[at - 1]; };
  if (lane == 0 && continues_run(k))
    unite(parents, i32(k), i32(k - 1));
  // Two runs that touch do so where one of them starts.
  for (i64 n = 0; n < job.neighbours; n++)
    if (const i64 at = k - back[n];
        at >= 0 && image[at] && !(continues_run(k) && continues_run(at)))
      unite(parents, i32(k), i32(at));
}
#endif

#ifdef WANTS_link_runs
// BOUNDS holds each run's first position, and the one after its last. A run's parent is the first
// that it touches on its left, and TREES gets the root above it. JOINS says whether one on the
// right touches both it and the run before. COMPONENTS gets the first run of its component.
OCU_KERNEL(THREADS)
link_runs(const i32 *bounds, i32 *trees, i32 *joins, i32 *components, const ocu_runs_job job,
          int pass) {
  if (thread_number() >= job.runs)
    return;
  const i32 k = i32(thread_number());
  if (pass == 0) {
    const i64 start = bounds[2 * k], end = bounds[2 * k + 1];
    const i32 left = count_up_to(bounds + 1, 2, k, start - job.height - job.reach);
    trees[k] = bounds[2 * left] < end - job.height + job.reach ? left : k;
    const i32 right = count_up_to(bounds + 1, 2, i32(job.runs), start + job.height - job.reach);
    const bool is_joined = k > 0 && right < job.runs &&
                           bounds[2 * right] < i64(bounds[2 * k - 1]) + job.height + job.reach;
    joins[k] = !is_joined                                    ? OCU_UNJOINED
               : job.reach && start - bounds[2 * k - 1] == 1 ? OCU_UPPER_WINS
                                                             : OCU_LOWER_WINS;
  } else if (pass == 1) {
    volatile i32 *const parents = trees; // each jump shortens the way for the others
    i32 root = parents[k];
    for (i32 above = parents[root]; above != root; above = parents[root])
      parents[k] = root = above;
    components[k] = root;
  } else if (pass == 3) {
    components[k] = root_of(components, k, false);
  } else if (joins[k] != OCU_UNJOINED) {
    unite(components, k - 1, k);
  }
}
#endif

#ifdef WANTS_paint_runs
// The image without its false row, in which each run has its label. A warp searches BOUNDS once.
OCU_KERNEL(THREADS)
paint_runs(const i32 *bounds, const f64 *labels, f64 *y, const ocu_runs_job job) {
  const i64 first = thread_number() / 32 * 32 * OCU_PIXELS_EACH;
  if (first >= job.count)
    return;
  const auto with_false_rows = [&](i64 k) { return i32(k + u32(k) / u32(job.height - 1)); };
  i32 passed = count_up_to(bounds, 1, i32(2 * job.runs), with_false_rows(first));
  const i64 end = least<i64>(first + 32 * OCU_PIXELS_EACH, job.count);
  for (i64 k = first + threadIdx.x % 32; k < end; k += 32) {
    for (const i32 place = with_false_rows(k); passed < 2 * job.runs && bounds[passed] <= place;)
      passed++;
    y[k] = passed % 2 ? labels[passed / 2] : 0;
  }
}
#endif

#ifdef WANTS_surviving_names
// The name, from 0, that each node ends with if each edge in turn gives the set of its loser the
// name of the set of its winner. A component's edges lie together, and have one thread.
OCU_KERNEL(THREADS)
surviving_names(const i32 *components, const i32 *losers, const i32 *winners, i32 *names,
                const ocu_graph_job job, int pass) {
  const i64 k = thread_number();
  const auto name_of = [&](i32 node, bool shortens) {
    for (i32 next = names[node]; next != node; node = next, next = names[node])
      if (shortens)
        next = names[node] = names[next];
    return node;
  };
  if (pass != 1 && k < job.nodes)
    names[k] = pass == 0 ? i32(k) : name_of(i32(k), false);
  if (pass == 1 && k < job.edges && (k == 0 || components[k - 1] != components[k]))
    for (i64 edge = k; edge < job.edges && components[edge] == components[k]; edge++) {
      const i32 name = name_of(winners[edge], true);
      names[name_of(losers[edge], true)] = name;
    }
}
#endif

#ifdef WANTS_distance_along
// Extends the distances X by one more dimension. Euclidean ones are squared.
OCU_KERNEL(THREADS) distance_along(const f64 *x, f64 *y, const ocu_distance_job job) {
  const i64 k = thread_number();
  if (k >= job.count)
    return;
  const i64 before = k / job.stride % job.length, after = job.length - 1 - before;
  f64 best = x[k], reach = 1;
  for (i64 step = 1; step <= most(before, after); step++, reach++) {
    const f64 cost = job.metric == OCU_EUCLIDEAN ? reach * reach : reach;
    if (cost >= best)
      break;
    // A step cut short at the edge is nearer than it counts here, so it cannot win wrongly.
    const f64 beside =
        least(x[k - least(step, before) * job.stride], x[k + least(step, after) * job.stride]);
    best = least(best, job.metric == OCU_CHESSBOARD ? most(beside, cost) : beside + cost);
  }
  y[k] = best;
}
#endif
