// Gamma variates by the method of Marsaglia and Tsang (2000).
#pragma once

namespace ocu {

// The stream holds, for each round in turn, a normal number for every element and then a uniform
// one. D is the shape less 1/3. A thread goes on to its next element at once, so that one rejection
// does not hold up its warp. ROUNDS gets the most that each thread needed.
OCU_KERNEL(THREADS)
gamma_variates(const f64 *ds, const i64 *place, const u64 *seed, f64 *y, i32 *rounds,
               const ocu_variates_job job) {
  const i64 thread = thread_number();
  if (thread >= job.threads)
    return;
  const u64 key = *seed, first = *place;
  const auto uniform = [key](u64 counter) {
    return (f64(philox(counter, key) >> 12) + 0.5) * epsilon<f64>;
  };
  f64 d = ds[0], spread = 3 * sqrt(d);
  i32 round = 0, most_rounds = 0;
  for (i64 k = thread; k < job.count;) {
    if (job.step)
      d = ds[k], spread = 3 * sqrt(d);
    const u64 counter = first + 2 * round * u64(job.count) + k;
    const f64 z = -1.4142135623730950488 * erfcinv(2 * uniform(counter));
    const f64 root = most(1 + z / spread, 0.), v = root * root * root;
    most_rounds = most(most_rounds, ++round);
    if (log(uniform(counter + job.count)) < z * z / 2 + d * (1 - v + log(v))) {
      y[k] = d * v;
      k += job.threads;
      round = 0;
    }
  }
  rounds[thread] = most_rounds;
}

} // namespace ocu
