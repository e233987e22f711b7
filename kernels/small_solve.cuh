// A small square system, solved by one block in shared memory. The libraries take a dozen launches
// and several waits for it.
#pragma once
#include "matrix_parts.cuh"

namespace ocu {

// Thread I + OCU_SMALL_ORDER * C works on row I of every COLUMN_STEP-th column from C on.
constexpr int COLUMN_STEP = OCU_MATRIX_THREADS / OCU_SMALL_ORDER;

// The first warp finds the row from K down that has the largest element of the column.
template <class T> OCU_FN int find_pivot(const T *column, int k, int n) {
  float largest = -1;
  int row = k;
  for (int i = k + int(threadIdx.x); i < n; i += 32) {
    const float size = float(fabs(real(column[i])) + fabs(imag(column[i])));
    row = size > largest ? i : row;
    largest = size > largest ? size : largest;
  }
  for (int reach = 16; reach > 0; reach /= 2) {
    const float other = __shfl_down_sync(~0U, largest, reach);
    const int its_row = __shfl_down_sync(~0U, row, reach);
    row = other > largest ? its_row : row;
    largest = other > largest ? other : largest;
  }
  return row;
}

template <class T>
OCU_FN void subtract_multiples(T *m, int n, int k, int row, T factor, int first, int end) {
#pragma unroll 4
  for (int j = first + int(threadIdx.x) / OCU_SMALL_ORDER; j < end; j += COLUMN_STEP)
    m[row + j * n] = minus(m[row + j * n], times(factor, m[k + j * n]));
}

// Leaves the system diagonal in effect: row I of a solution is that of its column over M (I, I).
template <class T> OCU_FN void eliminate(T *m, int n, int width) {
  __shared__ T inverses[OCU_SMALL_ORDER];
  __shared__ int pivot;
  const int thread = int(threadIdx.x), row = thread % OCU_SMALL_ORDER;
  for (int k = 0; k < n; k++) {
    const int found = thread < 32 ? find_pivot(m + k * n, k, n) : 0;
    if (thread == 0) {
      pivot = found;
      inverses[k] = divide(cast<T>(1.0), m[found + k * n]);
    }
    __syncthreads();
    for (int j = k + thread; j < width; j += OCU_MATRIX_THREADS) {
      const T upper = m[k + j * n];
      m[k + j * n] = m[pivot + j * n];
      m[pivot + j * n] = upper;
    }
    __syncthreads();
    if (row > k && row < n)
      subtract_multiples(m, n, k, row, times(m[row + k * n], inverses[k]), k + 1, width);
    __syncthreads();
  }
  for (int k = n - 1; k > 0; k--) {
    if (row < k)
      subtract_multiples(m, n, k, row, times(m[row + k * n], inverses[k]), n, width);
    __syncthreads();
  }
}

// *CONDITION gets the norm of A times that of the largest quotient of a column of noise. It gets
// infinity if A is triangular, or so large or small that its pivots could not be compared.
template <class T>
OCU_FN void solve_small(T *x, f64 *condition, const T *a, const T *b, int n, int columns) {
  __shared__ T m[OCU_SMALL_BYTES / sizeof(T)];
  __shared__ unsigned long long norms[2];
  __shared__ unsigned findings;
  const int thread = int(threadIdx.x), probes = n + columns, width = probes + OCU_SMALL_PROBES;
  if (thread == 0)
    norms[0] = norms[1] = findings = 0;
  for (int k = thread; k < n * width; k += OCU_MATRIX_THREADS)
    m[k] = k < n * n ? a[k] : k < n * probes ? b[k - n * n] : cast<T>(noise(k - n * probes));
  __syncthreads();
  if (thread < n) {
    f64 sum = 0;
    unsigned own = 0;
    for (int i = 0; i < n; i++) {
      sum += magnitude(m[i + thread * n]);
      if (is_nonzero(m[i + thread * n]))
        own |= i > thread ? OCU_NOT_UPPER : i < thread ? OCU_NOT_LOWER : 0;
    }
    raise_to(&norms[0], sum);
    atomicOr(&findings, own);
  }
  eliminate(m, n, width);
  for (int k = thread; k < n * (width - n); k += OCU_MATRIX_THREADS) {
    T &element = m[n * n + k];
    element = divide(element, m[k % n * (n + 1)]);
    if (k < n * columns)
      x[k] = element;
  }
  __syncthreads();
  if (thread < OCU_SMALL_PROBES) {
    f64 sum = 0;
    for (int i = 0; i < n; i++)
      sum += magnitude(m[i + (probes + thread) * n]);
    raise_to(&norms[1], sum);
  }
  __syncthreads();
  const f64 norm = __longlong_as_double(static_cast<long long>(norms[0]));
  if (thread == 0)
    *condition = findings == (OCU_NOT_UPPER | OCU_NOT_LOWER) && norm > 0x1p-40 && norm < 0x1p80
                     ? norm * __longlong_as_double(static_cast<long long>(norms[1]))
                     : infinity();
}

} // namespace ocu
