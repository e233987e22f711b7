/* The name of NVTX's header before CUDA 12.9 removed it. */
#include <nvtx3/nvToolsExt.h>
