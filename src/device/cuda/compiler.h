/* Run-time compilation for the card, through NVRTC. */
#ifndef OCU_DEVICE_CUDA_COMPILER_H
#define OCU_DEVICE_CUDA_COMPILER_H

#include "device/driver.h"

/* Loads NVRTC, and aims it at a card of compute capability 9.0 for CAPABILITY 90. A failure
   shows at the next call below. */
void ocu_nvrtc_prepare(int capability);
void ocu_nvrtc_choose_target(int capability);
ocu_status ocu_nvrtc_describe(const char **text);
ocu_status ocu_nvrtc_compile(const ocu_source *source, ocu_image *image);

#endif
