// An image under a projective map, by interp2's arithmetic in double.
// Definition: the element T, a float or uint8.
#pragma once

namespace ocu {

// A block makes a square of the result, which comes from a compact part of the image at any angle.
OCU_KERNEL(THREADS) warp_image(const T *image, T *y, const ocu_warping_job job) {
  constexpr int SIDE = OCU_WARPED_SIDE, COLUMNS_AT_ONCE = THREADS / SIDE;
  const u32 row_tiles = u32((job.result_rows - 1) / SIDE + 1);
  const i64 row = i64(blockIdx.x % row_tiles) * SIDE + threadIdx.x % SIDE;
  const i64 first = i64(blockIdx.x / row_tiles) * SIDE + threadIdx.x / SIDE;
#pragma unroll
  for (int n = 0; n < SIDE; n += COLUMNS_AT_ONCE) {
    const i64 column = first + n;
    if (row >= job.result_rows || column >= job.result_columns)
      return;
    const f64 across = f64(column) + job.first[0], down = f64(row) + job.first[1];
    const auto part = [&](int k) {
      return job.back[k][0] * across + job.back[k][1] * down + job.back[k][2];
    };
    const f64 u = job.is_affine ? part(0) : part(0) / part(2),
              v = job.is_affine ? part(1) : part(1) / part(2);
    const bool is_outside = u < 1 || u > f64(job.columns) || v < 1 || v > f64(job.rows);
    const f64 left = ::fmax(::fmin(floor(u), f64(job.columns - 1)), 1.0);
    const f64 top = ::fmax(::fmin(floor(v), f64(job.rows - 1)), 1.0);
    const f64 s = u - left, t = v - top;
    const T *corner = image + (i64(top) - 1) + job.rows * (i64(left) - 1);
    T *result = y + row + job.result_rows * column;
    for (i64 page = 0; page < job.pages; page++) {
      f64 value = job.outside;
      if (!is_outside && job.is_linear) {
        const f64 base = corner[0], right = corner[job.rows] - base, below = corner[1] - base;
        value =
            base + right * s + below * t + (corner[job.rows + 1] - base - right - below) * s * t;
      } else if (!is_outside) {
        value = corner[(top + 1 - v <= t) + (left + 1 - u <= s ? job.rows : 0)];
      }
      *result = T(is_real_float<T> ? value : ::fmin(::fmax(::round(value), 0.0), 255.0));
      corner += job.rows * job.columns, result += job.result_rows * job.result_columns;
    }
  }
}

} // namespace ocu
