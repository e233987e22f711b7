#include "device/disk_cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "device/cache_folder.h"
#include "core/table.h"

/* A file is this header, the whole key, the symbol with its NUL, and the image. */
typedef struct {
  uint64_t checksum; /* of everything after it */
  uint64_t key_size;
  uint64_t symbol_size;
  uint64_t image_size;
} header;

static const char kernels_part[] = "kernels";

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
  if (fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) && ocu_cache_is_private(&info) &&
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
  const size_t limit = ocu_cache_limit();
  if (!file.failed && file.size <= limit && find_file(key, &path)) {
    h.checksum = checksum(&file);
    memcpy(file.data, &h, sizeof h);
    write_atomically(path.data, &file);
    account_for(file.size, limit);
  }
  ocu_text_free(&file);
  ocu_text_free(&path);
}
