#include "device/cuda/api.h"

#include <stdbool.h>

ocu_cuda_functions ocu_cuda;

static const char driver_library[] = "libcuda.so.1";

/* The version comes first, since an old driver also lacks functions. */
static ocu_status check_driver_version(void) {
#define SYMBOL(function) OCU_SYMBOL(ocu_cuda, function)
  static const ocu_symbol version_symbol[] = {SYMBOL(cuDriverGetVersion)};
  int version = 0;
  if (ocu_system_library_open(driver_library, version_symbol, 1) != OCU_OK ||
      ocu_cuda.cuDriverGetVersion(&version) != CUDA_SUCCESS)
    return ocu_fail(OCU_NO_DEVICE, "no NVIDIA driver is installed (%s was not found)",
                    driver_library);
  if (version / 1000 < CUDA_VERSION / 1000)
    return ocu_fail(OCU_NO_DEVICE,
                    "the NVIDIA driver runs CUDA up to %d.%d, and the package was built with %d.%d",
                    version / 1000, version % 1000 / 10, CUDA_VERSION / 1000,
                    CUDA_VERSION % 1000 / 10);
  return OCU_OK;
}

ocu_status ocu_cuda_start(void) {
  static const ocu_symbol symbols[] = {OCU_CUDA_FUNCTIONS(SYMBOL)};
  static bool is_started;
  if (is_started)
    return OCU_OK;
  OCU_TRY(check_driver_version());
  if (ocu_system_library_open(driver_library, symbols, sizeof symbols / sizeof *symbols) !=
          OCU_OK ||
      ocu_cuda_status(ocu_cuda.cuInit(0), "starting the NVIDIA driver") != OCU_OK)
    return OCU_NO_DEVICE;
#if CUDA_VERSION >= 12030
  static const ocu_symbol newer_symbol[] = {SYMBOL(cuGraphAddDependencies_v2)};
  ocu_system_library_open(driver_library, newer_symbol, 1);
#endif
  is_started = true;
  return OCU_OK;
}

static ocu_status classify(CUresult result) {
  switch (result) {
  case CUDA_ERROR_OUT_OF_MEMORY: return OCU_OUT_OF_MEMORY;
  case CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES: return OCU_LAUNCH_REFUSED;
  case CUDA_ERROR_INVALID_PTX:
  case CUDA_ERROR_INVALID_IMAGE:
  case CUDA_ERROR_UNSUPPORTED_PTX_VERSION: return OCU_COMPILE_FAILED;
  case CUDA_ERROR_NOT_FOUND: return OCU_INVALID_INPUT;
  /* After these, cuda.h says that the process must be restarted. */
  case CUDA_ERROR_ILLEGAL_ADDRESS:
  case CUDA_ERROR_LAUNCH_TIMEOUT:
  case CUDA_ERROR_ASSERT:
  case CUDA_ERROR_HARDWARE_STACK_ERROR:
  case CUDA_ERROR_ILLEGAL_INSTRUCTION:
  case CUDA_ERROR_MISALIGNED_ADDRESS:
  case CUDA_ERROR_INVALID_ADDRESS_SPACE:
  case CUDA_ERROR_INVALID_PC:
  case CUDA_ERROR_LAUNCH_FAILED:
  case CUDA_ERROR_ECC_UNCORRECTABLE:
  case CUDA_ERROR_CONTEXT_IS_DESTROYED: return OCU_CONTEXT_LOST;
  default: return OCU_DRIVER_FAILED;
  }
}

ocu_status ocu_cuda_status(CUresult result, const char *doing) {
  if (result == CUDA_SUCCESS)
    return OCU_OK;
  const char *name = NULL;
  const char *meaning = NULL;
  ocu_cuda.cuGetErrorName(result, &name);
  ocu_cuda.cuGetErrorString(result, &meaning);
  return ocu_fail(classify(result), "%s failed: %s (%s)", doing, meaning ? meaning : "no reason",
                  name ? name : "unknown error");
}
