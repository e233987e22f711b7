#include "device/disk_cache.h"

#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/host.h"
#include "core/table.h"
#include "device/cache_folder.h"

/* A file is this header, the whole key, the symbol with its NUL, and the image. */
typedef struct {
  uint64_t checksum; /* of everything after it */
  uint64_t key_size;
  uint64_t symbol_size;
  uint64_t image_size;
} header;

enum { FILE_NAME_FIELD = 3, ENTRY_FIELD, EXTRA_KEY_FIELD, TEXT_FIELD, FIELDS };

static void add_field(ocu_text *key, const char *field) {
  ocu_text_append(key, field ? field : "", (field ? strlen(field) : 0) + 1);
}

ocu_status ocu_source_key(const ocu_driver *driver, const ocu_source *source, ocu_text *key) {
  const char *compiler = NULL;
  OCU_TRY(driver->describe_compiler(&compiler));
  const char *const fields[FIELDS] = {source->is_generated ? "generated" : "user",
                                      driver->name,
                                      compiler,
                                      [FILE_NAME_FIELD] = source->file_name,
                                      [ENTRY_FIELD] = source->entry,
                                      [EXTRA_KEY_FIELD] = source->extra_key,
                                      [TEXT_FIELD] = source->text};
  for (int i = 0; i < FIELDS; i++)
    add_field(key, fields[i]);
  for (const char *const *option = source->options; option && *option; option++)
    add_field(key, *option);
  return key->failed ? ocu_fail_host_memory() : OCU_OK;
}

ocu_source ocu_source_of_key(const char *key) {
  const char *fields[FIELDS];
  for (int i = 0; i < FIELDS; i++, key += strlen(key) + 1)
    fields[i] = key;
  return (ocu_source){.text = fields[TEXT_FIELD],
                      .file_name = fields[FILE_NAME_FIELD],
                      .entry = fields[ENTRY_FIELD],
                      .is_generated = true};
}

bool ocu_kernel_cache_folder(ocu_text *path) {
  return ocu_cache_folder("kernels", path);
}

bool ocu_prebuilt_folder(ocu_text *path) {
  ocu_text_print(path, "%s/prebuilt/", ocu_library_folder());
  return !path->failed;
}

static bool find_file(const char *folder, const ocu_text *key, ocu_text *path) {
  ocu_text_print(path, "%s%016" PRIx64 ".kernel", folder, ocu_hash(key->data, key->size));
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
static bool read_file(const char *path, bool is_private, ocu_text *file) {
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0)
    return false;
  struct stat info;
  if (fstat(descriptor, &info) == 0 && S_ISREG(info.st_mode) &&
      (!is_private || ocu_cache_is_private(&info)) &&
      (file->data = malloc((size_t)info.st_size + 1)) &&
      read(descriptor, file->data, (size_t)info.st_size) == info.st_size)
    file->size = (size_t)info.st_size;
  close(descriptor);
  return file->size > 0;
}

bool ocu_kernel_file_load(const char *folder, const ocu_text *key, bool is_private,
                          ocu_image *image) {
  ocu_text path = {0};
  ocu_text file = {0};
  const bool is_found = find_file(folder, key, &path) && read_file(path.data, is_private, &file) &&
                        parse(&file, key, image);
  if (is_found && is_private)
    utimensat(AT_FDCWD, path.data, NULL, 0); /* eviction goes by last use */
  ocu_text_free(&file);
  ocu_text_free(&path);
  return is_found;
}

/* Listing the folder is slow, so a process does it each time that it has added a small share of the
   limit. The eighth that a trim frees holds the shares of sixteen processes. */
static void account_for(const char *folder, size_t bytes, size_t limit) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static size_t room;
  pthread_mutex_lock(&lock);
  if (bytes > room || room > limit / 128) {
    ocu_cache_trim_folder(folder);
    room = limit / 128;
  } else {
    room -= bytes;
  }
  pthread_mutex_unlock(&lock);
}

/* By way of a rename, so that another process sees a whole file or none. */
static bool write_atomically(const char *path, const ocu_text *file) {
  ocu_text temporary = {0};
  ocu_text_print(&temporary, "%s.XXXXXX", path);
  const int descriptor = temporary.failed ? -1 : mkostemp(temporary.data, O_CLOEXEC);
  bool is_written = descriptor >= 0;
  if (is_written) {
    const bool is_whole = write(descriptor, file->data, file->size) == (ssize_t)file->size;
    is_written = close(descriptor) == 0 && is_whole && rename(temporary.data, path) == 0;
    if (!is_written)
      unlink(temporary.data);
  }
  ocu_text_free(&temporary);
  return is_written;
}

size_t ocu_kernel_file_store(const char *folder, const ocu_text *key, const ocu_image *image,
                             size_t limit) {
  header h = {0, key->size, strlen(image->symbol) + 1, image->size};
  ocu_text path = {0};
  ocu_text file = {0};
  ocu_text_append(&file, &h, sizeof h);
  ocu_text_append(&file, key->data, key->size);
  ocu_text_append(&file, image->symbol, h.symbol_size);
  ocu_text_append(&file, image->bytes, image->size);
  size_t bytes = 0;
  if (!file.failed && file.size <= limit && find_file(folder, key, &path)) {
    h.checksum = checksum(&file);
    memcpy(file.data, &h, sizeof h);
    bytes = write_atomically(path.data, &file) ? file.size : 0;
  }
  ocu_text_free(&file);
  ocu_text_free(&path);
  return bytes;
}

void ocu_disk_cache_store(const char *folder, const ocu_text *key, const ocu_image *image) {
  const size_t limit = ocu_cache_limit();
  const size_t bytes = ocu_kernel_file_store(folder, key, image, limit);
  if (bytes > 0)
    account_for(folder, bytes, limit);
}
