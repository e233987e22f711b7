#include "device/disk_cache.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device/size.h"
#include "device/table.h"

/* A file is this header, the whole key, the symbol with its NUL, and the image. */
typedef struct {
  uint64_t checksum; /* of everything after it */
  uint64_t key_size;
  uint64_t symbol_size;
  uint64_t image_size;
} header;

static const char kernels_part[] = "kernels";
enum { DEFAULT_LIMIT = 512 << 20 };

static void make_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

/* The cache holds code, so nothing that anyone else can write to is used. */
static bool is_private(const struct stat *info) {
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
  return stat(path->data, &info) == 0 && is_private(&info);
}

static bool find_file(const ocu_text *key, ocu_text *path) {
  if (!ocu_cache_folder(kernels_part, path))
    return false;
  ocu_text_print(path, "%016" PRIx64 ".kernel", ocu_hash(key->data, key->size));
  return !path->failed;
}

static uint64_t checksum(const ocu_text *file) {
  return ocu_hash(file->data + sizeof(uint64_t), file->size - sizeof(uint64_t));
}

static bool parse(const ocu_text *file, const ocu_text *key, ocu_image *image) {
  header h;
  if (file->size < sizeof h)
    return false;
  memcpy(&h, file->data, sizeof h);
  if (h.checksum != checksum(file) || h.key_size != key->size || h.symbol_size > file->size ||
      h.image_size > file->size ||
      sizeof h + h.key_size + h.symbol_size + h.image_size != file->size ||
      memcmp(file->data + sizeof h, key->data, key->size) != 0)
    return false;
  const char *symbol = file->data + sizeof h + h.key_size;
  *image = (ocu_image){malloc(h.image_size), h.image_size, strndup(symbol, h.symbol_size)};
  if (image->bytes && image->symbol) {
    memcpy(image->bytes, symbol + h.symbol_size, h.image_size);
    return true;
  }
  free(image->bytes);
  free(image->symbol);
  *image = (ocu_image){0};
  return false;
}

/* The folder may have been swapped since it was checked, so the open file is checked too. */
static bool read_private_file(const char *path, ocu_text *file) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return false;
  struct stat info;
  if (fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) && is_private(&info) &&
      (file->data = malloc((size_t)info.st_size + 1)) &&
      read(descriptor, file->data, (size_t)info.st_size) == info.st_size)
    file->size = (size_t)info.st_size;
  close(descriptor);
  return file->size > 0;
}

bool ocu_disk_cache_load(const ocu_text *key, ocu_image *image) {
  ocu_text path = {0};
  ocu_text file = {0};
  const bool is_found =
      find_file(key, &path) && read_private_file(path.data, &file) && parse(&file, key, image);
  if (is_found)
    utimensat(AT_FDCWD, path.data, NULL, 0); /* eviction goes by last use */
  ocu_text_free(&file);
  ocu_text_free(&path);
  return is_found;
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

/* A limit that cannot be read leaves no room. */
static size_t read_limit(void) {
  size_t limit = DEFAULT_LIMIT;
  return ocu_size_from_environment("OCTAVE_CUDA_CACHE_LIMIT", &limit) == OCU_OK ? limit : 0;
}

void ocu_cache_trim(const char *part) {
  const size_t limit = read_limit();
  ocu_text folder = {0};
  if (ocu_cache_folder(part, &folder))
    evict(folder.data, limit - limit / 8);
  ocu_text_free(&folder);
}

/* Listing the folder is slow, so a process does it each time that it has added a small share of the
   limit. The eighth that a trim frees holds the shares of sixteen processes. */
static void account_for(size_t bytes, size_t limit) {
  static size_t room;
  if (bytes > room || room > limit / 128) {
    ocu_cache_trim(kernels_part);
    room = limit / 128;
  } else {
    room -= bytes;
  }
}

/* By way of a rename, so that another process sees a whole file or none. */
static void write_atomically(const char *path, const ocu_text *file) {
  ocu_text temporary = {0};
  ocu_text_print(&temporary, "%s.XXXXXX", path);
  const int descriptor = temporary.failed ? -1 : mkostemp(temporary.data, O_CLOEXEC);
  if (descriptor >= 0) {
    const bool is_whole = write(descriptor, file->data, file->size) == (ssize_t)file->size;
    if (close(descriptor) != 0 || !is_whole || rename(temporary.data, path) != 0)
      unlink(temporary.data);
  }
  ocu_text_free(&temporary);
}

void ocu_disk_cache_store(const ocu_text *key, const ocu_image *image) {
  header h = {0, key->size, strlen(image->symbol) + 1, image->size};
  ocu_text path = {0};
  ocu_text file = {0};
  ocu_text_append(&file, &h, sizeof h);
  ocu_text_append(&file, key->data, key->size);
  ocu_text_append(&file, image->symbol, h.symbol_size);
  ocu_text_append(&file, image->bytes, image->size);
  const size_t limit = read_limit();
  if (!file.failed && file.size <= limit && find_file(key, &path)) {
    h.checksum = checksum(&file);
    memcpy(file.data, &h, sizeof h);
    write_atomically(path.data, &file);
    account_for(file.size, limit);
  }
  ocu_text_free(&file);
  ocu_text_free(&path);
}
