// Windows of a matrix whose mask is known to the compiler. A block holds one tile in shared memory,
// and a thread makes RUN neighbouring results, so that what it reads and folds serves several.
// Definitions: the element T, and TUNED as primitive_jobs.h lays it out.
#pragma once

namespace ocu {

typedef decltype(+T()) Wide;

constexpr int TAPS = TUNED[OCU_TUNED_TAPS], CHOICE = TUNED[OCU_TUNED_CHOICE];
constexpr bool IS_TILED = TUNED[OCU_TUNED_HEIGHT] > 0, IS_LINE = TUNED[OCU_TUNED_IS_LINE];
constexpr int HEIGHT = IS_TILED ? TUNED[OCU_TUNED_HEIGHT] : 1;
constexpr int WIDTH = IS_TILED ? TUNED[OCU_TUNED_WIDTH] : 1;

// A run goes down a line, and else along a row. The mask is SPAN long that way, and DEPTH across.
constexpr int RUN = IS_LINE ? OCU_LINE_RUN : OCU_TILE_RUN / (sizeof(T) == 8 ? 2 : 1);
constexpr int TILE_ROWS = IS_LINE ? THREADS * RUN : OCU_TILE_ROWS;
constexpr int TILE_COLUMNS = THREADS * RUN / TILE_ROWS;
constexpr int SPAN = IS_LINE ? HEIGHT : WIDTH, DEPTH = IS_LINE ? 1 : HEIGHT;

template <int WORD = 0> OCU_FN bool is_tap(int across, int along) {
  constexpr u32 BITS = TUNED[OCU_TUNED_MASK + WORD];
  const int bit = across + DEPTH * along;
  if constexpr (32 * (WORD + 1) < HEIGHT * WIDTH)
    if (bit >= 32 * (WORD + 1))
      return is_tap<WORD + 1>(across, along);
  return BITS >> bit % 32 & 1;
}

// FROM_TILE (read, put) makes a thread's run from read (across, along), by put (r, result). If
// MINDS_NAN and the tile has one, FROM_MEMORY (k) gives result K instead.
template <bool MINDS_NAN, class R, class FromTile, class FromMemory>
OCU_FN void over_tile(const ocu_window_job &job, const T *x, R *y, FromTile from_tile,
                      FromMemory from_memory) {
  constexpr int HELD_ROWS = TILE_ROWS + HEIGHT - 1, HELD = HELD_ROWS * (TILE_COLUMNS + WIDTH - 1);
  constexpr int BATCH = 8;
  __shared__ Wide held[HELD];
  __shared__ R line[IS_LINE ? TILE_ROWS : 1]; // so that neighbouring threads store together
  const ocu_window_matrix &m = job.matrix;
  const i64 row = i64(blockIdx.x % m.row_tiles) * TILE_ROWS;
  const i64 column = i64(blockIdx.x / m.row_tiles) * TILE_COLUMNS;
  const int rows = int(least<i64>(m.result_rows - row, TILE_ROWS));
  const int columns = int(least<i64>(m.result_columns - column, TILE_COLUMNS));
  const auto within = [](i64 value, int limit) {
    return int(least<i64>(most<i64>(value, 0), limit));
  };
  const int needed_rows = rows + HEIGHT - 1, needed_columns = columns + WIDTH - 1;
  const int first_row = within(m.top - row, needed_rows);
  const int first_column = within(m.left - column, needed_columns);
  const u32 inside_rows = within(m.rows + m.top - row, needed_rows) - first_row;
  const u32 inside_columns = within(m.columns + m.left - column, needed_columns) - first_column;
  const i64 corner = row - m.top + m.rows * (column - m.left);
  const T outside = T(job.outside);
  bool has_nan = false;
#pragma unroll
  for (int first = 0; first < HELD; first += BATCH * THREADS) {
    T values[BATCH];
#pragma unroll
    for (int n = 0; n < BATCH && first + n * THREADS < HELD; n++) {
      const u32 k = first + n * THREADS + threadIdx.x, i = k % HELD_ROWS, j = k / HELD_ROWS;
      const bool is_inside = i - first_row < inside_rows && j - first_column < inside_columns;
      values[n] = is_inside ? x[corner + i + m.rows * j] : outside;
    }
#pragma unroll
    for (int n = 0; n < BATCH && first + n * THREADS < HELD; n++) {
      const int k = first + n * THREADS + threadIdx.x;
      if (k < HELD)
        held[k] = values[n];
      if (MINDS_NAN && is_nan(values[n]))
        has_nan |= k % HELD_ROWS < needed_rows && k / HELD_ROWS < needed_columns;
    }
  }
  const i64 origin = row + m.result_rows * column;
  if (__syncthreads_or(has_nan)) {
#pragma unroll 1
    for (int k = threadIdx.x; k < TILE_ROWS * columns; k += THREADS)
      if (const i64 at = origin + k % TILE_ROWS + m.result_rows * (k / TILE_ROWS);
          k % TILE_ROWS < rows)
        y[at] = from_memory(at);
    return;
  }
  const int own_row = IS_LINE ? threadIdx.x * RUN : threadIdx.x % TILE_ROWS;
  const int own_column = IS_LINE ? 0 : threadIdx.x / TILE_ROWS * RUN;
  const Wide *const own = held + own_row + own_column * HELD_ROWS;
  const int room = own_row < rows ? columns - own_column : 0;
  const i64 start = origin + own_row + m.result_rows * own_column;
  from_tile(
      [&](int across, int along) { return own[IS_LINE ? along : across + along * HELD_ROWS]; },
      [&](int r, R result) {
        if (IS_LINE)
          line[own_row + r] = result;
        else if (r < room)
          y[start + r * m.result_rows] = result;
      });
  if (!IS_LINE)
    return;
  __syncthreads();
#pragma unroll
  for (int r = 0; r < RUN; r++)
    if (const int k = threadIdx.x + r * THREADS; k < rows)
      y[origin + k] = line[k];
}

// Calls USE (element) for each tap of window R of a run, in the order of memory.
template <class Read, class Use> OCU_FN void visit_taps(Read read, int r, Use use) {
#pragma unroll
  for (int along = 0; along < SPAN; along++)
#pragma unroll
    for (int across = 0; across < DEPTH; across++)
      if (is_tap(across, along))
        use(read(across, r + along));
}

} // namespace ocu
