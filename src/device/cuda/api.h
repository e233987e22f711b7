/* CUDA's driver API, loaded from the graphics driver's own library. */
#ifndef OCU_DEVICE_CUDA_API_H
#define OCU_DEVICE_CUDA_API_H

#include <cuda.h>

#include "device/cuda/library.h"

// clang-format off
#define OCU_CUDA_FUNCTIONS(X)                                                                      \
  X(cuInit) X(cuDriverGetVersion) X(cuGetErrorName) X(cuGetErrorString)                            \
  X(cuDeviceGetCount) X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetUuid) X(cuDeviceTotalMem)     \
  X(cuDeviceGetAttribute) X(cuDevicePrimaryCtxRetain) X(cuDevicePrimaryCtxRelease)                 \
  X(cuDevicePrimaryCtxReset) X(cuCtxSetCurrent) X(cuCtxGetCurrent) X(cuCtxSynchronize)             \
  X(cuMemGetInfo) X(cuMemAlloc) X(cuMemFree) X(cuMemHostAlloc) X(cuMemFreeHost)                    \
  X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync) X(cuMemsetD8Async)                \
  X(cuMemHostRegister) X(cuMemHostUnregister) X(cuOccupancyMaxActiveBlocksPerMultiprocessor)       \
  X(cuStreamCreate) X(cuStreamSynchronize)                                                         \
  X(cuEventCreate) X(cuEventDestroy) X(cuEventRecord) X(cuEventSynchronize) X(cuEventElapsedTime)  \
  X(cuModuleLoadDataEx) X(cuModuleUnload) X(cuModuleGetFunction) X(cuModuleGetGlobal)              \
  X(cuGraphCreate) X(cuGraphAddKernelNode) X(cuGraphInstantiateWithFlags) X(cuGraphDestroy)        \
  X(cuGraphLaunch) X(cuGraphExecDestroy) X(cuGraphExecKernelNodeSetParams) X(cuLaunchKernelEx)     \
  X(cuFuncGetAttribute) X(cuFuncSetAttribute) X(cuOccupancyMaxPotentialBlockSize) X(cuLaunchKernel)
// clang-format on

/* CUDA 12.8's header names a version of this that older drivers of the same series lack. */
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);

typedef struct {
  OCU_CUDA_FUNCTIONS(OCU_FUNCTION_MEMBER)
#if CUDA_VERSION >= 12030
  OCU_FUNCTION_MEMBER(cuGraphAddDependencies_v2) /* NULL with an older driver */
#endif
} ocu_cuda_functions;
extern ocu_cuda_functions ocu_cuda;

/* Loads and initialises the driver. Fails with OCU_NO_DEVICE and the reason. */
ocu_status ocu_cuda_start(void);
/* The status, and message, for a driver's result. DOING is as in "copying memory". */
ocu_status ocu_cuda_status(CUresult result, const char *doing);

#endif
