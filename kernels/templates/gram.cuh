// X' * (X .* W) in one pass over a tall X of doubles, on the tensor cores of a card.
// Definitions: TILES, how many eights of columns X has, and ROWS, how many a warp takes at once.
#pragma once

// TOTAL += A' * B for 4 by 8 matrices. Lane L has row L % 4 and column L / 4 of each, and of the
// total it has row L / 4 and the two columns from 2 * (L % 4) on.
OCU_FN void add_product(f64 (&total)[2], f64 a, f64 b) {
  asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
      : "+d"(total[0]), "+d"(total[1])
      : "d"(a), "d"(b));
}

// Each block leaves a page of PARTS, whose upper triangle mirrors the lower.
OCU_KERNEL(THREADS)
weighted_gram(const f64 *x, const f64 *w, f64 *parts, i64 rows, int columns) {
  constexpr int WARPS = THREADS / 32, STEPS = ROWS / 4, SIDE = 8 * TILES;
  __shared__ f64 sums[SIDE][SIDE + 1];
  const int warp = threadIdx.x / 32, row = threadIdx.x % 4, column = threadIdx.x % 32 / 4;
  f64 totals[TILES][TILES][2] = {};
  for (i64 first = (i64(blockIdx.x) * WARPS + warp) * ROWS; first < rows;
       first += i64(gridDim.x) * WARPS * ROWS) {
    f64 values[STEPS][TILES], weights[STEPS];
#pragma unroll
    for (int s = 0; s < STEPS; s++) {
      const i64 place = first + 4 * s + row;
      weights[s] = place < rows ? w[place] : 0;
#pragma unroll
      for (int t = 0; t < TILES; t++)
        values[s][t] = place < rows && (t + 1 < TILES || 8 * t + column < columns)
                           ? x[place + (8 * t + column) * rows]
                           : 0;
    }
#pragma unroll
    for (int s = 0; s < STEPS; s++)
#pragma unroll
      for (int j = 0; j < TILES; j++)
#pragma unroll
        for (int i = j; i < TILES; i++)
          add_product(totals[i][j], values[s][i], values[s][j] * weights[s]);
  }
  for (int rank = 0; rank < WARPS; rank++) {
#pragma unroll
    for (int j = 0; j < TILES; j++)
#pragma unroll
      for (int i = j; i < TILES; i++)
#pragma unroll
        for (int k = 0; k < 2; k++) {
          f64 &sum = sums[8 * i + column][8 * j + 2 * row + k];
          if (rank == warp)
            sum = rank == 0 ? totals[i][j][k] : sum + totals[i][j][k];
        }
    __syncthreads();
  }
  for (int k = threadIdx.x; k < columns * columns; k += THREADS)
    parts[i64(blockIdx.x) * columns * columns + k] =
        sums[most(k % columns, k / columns)][least(k % columns, k / columns)];
}
