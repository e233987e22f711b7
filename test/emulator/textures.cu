// Y = textures (COMMAND, DATA, POINTS, ...): fetches from the single array DATA at each column of
// the 3-row single POINTS.
#include <string>

#include "gpu/mxGPUArray.h"
#include "helper_cuda.h"

texture<float, 2> picture;
static texture<float> line;
texture<unsigned char, cudaTextureType2D, cudaReadModeNormalizedFloat> bytes;

template <class T, cudaTextureReadMode Mode> __device__ float at(texture<T, 2, Mode> t, float3 p) {
  return tex2D(t, p.x, p.y);
}

enum source { PICTURE, LINE, BYTES, RANK_1, RANK_2, RANK_3, LAYERS, PAIRS };

__global__ void fetch(source from, cudaTextureObject_t object, const float3 *points, float *y) {
  const float3 p = points[blockIdx.x];
  y[blockIdx.x] = from == PICTURE  ? at(picture, p)
                  : from == LINE   ? tex1Dfetch(line, int(p.x))
                  : from == BYTES  ? at(bytes, p)
                  : from == RANK_1 ? tex1D<float>(object, p.x)
                  : from == RANK_2 ? tex2D<float>(object, p.x, p.y)
                  : from == RANK_3 ? tex3D<float>(object, p.x, p.y, p.z)
                  : from == LAYERS ? tex2DLayered<float>(object, p.x, p.y, int(p.z))
                                   : tex1Dfetch<float2>(object, int(p.x)).y;
}

static mxArray *fetched(source from, cudaTextureObject_t object, const mxArray *host_points) {
  const mxGPUArray *points = mxGPUCreateFromMxArray(host_points);
  const mwSize count = mxGetN(host_points);
  mxGPUArray *y = mxGPUCreateGPUArray(1, &count, mxSINGLE_CLASS, mxREAL, MX_GPU_DO_NOT_INITIALIZE);
  fetch<<<count, 1>>>(from, object, (const float3 *)mxGPUGetDataReadOnly(points),
                      (float *)mxGPUGetData(y));
  mxArray *result = mxGPUCreateMxArrayOnCPU(y);
  mxGPUDestroyGPUArray(points);
  mxGPUDestroyGPUArray(y);
  return result;
}

static cudaArray_t array_of(const mxArray *data, int rank, unsigned flags) {
  const size_t width = mxGetM(data), height = mxGetDimensions(data)[1];
  const size_t depth = mxGetN(data) / height;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaMemcpy3DParms copy = {};
  checkCudaErrors(cudaMalloc3DArray(
      &copy.dstArray, &format, make_cudaExtent(width, rank > 1 ? height : 0, rank > 2 ? depth : 0),
      flags));
  copy.srcPtr = make_cudaPitchedPtr(mxGetData(data), width * sizeof(float), width, height);
  copy.extent = make_cudaExtent(width, height, depth);
  copy.kind = cudaMemcpyHostToDevice;
  checkCudaErrors(cudaMemcpy3D(&copy));
  return copy.dstArray;
}

// SETTINGS are the rank, or 4 for layers, then the filter, the address mode, and "normalized".
static mxArray *by_object(const mxArray *data, const mxArray *points, const double *settings) {
  const int rank = int(settings[0]);
  cudaResourceDesc where = {};
  where.res.array.array = array_of(data, rank, rank == 4 ? cudaArrayLayered : 0);
  cudaTextureDesc how = {};
  how.filterMode = cudaTextureFilterMode(int(settings[1]));
  for (cudaTextureAddressMode &mode : how.addressMode)
    mode = cudaTextureAddressMode(int(settings[2]));
  how.normalizedCoords = int(settings[3]);
  cudaTextureObject_t object = 0;
  checkCudaErrors(cudaCreateTextureObject(&object, &where, &how, nullptr));
  mxArray *result = fetched(source(RANK_1 + rank - 1), object, points);
  checkCudaErrors(cudaDestroyTextureObject(object));
  checkCudaErrors(cudaFreeArray(where.res.array.array));
  return result;
}

// The second result is filtered, by a change after the binding.
static void by_reference(const mxArray *data, const mxArray *points, mxArray **out) {
  cudaArray *array = nullptr;
  picture.filterMode = cudaFilterModePoint;
  checkCudaErrors(cudaMallocArray(&array, &picture.channelDesc, mxGetM(data), mxGetN(data)));
  checkCudaErrors(cudaMemcpyToArray(array, 0, 0, mxGetData(data),
                                    mxGetNumberOfElements(data) * sizeof(float),
                                    cudaMemcpyHostToDevice));
  checkCudaErrors(cudaBindTextureToArray(picture, array));
  out[0] = fetched(PICTURE, 0, points);
  picture.filterMode = cudaFilterModeLinear;
  picture.addressMode[0] = picture.addressMode[1] = cudaAddressModeBorder;
  out[1] = fetched(PICTURE, 0, points);
  checkCudaErrors(cudaFreeArray(array));
  picture.addressMode[0] = picture.addressMode[1] = cudaAddressModeClamp;
}

static mxArray *by_memory(const std::string &command, const mxArray *data, const mxArray *points) {
  const size_t row = mxGetM(data) * mxGetElementSize(data);
  char *memory = nullptr;
  size_t pitch = 0, offset = 0;
  checkCudaErrors(cudaMallocPitch(&memory, &pitch, row, mxGetN(data)));
  checkCudaErrors(
      cudaMemcpy2D(memory, pitch, mxGetData(data), row, row, mxGetN(data), cudaMemcpyHostToDevice));
  cudaTextureObject_t object = 0;
  if (command == "line") {
    checkCudaErrors(cudaBindTexture(nullptr, line, memory, row));
  } else if (command == "unsized") {
    checkCudaErrors(cudaBindTexture(&offset, line, memory + 4));
  } else if (command == "bytes") {
    checkCudaErrors(cudaBindTexture2D(nullptr, bytes, memory, mxGetM(data), mxGetN(data), pitch));
  } else {
    cudaResourceDesc where = {};
    where.resType = cudaResourceTypeLinear;
    where.res.linear = {memory, cudaCreateChannelDesc<float2>(), row};
    const cudaTextureDesc how = {};
    checkCudaErrors(cudaCreateTextureObject(&object, &where, &how, nullptr));
  }
  mxArray *result = fetched(object ? PAIRS : command == "bytes" ? BYTES : LINE, object, points);
  *(float *)mxGetData(result) += float(offset);
  checkCudaErrors(object ? cudaDestroyTextureObject(object) : cudaUnbindTexture(line));
  checkCudaErrors(cudaFree(memory));
  return result;
}

// The codes for filtering whole numbers, scaling floats, three channels and a copy past the end.
static mxArray *refusals() {
  mxArray *result = mxCreateDoubleMatrix(1, 4, mxREAL);
  double *const codes = mxGetPr(result);
  for (int k = 0; k < 2; k++) {
    const auto format = k ? cudaCreateChannelDesc<float>() : cudaCreateChannelDesc<int>();
    cudaResourceDesc where = {};
    cudaMallocArray(&where.res.array.array, &format, 2, 2);
    cudaTextureDesc how = {};
    how.filterMode = cudaFilterModeLinear;
    how.readMode = cudaTextureReadMode(k);
    cudaTextureObject_t object = 0;
    codes[k] = cudaCreateTextureObject(&object, &where, &how, nullptr);
    codes[3] =
        cudaMemcpy2DToArray(where.res.array.array, 0, 1, codes, 8, 8, 2, cudaMemcpyHostToDevice);
    cudaFreeArray(where.res.array.array);
  }
  const auto three = cudaCreateChannelDesc(32, 32, 32, 0, cudaChannelFormatKindFloat);
  cudaArray_t array = nullptr;
  codes[2] = cudaMallocArray(&array, &three, 2, 2);
  cudaGetLastError();
  return result;
}

// Leaves 64 MiB behind, and gives a few of the device's attributes and its free memory.
static mxArray *leak() {
  void *lost = nullptr;
  int can_register = -1, alignment = 0;
  size_t free_bytes = 0, total = 0;
  checkCudaErrors(cudaMemGetInfo(&free_bytes, &total));
  checkCudaErrors(cudaMalloc(&lost, 64 << 20));
  checkCudaErrors(cudaDeviceGetAttribute(&can_register, cudaDevAttrHostRegisterSupported, 0));
  checkCudaErrors(cudaDeviceGetAttribute(&alignment, cudaDevAttrTexturePitchAlignment, 0));
  mxArray *result = mxCreateDoubleMatrix(1, 3, mxREAL);
  mxGetPr(result)[0] = can_register;
  mxGetPr(result)[1] = alignment;
  mxGetPr(result)[2] = double(free_bytes);
  return result;
}

// Without the const, as old sources have it.
void mexFunction(int, mxArray *out[], int, mxArray *in[]) {
  const std::string command = mxArrayToString(in[0]);
  if (command == "object")
    out[0] = by_object(in[1], in[2], mxGetPr(in[3]));
  else if (command == "reference")
    by_reference(in[1], in[2], out);
  else if (command == "refusals")
    out[0] = refusals();
  else if (command == "leak")
    out[0] = leak();
  else
    out[0] = by_memory(command, in[1], in[2]);
}
