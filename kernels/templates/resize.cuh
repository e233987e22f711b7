// imresize along one dimension, by the image package's arithmetic. Definition: the element T.
#pragma once

namespace ocu {

template <class W> OCU_FN W weight_at(const ocu_resizing_job &job, W distance) {
  const W scale = W(job.narrowing), d = fabs(scale * distance), square = d * d, cube = square * d;
  if (!job.is_cubic)
    return scale * (d <= 1 ? 1 - d : 0);
  return scale * (d <= 1   ? W(1.5) * cube - W(2.5) * square + 1
                  : d <= 2 ? W(-0.5) * cube + W(2.5) * square - 4 * d + 2
                           : 0);
}

OCU_FN i64 mirrored(i64 place, i64 length) {
  place = most(place, -1 - place);
  if (place >= 2 * length)
    place %= 2 * length;
  return least(place, 2 * length - 1 - place);
}

// A thread makes one place of several lines, which share its weights. Neighbouring threads take
// neighbouring places if the lines are columns, and else neighbouring lines.
OCU_KERNEL(THREADS) resize_lines(const T *x, T *y, const ocu_resizing_job job) {
  constexpr int EACH = OCU_LINES_EACH;
  const i64 k = thread_number();
  if (k >= job.threads)
    return;
  const bool is_small = job.threads >> 32 == 0;
  const auto over = [&](i64 a, i64 b) { return is_small ? i64(u32(a) / u32(b)) : a / b; };
  const bool is_down = job.inner == 1;
  const i64 rest = over(k, job.spacing), inner = k - rest * job.spacing;
  const i64 group = over(rest, job.results), place = rest - group * job.results;
  const i64 outer = is_down ? group * EACH : group;
  const i64 left = is_down ? job.outer - outer : job.inner - inner, hop = is_down ? 1 : job.spacing;
  const i64 read_step = is_down ? job.length : hop, write_step = is_down ? job.results : hop;
  x += inner + outer * job.inner * job.length;
  y += inner + job.inner * (place + outer * job.results);
  const f64 exact = job.first + f64(place) / job.scale;
  const f64 centre = job.has_single_places ? f64(f32(exact)) : exact, whole = floor(centre);
  T sums[EACH] = {};
  for (i64 shift = 1 - job.reach; shift <= job.reach; shift++) {
    const f64 distance = f64(shift) - (centre - whole);
    const T weight =
        job.has_single_places ? T(weight_at(job, f32(distance))) : T(weight_at(job, distance));
    const T *const source = x + job.inner * mirrored(i64(whole) + shift - 1, job.length);
#pragma unroll
    for (int n = 0; n < EACH; n++)
      sums[n] += (n * hop < left ? source[n * read_step] : 0) * weight;
  }
#pragma unroll
  for (int n = 0; n < EACH; n++)
    if (n * hop < left)
      y[n * write_step] = sums[n];
}

} // namespace ocu
