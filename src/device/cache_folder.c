#include "device/cache_folder.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/size.h"

enum { DEFAULT_LIMIT = 512 << 20 };

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

bool ocu_cache_is_private(const struct stat *info) {
  return info->st_uid == geteuid() && !(info->st_mode & (S_IWGRP | S_IWOTH));
}

bool ocu_cache_folder(const char *part, ocu_text *path) {
  const char *chosen = getenv("OCTAVE_CUDA_CACHE");
  const char *base = getenv("XDG_CACHE_HOME");
  const char *home = getenv("HOME");
  if (chosen && *chosen)
    ocu_text_print(path, "%s/%s/", chosen, part);
  else if (base && *base == '/')
    ocu_text_print(path, "%s/octave-cuda/%s/", base, part);
  else if (home && *home)
    ocu_text_print(path, "%s/.cache/octave-cuda/%s/", home, part);
  if (!path->data || path->failed)
    return false;
  struct stat info;
  if (stat(path->data, &info) != 0)
    make_folders(path->data);
  return stat(path->data, &info) == 0 && ocu_cache_is_private(&info);
}

typedef struct {
  double used;
  size_t size;
  char name[64];
} entry;

static int compare_last_use(const void *a, const void *b) {
  const double difference = ((const entry *)a)->used - ((const entry *)b)->used;
  return (difference > 0) - (difference < 0);
}

/* Every file that the package caches is named by a hash. */
static bool is_ours(const char *name) {
  const size_t digits = strspn(name, "0123456789abcdef");
  return digits >= 16 && name[digits] == '.';
}

/* Removes the least recently used files until at most TARGET bytes remain. */
static void evict(const char *path, size_t target) {
  DIR *folder = opendir(path);
  if (!folder)
    return;
  ocu_text list = {0};
  size_t total = 0;
  for (const struct dirent *item = readdir(folder); item; item = readdir(folder)) {
    entry e = {0};
    struct stat info;
    const size_t length = strlen(item->d_name);
    if (!is_ours(item->d_name) || length >= sizeof e.name ||
        fstatat(dirfd(folder), item->d_name, &info, AT_SYMLINK_NOFOLLOW) != 0)
      continue;
    e.used = (double)info.st_mtim.tv_sec + 1e-9 * (double)info.st_mtim.tv_nsec;
    e.size = (size_t)info.st_size;
    memcpy(e.name, item->d_name, length);
    ocu_text_append(&list, &e, sizeof e);
    total += e.size;
  }
  entry *entries = (entry *)list.data;
  const size_t count = list.size / sizeof *entries;
  if (entries && total > target)
    qsort(entries, count, sizeof *entries, compare_last_use);
  for (size_t i = 0; entries && i < count && total > target; i++) {
    unlinkat(dirfd(folder), entries[i].name, 0);
    total -= entries[i].size;
  }
  ocu_text_free(&list);
  closedir(folder);
}

size_t ocu_cache_limit(void) {
  size_t limit = DEFAULT_LIMIT;
  return ocu_size_from_environment("OCTAVE_CUDA_CACHE_LIMIT", &limit) == OCU_OK ? limit : 0;
}

void ocu_cache_trim_folder(const char *path) {
  const size_t limit = ocu_cache_limit();
  evict(path, limit - limit / 8);
}

void ocu_cache_trim(const char *part) {
  ocu_text folder = {0};
  if (ocu_cache_folder(part, &folder))
    ocu_cache_trim_folder(folder.data);
  ocu_text_free(&folder);
}
