// Convolution. A block makes one tile of one page of the result, from pieces of the taps in turn.
// A thread makes RUN neighbouring values, so that each value it reads serves several of them.
// Definitions: the element T; the tile's ROWS and COLUMNS; a piece's TAP_ROWS and TAP_COLUMNS; and
// RUN, which goes down the column if the tile has only one, and else along a row.
#pragma once

namespace ocu {

typedef ocu_convolution_job Job;

OCU_FN f64 add_product(f64 sum, f64 a, f64 b) {
  return ::fma(a, b, sum);
}
OCU_FN f32 add_product(f32 sum, f32 a, f32 b) {
  return ::fmaf(a, b, sum);
}
template <class R> OCU_FN Complex<R> add_product(Complex<R> sum, Complex<R> a, Complex<R> b) {
  return {add_product(add_product(sum.re, a.re, b.re), -a.im, b.im),
          add_product(add_product(sum.im, a.re, b.im), a.im, b.re)};
}

// Where the page of the image starts that a page of the taps brings to a page of the result, or -1.
OCU_FN i64 source_page(const Job &job, i64 page, i64 tap_page) {
  i64 start = 0, stride = job.image[0] * job.image[1];
  if (job.keeps_pages)
    return page * stride;
  for (int dim = 2; dim < job.rank; dim++) {
    const i64 at = page % job.result[dim] + job.origin[dim] - tap_page % job.taps[dim];
    if (at < 0 || at >= job.image[dim])
      return -1;
    start += at * stride;
    stride *= job.image[dim];
    page /= job.result[dim];
    tap_page /= job.taps[dim];
  }
  return start;
}

// The taps along DIM that bring any of the image to COUNT places of the full result from FIRST on.
struct Reach {
  i64 begin, end;
  OCU_FN Reach(const Job &job, int dim, i64 first, int count)
      : begin(most<i64>(0, first - job.image[dim] + 1)), end(least(job.taps[dim], first + count)) {}
};

// Without the zeros that pad tiles and pieces, which make NaN of an infinite value.
OCU_FN T careful_sum(const Job &job, const T *image, const T *taps, i64 row, i64 column, i64 page) {
  const Reach down(job, 0, row, 1), along(job, 1, column, 1);
  T sum = {};
  for (i64 tap_page = 0; tap_page < job.tap_pages; tap_page++) {
    const i64 start = source_page(job, page, tap_page);
    for (i64 j = along.begin; start >= 0 && j < along.end; j++)
#pragma unroll 1
      for (i64 i = down.begin; i < down.end; i++) {
        const T tap = taps[i + job.taps[0] * (j + job.taps[1] * tap_page)];
        if (is_nonzero(tap) || !job.skips_zero_taps)
          sum = add_product(sum, image[start + row - i + job.image[0] * (column - j)], tap);
      }
  }
  return sum;
}

} // namespace ocu

#ifdef WANTS_convolve_any
// For any sizes, and with only T defined. Each thread makes one value, by the additions that the
// tiled kernel makes.
OCU_KERNEL(THREADS)
convolve_any(const T *image, const T *taps, T *result, const Job job,
             const ocu_convolution_tiling tile, i64 count) {
  const i64 k = thread_number();
  if (k >= count)
    return;
  const i64 own_row = k % job.result[0], own_column = k / job.result[0] % job.result[1];
  const i64 page = k / job.result[0] / job.result[1];
  const i64 row = own_row + job.origin[0], column = own_column + job.origin[1];
  const Reach down(job, 0, row - own_row % tile.rows, tile.rows);
  const Reach along(job, 1, column - own_column % tile.columns, tile.columns);
  const auto element = [](const T *matrix, i64 rows, i64 columns, i64 i, i64 j) {
    return u64(i) < u64(rows) && u64(j) < u64(columns) ? matrix[i + rows * j] : T{};
  };
  T sum = {};
  for (i64 tap_page = 0; tap_page < job.tap_pages; tap_page++) {
    const i64 start = source_page(job, page, tap_page);
    const T *const weights = taps + job.taps[0] * job.taps[1] * tap_page;
    for (i64 left = along.begin; start >= 0 && left < along.end; left += tile.tap_columns)
      for (i64 top = down.begin; top < down.end; top += tile.tap_rows)
        for (i64 i = top + tile.tap_rows - 1; i >= top; i--)
          for (i64 j = left + tile.tap_columns - 1; j >= left; j--)
            sum = add_product(
                sum, element(image + start, job.image[0], job.image[1], row - i, column - j),
                element(weights, job.taps[0], job.taps[1], i, j));
  }
  result[k] = is_nan(sum) ? careful_sum(job, image, taps, row, column, page) : sum;
}
#elif defined(WANTS_convolve_parts) || defined(WANTS_add_parts)
namespace ocu {

template <class R> OCU_FN R added(R a, R b) {
  return a + b;
}
template <class R> OCU_FN Complex<R> added(Complex<R> a, Complex<R> b) {
  return {a.re + b.re, a.im + b.im};
}

OCU_FN void store_block_sum(T own, T *total) {
  __shared__ T sums[THREADS];
  sums[threadIdx.x] = own;
  for (u32 half = THREADS / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] = added(sums[threadIdx.x], sums[threadIdx.x + half]);
  }
  if (threadIdx.x == 0)
    *total = sums[0];
}

} // namespace ocu

#ifdef WANTS_convolve_parts
// For few results of many terms each, and with only T defined. A block adds up one of PARTS of the
// terms of one result, which are fewer than 2^31.
OCU_KERNEL(THREADS)
convolve_parts(const T *image, const T *taps, T *sums, const Job job, u32 parts) {
  __shared__ u32 lengths[OCU_CONVOLUTION_RANK];
  const u32 results = gridDim.x / parts, own = blockIdx.x % results, part = blockIdx.x / results;
  u32 terms = 1, rest = own;
  i64 image_stride = 1, tap_stride = 1;
  for (int dim = 0; dim < job.rank; dim++) {
    const i64 at = rest % u32(job.result[dim]) + job.origin[dim];
    const Reach reach(job, dim, at, 1);
    const u32 length = u32(most<i64>(reach.end - reach.begin, 0));
    if (threadIdx.x == 0)
      lengths[dim] = length;
    terms *= length;
    rest /= u32(job.result[dim]);
    image += (at - reach.begin) * image_stride, image_stride *= job.image[dim];
    taps += reach.begin * tap_stride, tap_stride *= job.taps[dim];
  }
  __syncthreads();
  T sum = {};
  for (u32 term = part * THREADS + threadIdx.x; term < terms; term += parts * THREADS) {
    i64 back = 0, on = 0;
    rest = term, image_stride = tap_stride = 1;
    for (int dim = 0; dim < job.rank; dim++) {
      const u32 beyond = dim + 1 < job.rank ? rest / lengths[dim] : 0;
      const u32 step = rest - beyond * lengths[dim];
      back += step * image_stride, image_stride *= job.image[dim];
      on += step * tap_stride, tap_stride *= job.taps[dim];
      rest = beyond;
    }
    const T tap = taps[on], value = image[-back];
    if (is_nonzero(tap) || !job.skips_zero_taps)
      sum = add_product(sum, value, tap);
  }
  store_block_sum(sum, sums + own * parts + part);
}
#else
OCU_KERNEL(THREADS) add_parts(const T *sums, T *result, u32 parts) {
  T sum = {};
  for (u32 part = threadIdx.x; part < parts; part += THREADS)
    sum = added(sum, sums[blockIdx.x * parts + part]);
  store_block_sum(sum, result + blockIdx.x);
}
#endif
#else
namespace ocu {

constexpr bool RUNS_DOWN = COLUMNS == 1;
constexpr int BLOCK = ROWS * COLUMNS / RUN;
constexpr int HELD_ROWS = ROWS + TAP_ROWS - 1, HELD = HELD_ROWS * (COLUMNS + TAP_COLUMNS - 1);
constexpr int SPAN = RUNS_DOWN ? TAP_ROWS : TAP_COLUMNS, STEPS = RUNS_DOWN ? 1 : TAP_ROWS;

// The part of a matrix from (TOP, LEFT) on, with zeros where it has none.
template <int PART_ROWS, int COUNT, class Store>
OCU_FN void read_part(const T *matrix, const i64 *extents, i64 top, i64 left, Store store) {
  constexpr int EACH = (COUNT + BLOCK - 1) / BLOCK;
  const int first_row = int(least<i64>(most<i64>(-top, 0), PART_ROWS));
  const int end_row = int(least<i64>(most<i64>(extents[0] - top, 0), PART_ROWS));
  const int first_column = int(least<i64>(most<i64>(-left, 0), COUNT));
  const int end_column = int(least<i64>(most<i64>(extents[1] - left, 0), COUNT / PART_ROWS));
  const i64 corner = top + extents[0] * left;
  T values[EACH];
#pragma unroll
  for (int n = 0; n < EACH; n++) {
    const u32 k = threadIdx.x + n * BLOCK;
    const int i = k % PART_ROWS, j = k / PART_ROWS;
    const bool is_inside = i >= first_row && i < end_row && j >= first_column && j < end_column;
    values[n] = is_inside ? matrix[corner + i + extents[0] * j] : T{};
  }
#pragma unroll
  for (int n = 0; n < EACH; n++)
    if (threadIdx.x + n * BLOCK < COUNT)
      store(threadIdx.x + n * BLOCK, values[n]);
}

OCU_FN void add_piece(T *sums, const T *held, const T *piece) {
#pragma unroll 1
  for (int step = 0; step < STEPS; step++) {
    T window[RUN + SPAN - 1];
#pragma unroll
    for (int k = 0; k < RUN + SPAN - 1; k++)
      window[k] = held[RUNS_DOWN ? k : step + k * HELD_ROWS];
#pragma unroll
    for (int k = 0; k < SPAN; k++) {
      const T tap = piece[step * SPAN + k];
#pragma unroll
      for (int r = 0; r < RUN; r++)
        sums[r] = add_product(sums[r], window[r + k], tap);
    }
  }
}

} // namespace ocu

OCU_KERNEL(BLOCK) convolve(const T *image, const T *taps, T *result, const Job job) {
  __shared__ T held[HELD];
  __shared__ T piece[TAP_ROWS * TAP_COLUMNS]; // turned half round, and by rows
  const u32 strip = blockIdx.x / job.row_tiles, page = strip / job.column_tiles;
  const i64 top = i64(blockIdx.x % job.row_tiles) * ROWS + job.origin[0];
  const i64 left = i64(strip % job.column_tiles) * COLUMNS + job.origin[1];
  const int own_row = RUNS_DOWN ? threadIdx.x * RUN : threadIdx.x % ROWS;
  const int own_column = RUNS_DOWN ? 0 : threadIdx.x / ROWS * RUN;
  const Reach down(job, 0, top, ROWS), along(job, 1, left, COLUMNS);
  T sums[RUN] = {};
  for (i64 tap_page = 0; tap_page < job.tap_pages; tap_page++) {
    const i64 start = source_page(job, page, tap_page);
    for (i64 j = along.begin; start >= 0 && j < along.end; j += TAP_COLUMNS)
      for (i64 i = down.begin; i < down.end; i += TAP_ROWS) {
        read_part<HELD_ROWS, HELD>(image + start, job.image, top - i - (TAP_ROWS - 1),
                                   left - j - (TAP_COLUMNS - 1),
                                   [&](int k, T value) { held[k] = value; });
        read_part<TAP_ROWS, TAP_ROWS * TAP_COLUMNS>(
            taps + job.taps[0] * job.taps[1] * tap_page, job.taps, i, j, [&](int k, T value) {
              piece[TAP_ROWS * TAP_COLUMNS - 1 - k % TAP_ROWS * TAP_COLUMNS - k / TAP_ROWS] = value;
            });
        __syncthreads();
        add_piece(sums, held + own_row + own_column * HELD_ROWS, piece);
        __syncthreads();
      }
  }
  const i64 row = top + own_row - job.origin[0], column = left + own_column - job.origin[1];
  const i64 room = row >= job.result[0] ? 0
                   : RUNS_DOWN          ? job.result[0] - row
                                        : job.result[1] - column;
  const i64 first = row + job.result[0] * (column + job.result[1] * page);
  const i64 stride = RUNS_DOWN ? 1 : job.result[0];
  u32 doubtful = 0;
#pragma unroll
  for (int r = 0; r < RUN; r++)
    if (r < room) {
      result[first + r * stride] = sums[r];
      doubtful |= u32(is_nan(sums[r])) << r;
    }
#pragma unroll 1
  for (int r = 0; doubtful >> r; r++)
    if (doubtful >> r & 1)
      result[first + r * stride] =
          careful_sum(job, image, taps, top + own_row + (RUNS_DOWN ? r : 0),
                      left + own_column + (RUNS_DOWN ? 0 : r), page);
}
#endif
