/* Compiled kernels on disk, shared by one user's processes. Whatever is wrong with the cache
   costs a compilation, never a result, so nothing here fails. */
#ifndef OCU_DEVICE_DISK_CACHE_H
#define OCU_DEVICE_DISK_CACHE_H

#include "device/driver.h"
#include "core/text.h"

bool ocu_disk_cache_load(const ocu_text *key, ocu_image *image);
void ocu_disk_cache_store(const ocu_text *key, const ocu_image *image);

#endif
