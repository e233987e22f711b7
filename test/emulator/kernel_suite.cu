// Kernels whose results kernel_suite.tst compares with Octave's, and between the two drivers.
#include <cassert>
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cuda.h>
#include <device_launch_parameters.h>
#include <math_constants.h>

#include "suite.cuh"

const unsigned all_lanes = ~0U;

// Launches

template <class T, int Factor> __global__ void scale(const T *x, T *y, T offset = 0) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = Factor * x[i] + offset;
}
template <class T> __global__ void negate_all(const T *x, T *y) {
  y[threadIdx.x] = -x[threadIdx.x];
}
namespace outer {
__global__ void shift(const int *x, int *y, const int *amount) {
  y[threadIdx.x] = x[threadIdx.x] + (amount ? *amount : 7);
}
__global__ void shift(const float *x, float *y, const int *) {
  y[threadIdx.x] = x[threadIdx.x] + 1;
}
} // namespace outer

CASE(explicit_template, int, int, N) {
  (scale<int, (8 >> 1)>)<<<4, 256>>>(x, y, 2.0);
}
CASE(default_argument, double, double, N) {
  scale<double, 3><<<N / 64, 64>>>(x, y);
}
CASE(deduced_template, float, float, N) {
  negate_all<<<1, N>>>(x, y);
}
CASE(overload_with_null, int, int, N) {
  ::outer::shift<<<1, N>>>(x, y, NULL);
}
#define LAUNCH(kernel, ...) kernel<<<1, N>>>(__VA_ARGS__)
CASE(launch_in_macro, float, float, N) {
  if (x)
    LAUNCH(outer::shift, x, y, 0);
  else
    LAUNCH(negate_all, x, y);
}
CASE(launch_over_lines, int, int, N) {
  cudaStream_t stream;
  must(cudaStreamCreate(&stream));
  // clang-format off
  scale<int,
        5> << <dim3(N >> 7), // a comment with >>> in it
               128, 0,
               stream >> >
      (x, y, sizeof "<<<");
  // clang-format on
  must(cudaStreamSynchronize(stream));
  must(cudaStreamDestroy(stream));
}
CASE(launch_by_pointer, int, int, N) {
  void (*const kernels[])(const int *, int *) = {nullptr, negate_all<int>};
  int chosen = 0;
  kernels[++chosen]<<<1, N>>>(x, y);
}
CASE(arguments_read_once, int, int, N) {
  int offset = 10;
  scale<int, 1><<<4, 256>>>(x, y, offset++);
}
CASE(launch_by_call, int, int, N) {
  void *arguments[] = {&x, &y};
  void (*const kernel)(const int *, int *) = negate_all<int>;
  must(cudaLaunchKernel(kernel, dim3(1), dim3(N), arguments));
}

__global__ void copy_in_3d(const int *x, int *y) {
  const int block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
  const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  __syncthreads();
  y[block * 32 + thread] = x[block * 32 + thread] + 1000 * threadIdx.z + 100000 * blockIdx.z;
}
CASE(grid_in_3d, int, int, N) {
  copy_in_3d<<<dim3(2, 4, 4), dim3(4, 2, 4)>>>(x, y);
}

struct polynomial {
  double coefficients[3];
  __device__ double operator()(double v) const {
    return (coefficients[0] * v + coefficients[1]) * v + coefficients[2];
  }
};
template <class F>
__global__ void __launch_bounds__(64, 2) stride(const double *x, double *y, F f, int left) {
  x += blockIdx.x * blockDim.x + threadIdx.x;
  y += blockIdx.x * blockDim.x + threadIdx.x;
  for (; left > 0; left -= 128, x += 128, y += 128)
    *y = f(*x);
}
CASE(functor_and_changed_parameters, double, double, N) {
  stride<<<2, 64>>>(x, y, polynomial{{2, 3, 4}}, N);
}

// Shared memory and barriers

KERNEL(static_shared, int, int, N) {
  __shared__ int tile[256], last;
  tile[threadIdx.x] = x[i];
  if (threadIdx.x == 0)
    last = blockDim.x - 1;
  __syncthreads();
  y[i] = tile[last - threadIdx.x];
}

template <class T> __global__ void tree_sum(const T *x, T *y) {
  extern __shared__ __align__(8) unsigned char bytes[];
  T *const sums = reinterpret_cast<T *>(bytes);
  sums[threadIdx.x] = x[blockIdx.x * blockDim.x + threadIdx.x];
  for (unsigned half = blockDim.x / 2; half; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half)
      sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0)
    y[blockIdx.x] = sums[0];
}
CASE(dynamic_shared, int, int, 4) {
  tree_sum<<<4, 256, 256 * sizeof(int)>>>(x, y);
}
CASE(large_dynamic_shared, double, double, 1) {
  must(cudaFuncSetAttribute(tree_sum<double>, cudaFuncAttributeMaxDynamicSharedMemorySize, 60000));
  tree_sum<<<1, N, 60000>>>(x, y);
}

extern __shared__ int running[];
__global__ void scan(const int *x, int *y) {
  const int i = threadIdx.x;
  running[i] = x[i];
  for (int step = 1; step < N; step *= 2) {
    __syncthreads();
    const int earlier = i >= step ? running[i - step] : 0;
    __syncthreads();
    running[i] += earlier;
  }
  y[i] = running[i];
}
CASE(file_scope_shared, int, int, N) {
  scan<<<1, N, N * sizeof(int)>>>(x, y);
}

__global__ void square_matrix(const double *a, double *c) {
  __shared__ double left[8][8];
  static __shared__ double right[8][8 + 1];
  const int row = blockIdx.x * 8 + threadIdx.x, column = blockIdx.y * 8 + threadIdx.y;
  double sum = 0;
  for (int start = 0; start < 32; start += 8) {
    left[threadIdx.x][threadIdx.y] = a[row + 32 * (start + threadIdx.y)];
    right[threadIdx.x][threadIdx.y] = a[start + threadIdx.x + 32 * column];
    __syncthreads();
#pragma unroll
    for (int k = 0; k < 8; k++)
      sum += left[threadIdx.x][k] * right[k][threadIdx.y];
    __syncthreads();
  }
  c[row + 32 * column] = sum;
}
CASE(tiled_product, double, double, N) {
  square_matrix<<<dim3(4, 4), dim3(8, 8)>>>(x, y);
}

__global__ void reverse_middle(const int *x, int *y) {
  __shared__ int tile[N];
  if (threadIdx.x < 100 || threadIdx.x >= 900)
    return;
  tile[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  y[threadIdx.x] = tile[999 - threadIdx.x];
}
CASE(barrier_after_returns, int, int, N) {
  reverse_middle<<<1, N>>>(x, y);
}

__global__ void bitonic(const int *x, int *y) {
  __shared__ int keys[N];
  const int i = threadIdx.x;
  keys[i] = x[i];
  for (int run = 2; run <= N; run *= 2)
    for (int gap = run / 2; gap; gap /= 2) {
      __syncthreads();
      const int other = i ^ gap;
      if (other > i && (keys[i] > keys[other]) == !(i & run)) {
        const int mine = keys[i];
        keys[i] = keys[other];
        keys[other] = mine;
      }
    }
  __syncthreads();
  y[i] = keys[i];
}
CASE(bitonic_sort, int, int, N) {
  bitonic<<<1, N>>>(x, y);
}

VALUES(barrier_votes, int, int, 3, __syncthreads_count(v > 0), !!__syncthreads_or(v > 990),
       !!__syncthreads_and(v > -990))

KERNEL(shared_flag, int, int, 4) {
  __shared__ bool has_large;
  if (threadIdx.x == 0)
    has_large = false;
  __syncthreads();
  if (x[i] > 900)
    has_large = true;
  __syncthreads();
  if (threadIdx.x == 0)
    y[blockIdx.x] = has_large;
}

// Warps

VALUES(shuffles, int, int, 4, __shfl_sync(all_lanes, v, 5), __shfl_up_sync(all_lanes, v, 3),
       __shfl_down_sync(all_lanes, v, 3), __shfl_xor_sync(all_lanes, v, 31))
VALUES(narrow_shuffles, double, double, 4, __shfl_sync(all_lanes, v, 13, 8),
       __shfl_up_sync(all_lanes, v, 3, 8), __shfl_down_sync(all_lanes, v, 3, 8),
       __shfl_xor_sync(all_lanes, v, 7, 8))
VALUES(votes, int, unsigned, 3, __ballot_sync(all_lanes, v > 0), !!__any_sync(all_lanes, v > 950),
       !!__all_sync(all_lanes, v > -950))

KERNEL(half_warps, int, int, N) {
  if (i % 32 < 16)
    y[i] = __shfl_sync(0x0000ffff, x[i], 15);
  else
    y[i] = __shfl_sync(0xffff0000, x[i], 16);
}

KERNEL(warp_barrier, int, int, N) {
  __shared__ int tile[256];
  tile[threadIdx.x] = x[i];
  __syncwarp();
  y[i] = tile[threadIdx.x ^ 1];
}

KERNEL(matches, int, int, N) {
  y[i] = __popc(__match_any_sync(all_lanes, x[i] & 3));
}

KERNEL(group_tiles, int, int, N / 16) {
  namespace cg = cooperative_groups;
  const auto tile = cg::tiled_partition<16>(cg::this_thread_block());
  int sum = x[i];
  for (int gap = 8; gap; gap /= 2)
    sum += tile.shfl_down(sum, gap);
  if (tile.thread_rank() == 0)
    y[i / 16] = sum;
}

// Atomics

KERNEL(histogram, int, int, 16) {
  __shared__ int bins[16];
  if (threadIdx.x < 16)
    bins[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&bins[x[i] & 15], 1);
  __syncthreads();
  if (threadIdx.x < 16)
    atomicAdd(&y[threadIdx.x], bins[threadIdx.x]);
}
KERNEL(integer_atomics, int, int, 5) {
  atomicMin(y, x[i]);
  atomicMax(y + 1, x[i]);
  atomicSub(y + 2, x[i]);
  atomicOr(y + 3, x[i] & 0x155);
  atomicXor(y + 4, x[i] & 0xfff);
}
KERNEL(wrapping_atomics, int, unsigned, 2) {
  if (x[i] > 0) {
    atomicInc(y, 99);
    atomicDec(y + 1, 99);
  }
}
KERNEL(real_atomics, double, double, 1) {
  atomicAdd(y, rint(100 * x[i]));
}
KERNEL(compare_and_swap, float, float, 1) {
  int *const bits = reinterpret_cast<int *>(y);
  for (int seen = 0, expected = 1; seen != expected;) {
    expected = seen;
    seen = atomicCAS(bits, expected, __float_as_int(fmaxf(x[i], __int_as_float(expected))));
  }
}

// Variables and memory

__constant__ float weights[3];
__device__ int total = 5, unused_total;
static __device__ const int squares[4] = {0, 1, 4, 9};
__managed__ int managed_offset;

__global__ void weigh(const float *x, float *y) {
  y[threadIdx.x] = weights[threadIdx.x % 3] * x[threadIdx.x];
}
CASE(constant_memory, float, float, N) {
  const float values[] = {2, 4, 8};
  must(cudaMemcpyToSymbol(weights, values, sizeof(float)));
  must(cudaMemcpyToSymbol(weights, values + 1, 2 * sizeof(float), sizeof(float)));
  weigh<<<1, N>>>(x, y);
}

__global__ void add_squares(const int *x) {
  atomicAdd(&total, squares[x[threadIdx.x] & 3] + managed_offset);
}
CASE(device_variables, int, int, 1) {
  int *address = nullptr;
  must(cudaGetSymbolAddress(reinterpret_cast<void **>(&address), total));
  must(cudaMemset(address, 0, sizeof total));
  managed_offset = 2;
  add_squares<<<1, N>>>(x);
  must(cudaMemcpyFromSymbol(y, total, sizeof total, 0, cudaMemcpyDeviceToDevice));
}

__global__ void add_row(int *rows, size_t pitch) {
  reinterpret_cast<int *>(reinterpret_cast<char *>(rows) + blockIdx.x * pitch)[threadIdx.x] +=
      blockIdx.x;
}
CASE(pitched_memory, int, int, N) {
  const size_t width = 16 * sizeof(int);
  int *rows = nullptr;
  size_t pitch = 0;
  must(cudaMallocPitch(&rows, &pitch, width, 64));
  must(cudaMemcpy2D(rows, pitch, x, width, width, 64, cudaMemcpyDeviceToDevice));
  add_row<<<64, 16>>>(rows, pitch);
  must(cudaMemcpy2D(y, width, rows, pitch, width, 64, cudaMemcpyDefault));
  must(cudaFree(rows));
}

CASE(pinned_memory_and_events, int, int, N) {
  int *pinned = nullptr;
  cudaEvent_t done;
  must(cudaMallocHost(&pinned, N * sizeof(int)));
  must(cudaEventCreate(&done));
  must(cudaMemcpyAsync(pinned, x, N * sizeof(int), cudaMemcpyDeviceToHost));
  must(cudaEventRecord(done));
  must(cudaEventSynchronize(done));
  pinned[0] = 12345;
  negate_all<int><<<1, N>>>(pinned, y);
  must(cudaDeviceSynchronize());
  must(cudaEventDestroy(done));
  must(cudaFreeHost(pinned));
}

__device__ __noinline__ int divisor(int a, int b) {
  return b ? divisor(b, a % b) : a;
}
KERNEL(recursion_and_assert, int, int, N) {
  assert(i < N);
  y[i] = divisor(abs(x[i]), 360);
}

// Vectors and maths

KERNEL(vectors, float, float, N) {
  static_assert(alignof(float4) == 16 && sizeof(float3) == 12 && alignof(short2) == 4, "layout");
  if (i < N / 4) {
    const float4 v = reinterpret_cast<const float4 *>(x)[i];
    reinterpret_cast<float4 *>(y)[i] = make_float4(v.w, v.z, v.y, v.x);
  }
}
VALUES(complex_numbers, double, double, 3,
       cuCimag(cuCmul(make_cuDoubleComplex(v, 2), cuConj(make_cuDoubleComplex(3, -v)))),
       cuCreal(cuCdiv(make_cuDoubleComplex(v, 2), make_cuDoubleComplex(3, 4))),
       cuCabs(make_cuDoubleComplex(v, 1)))
VALUES(double_maths, double, double, 6, sin(v), exp(v), log(v), pow(v, 2.5), rsqrt(v), cbrt(v))
VALUES(single_maths, float, float, 5, cosf(v), expf(v), atan2f(v, 2), sqrt(v), tanh(v))
VALUES(special_functions, double, double, 7, erfinv(v), erfcinv(v), erfcx(20 * v), normcdf(v),
       sinpi(v / 2), cyl_bessel_i0(v), tgamma(v))
VALUES(fast_maths, float, float, 4, __expf(v), __fdividef(v, 3), __saturatef(2 * v),
       __cosf(v) + CUDART_PI_F)
VALUES(rounding_modes, float, float, 4, __fadd_rd(v, 1e-20f), __fadd_ru(v, 1e-20f),
       __fsub_rz(v, 1e-20f), __fmul_rn(v, v))
VALUES(conversions, float, int, 7, __float2int_rn(100 * v), __float2int_rd(-100 * v),
       __float2int_ru(100 * v), __float2int_rz(1e20f * v), __float2int_rz(CUDART_NAN_F *v),
       (int)__float2uint_rn(-9 * v), __double2int_rn(CUDART_NAN *v))
VALUES(bit_counts, int, int, 5, __popc(v), __clz(v), __ffs(v), (int)(__brev(v) >> 24),
       (int)__byte_perm(v, 0, 0x4401))
VALUES(integer_maths, int, int, 5, __mul24(v, v), __mulhi(v, 1 << 28), __hadd(v, 3),
       (int)__sad(v, 7, 1), min(max(v, -10), 10))

void mexFunction(int, mxArray *outputs[], int count, const mxArray *inputs[]) {
  char name[64] = "";
  if (count == 0)
    outputs[0] = mxCreateDoubleScalar(static_cast<double>(cases().size()));
  else if (count == 2 && mxGetString(inputs[0], name, sizeof name) == 0 && cases().count(name))
    cases()[name](inputs[1], outputs);
  else
    mexErrMsgIdAndTxt("suite:input", "there is no case '%s'", name);
}
