// Y = thrust_sort (X): sorts with Thrust, doubles with a kernel, and scans with Thrust.
#include <cuda/std/complex>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include "mex.h"

__global__ void twice(double *x) {
  x[threadIdx.x] *= cuda::std::complex<double>(0, 2).imag();
}

void mexFunction(int, mxArray *outputs[], int, const mxArray *inputs[]) {
  const size_t count = mxGetNumberOfElements(inputs[0]);
  thrust::device_vector<double> values(mxGetPr(inputs[0]), mxGetPr(inputs[0]) + count);
  double *const raw = thrust::raw_pointer_cast(values.data());
  thrust::sort(thrust::cuda::par.on(nullptr), raw, raw + count);
  twice<<<1, count>>>(raw);
  thrust::inclusive_scan(values.begin(), values.end(), values.begin());
  outputs[0] = mxCreateDoubleMatrix(1, count, mxREAL);
  cudaMemcpy(mxGetPr(outputs[0]), raw, count * sizeof *raw, cudaMemcpyDeviceToHost);
}
