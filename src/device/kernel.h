/* Kernels: built in, loaded from an image, or compiled at run time through the cache. */
#ifndef OCU_DEVICE_KERNEL_H
#define OCU_DEVICE_KERNEL_H

#include "device/driver.h"

OCU_BEGIN_C

/* The device layer owns kernels. One is good until ocu_device_generation changes; after that,
   ask for it again. */
typedef struct {
  const char *name;
  ocu_module *module;
  ocu_function *function;
  const ocu_driver *driver;
  bool is_prebuilt;
} ocu_kernel;

/* The kernel NAME of kernels/FAMILY.cu. */
ocu_status ocu_kernel_builtin(const char *family, const char *name, const ocu_kernel **kernel);
/* From memory, the prebuilt kernels or the cache on disk. *KERNEL stays NULL if none has it. */
ocu_status ocu_kernel_find(const ocu_source *source, const ocu_kernel **kernel);
/* From those, or else from the compiler. */
ocu_status ocu_kernel_compile(const ocu_source *source, const ocu_kernel **kernel);
/* From code that the driver loads as it is, such as PTX. */
ocu_status ocu_kernel_load(const void *bytes, size_t size, const char *symbol,
                           const ocu_kernel **kernel);

ocu_status ocu_kernel_launch(const ocu_kernel *kernel, const ocu_launch *launch, void **arguments);

OCU_END_C
#endif
