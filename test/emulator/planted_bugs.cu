// planted_bugs (NAME, X) makes one mistake, on the line that ends with NAME.
#include <string>

#include "gpu/mxGPUArray.h"
#include "mex.h"

__device__ int table[40];

__global__ void store(int *y, int shift) {
  (y + shift)[blockIdx.x * blockDim.x + threadIdx.x] = 1; // store
}

__global__ void load(const int *x, int *y) {
  y[threadIdx.x] = x[threadIdx.x + 1]; // load
}

__global__ void count(int *y) {
  atomicAdd(y + 100, 1); // atomic
}

__global__ void overrun_shared(int *y) {
  __shared__ int first[32], second[32];
  first[threadIdx.x] = 1; // shared
  second[threadIdx.x] = 0;
  y[threadIdx.x] = first[threadIdx.x] + second[threadIdx.x];
}

__global__ void overrun_dynamic() {
  extern __shared__ int tile[];
  tile[threadIdx.x] = 1; // dynamic
}

__global__ void misalign(int *y) {
  *reinterpret_cast<double *>(y + 1) = 1; // misaligned
}

__global__ void skip_barrier(int *y) {
  if (threadIdx.x < 40)
    __syncthreads(); // barrier
  y[threadIdx.x] = 1;
}

__global__ void split_barrier(int *y) {
  if (threadIdx.x < 8) {
    __syncthreads(); // barriers
    y[0] = 1;
  } else {
    __syncthreads();
    y[1] = 2;
  }
}

__global__ void race(int *y) {
  __shared__ int tile[64];
  tile[threadIdx.x] = 1; // race
  y[threadIdx.x] = tile[63 - threadIdx.x];
}

__global__ void overwrite(int *y) {
  __shared__ int winner;
  winner = threadIdx.x; // overwrite
  __syncthreads();
  *y = winner;
}

__global__ void insist(int *y) {
  printf("thread %d of %s\n", threadIdx.x, __func__);
  assert(threadIdx.x < 2); // assert
  *y = 1;
}

__global__ void divide(int *y, int by) {
  *y = 5 / by;
}

__global__ void use_new(int *y, int place) {
  int *const own = new int[3]();
  own[place] = 1; // new
  *y = own[0];
  delete[] own;
}

static void misuse_on_host(const std::string &bug, int *y) {
  int host[100] = {};
  if (bug == "host_read")
    host[0] = y[3]; // host_read
  else
    memcpy(host, y, bug.size()); // host_copy
  mexPrintf("%.0d", host[0] * 0);
}

static void overrun_gpu_array(const mxArray *input) {
  mxGPUArray *const array = mxGPUCopyFromMxArray(input);
  store<<<1, 4>>>(static_cast<int *>(mxGPUGetData(array)), 0);
  mxGPUDestroyGPUArray(array);
}

void mexFunction(int, mxArray *[], int, const mxArray *inputs[]) {
  char name[32] = "";
  mxGetString(inputs[0], name, sizeof name);
  const std::string bug = name;
  static int static_host[100];
  int host[100] = {};
  int *y = nullptr;
  int *in_table = nullptr;
  cudaMalloc(&y, sizeof host);
  cudaGetSymbolAddress(reinterpret_cast<void **>(&in_table), table);
  if (bug == "none")
    store<<<2, 50>>>(y, 0);
  if (bug == "none" || bug == "new")
    use_new<<<1, 1>>>(y, bug == "new" ? 3 : 2);
  if (bug == "past_end")
    store<<<2, 64>>>(y, 0);
  if (bug == "before_start")
    store<<<1, 1>>>(y, -1);
  if (bug == "null")
    store<<<1, 1>>>(nullptr, 0);
  if (bug == "host_pointer")
    store<<<1, 1>>>(host, 0);
  if (bug == "static_host_pointer")
    store<<<1, 1>>>(static_host, 0);
  if (bug == "variable")
    store<<<1, 41>>>(in_table, 0);
  if (bug == "gpu_array")
    overrun_gpu_array(inputs[1]);
  if (bug == "load")
    load<<<1, 100>>>(y, y);
  if (bug == "atomic")
    count<<<1, 1>>>(y);
  if (bug == "shared")
    overrun_shared<<<1, 33>>>(y);
  if (bug == "dynamic")
    overrun_dynamic<<<1, 32, 32>>>();
  if (bug == "misaligned")
    misalign<<<1, 1>>>(y);
  if (bug == "barrier")
    skip_barrier<<<1, 64>>>(y);
  if (bug == "barriers")
    split_barrier<<<1, 64>>>(y);
  if (bug == "race")
    race<<<1, 64>>>(y);
  if (bug == "overwrite")
    overwrite<<<1, 64>>>(y);
  if (bug == "print")
    insist<<<1, 2>>>(y);
  if (bug == "assert")
    insist<<<1, 3>>>(y);
  if (bug == "divide")
    divide<<<1, 1>>>(y, 0);
  if (bug == "host_read" || bug == "host_copy")
    misuse_on_host(bug, y);
  cudaFree(y);
  if (bug == "freed")
    store<<<1, 1>>>(y, 0);
}
