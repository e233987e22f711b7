/* Compiled kernels on disk, shared by one user's processes. Whatever is wrong with the cache
   costs a compilation, never a result, so nothing here fails. */
#ifndef OCU_DEVICE_DISK_CACHE_H
#define OCU_DEVICE_DISK_CACHE_H

#include "device/driver.h"
#include "device/text.h"

/* Makes the folder PART of the cache, and gives its path with a final slash. False if it is
   missing or not private to the user. */
bool ocu_cache_folder(const char *part, ocu_text *path);
/* Removes the least recently used files of PART, until it is well within the limit on its size. */
void ocu_cache_trim(const char *part);

bool ocu_disk_cache_load(const ocu_text *key, ocu_image *image);
void ocu_disk_cache_store(const ocu_text *key, const ocu_image *image);

#endif
