/* Compiled kernels on disk, in the user's cache or in the package's folder of prebuilt ones. A file
   that is missing, damaged or cannot be written costs only time. */
#ifndef OCU_DEVICE_DISK_CACHE_H
#define OCU_DEVICE_DISK_CACHE_H

#include "core/text.h"
#include "device/driver.h"

/* All that the code depends on, as fields that end with NULs. */
ocu_status ocu_source_key(const ocu_driver *driver, const ocu_source *source, ocu_text *key);
/* The source of a generated kernel, which points into its KEY. */
ocu_source ocu_source_of_key(const char *key);

/* Each gives a path with a final slash; false if there is no such folder to use. */
bool ocu_kernel_cache_folder(ocu_text *path);
bool ocu_prebuilt_folder(ocu_text *path);

/* A file that IS_PRIVATE must be the user's, and nobody else's to write. */
bool ocu_kernel_file_load(const char *folder, const ocu_text *key, bool is_private,
                          ocu_image *image);
/* Gives the bytes that it wrote: none if they would be more than LIMIT. */
size_t ocu_kernel_file_store(const char *folder, const ocu_text *key, const ocu_image *image,
                             size_t limit);
/* The same for the cache's FOLDER, which it keeps within its limit. Any thread may call it. */
void ocu_disk_cache_store(const char *folder, const ocu_text *key, const ocu_image *image);

#endif
