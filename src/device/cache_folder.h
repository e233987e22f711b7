/* The folders of the cache on disk: where they are, who may write to them, and how large they grow.
 */
#ifndef OCU_DEVICE_CACHE_FOLDER_H
#define OCU_DEVICE_CACHE_FOLDER_H

#include <sys/stat.h>

#include "core/text.h"

/* Makes the folder PART of the cache, and gives its path with a final slash. False if it is
   missing or not private to the user. */
bool ocu_cache_folder(const char *part, ocu_text *path);
/* The cache holds code, so nothing that anyone else can write to is used. */
bool ocu_cache_is_private(const struct stat *info);

/* The bytes that each part may hold; 0 if the setting cannot be read. */
size_t ocu_cache_limit(void);
/* Removes the least recently used files of PART, until it is an eighth below the limit. */
void ocu_cache_trim(const char *part);
void ocu_cache_trim_folder(const char *path);

#endif
