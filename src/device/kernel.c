#include "device/kernel.h"

#include <stdlib.h>
#include <string.h>

#include "core/table.h"
#include "core/text.h"
#include "device/activity.h"
#include "device/device.h"
#include "device/disk_cache.h"
#include "device/pool.h"

static void forget_kernels(void) {
  ocu_table_clear(&ocu_device.kernels.loaded, free);
  ocu_table_clear(&ocu_device.kernels.modules, NULL);
}

OCU_OBSERVE_CONTEXT(.before_clear = forget_kernels)

/* With its NUL, so that fields cannot run together. */
static void add_field(ocu_text *key, const char *field) {
  ocu_text_append(key, field ? field : "", (field ? strlen(field) : 0) + 1);
}

/* Code takes device memory too: when it is loaded, first found, or first launched. */
static bool frees_memory_for(ocu_status status) {
  if (status == OCU_OUT_OF_MEMORY)
    ocu_pool_trim();
  return status == OCU_OUT_OF_MEMORY;
}
#define WITH_ROOM(call)                                                                            \
  ({                                                                                               \
    const ocu_status first = (call);                                                               \
    frees_memory_for(first) ? (call) : first;                                                      \
  })

static ocu_status remember(const ocu_driver *driver, const ocu_text *key, ocu_module *module,
                           const char *symbol, const char *name, const ocu_kernel **result) {
  ocu_function *function = NULL;
  OCU_TRY(WITH_ROOM(driver->find_function(module, symbol, &function)));
  const size_t name_size = strlen(name) + 1;
  ocu_kernel *kernel = malloc(sizeof *kernel + name_size);
  if (!kernel)
    return ocu_fail_host_memory();
  *kernel = (ocu_kernel){memcpy(kernel + 1, name, name_size), module, function, driver, false};
  const ocu_status status =
      ocu_table_insert(&ocu_device.kernels.loaded, key->data, key->size, kernel);
  if (status != OCU_OK)
    free(kernel);
  else
    *result = kernel;
  return status;
}

static ocu_status load_image(const ocu_driver *driver, const ocu_text *key, const void *bytes,
                             size_t size, const char *symbol, const char *name,
                             const ocu_kernel **result) {
  ocu_module *module = NULL;
  OCU_TRY(WITH_ROOM(driver->load_module(bytes, size, &module)));
  const ocu_status status = remember(driver, key, module, symbol, name, result);
  if (status != OCU_OK)
    driver->unload_module(module);
  return status;
}

static ocu_status load_builtin_module(const ocu_driver *driver, const char *family,
                                      ocu_module **module) {
  *module = ocu_table_find(&ocu_device.kernels.modules, family, strlen(family));
  if (*module)
    return OCU_OK;
  ocu_text path = {0};
  ocu_text file = {0};
  ocu_text_print(&path, "%s/%s%s", ocu_library_folder(), family, driver->builtin_suffix);
  ocu_status status = path.failed ? ocu_fail_host_memory() : OCU_OK;
  if (status == OCU_OK && !ocu_text_read_file(&file, path.data))
    status = file.failed ? ocu_fail_host_memory()
                         : ocu_fail(OCU_DRIVER_FAILED, "cannot read %s; install the package again",
                                    path.data);
  if (status == OCU_OK)
    status = WITH_ROOM(driver->load_module(file.data, file.size, module));
  if (status == OCU_OK)
    status = ocu_table_insert(&ocu_device.kernels.modules, family, strlen(family), *module);
  ocu_text_free(&file);
  ocu_text_free(&path);
  return status;
}

static ocu_status look_up(const ocu_text *key, const ocu_kernel **kernel) {
  *kernel = key->failed ? NULL : ocu_table_find(&ocu_device.kernels.loaded, key->data, key->size);
  return key->failed ? ocu_fail_host_memory() : OCU_OK;
}

ocu_status ocu_kernel_builtin(const char *family, const char *name, const ocu_kernel **kernel) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  ocu_text key = {0};
  add_field(&key, "builtin");
  add_field(&key, family);
  add_field(&key, name);
  ocu_status status = look_up(&key, kernel);
  if (status == OCU_OK && !*kernel) {
    ocu_module *module = NULL;
    status = load_builtin_module(driver, family, &module);
    if (status == OCU_OK)
      status = remember(driver, &key, module, name, name, kernel);
  }
  ocu_text_free(&key);
  return ocu_device_check(status);
}

static void free_image(ocu_image *image) {
  free(image->bytes);
  free(image->symbol);
}

/* A file that the driver refuses counts as missing. */
static ocu_status load_file(const ocu_driver *driver, const ocu_source *source, const ocu_text *key,
                            bool is_prebuilt, const ocu_kernel **kernel) {
  __attribute__((cleanup(ocu_text_free))) ocu_text folder = {0};
  __attribute__((cleanup(free_image))) ocu_image image = {0};
  if (!(is_prebuilt ? ocu_prebuilt_folder : ocu_kernel_cache_folder)(&folder) ||
      !ocu_kernel_file_load(folder.data, key, !is_prebuilt, &image))
    return OCU_OK;
  ocu_activity activity = {.kind = OCU_ACTIVITY_CACHE_LOAD, .name = source->entry};
  if (!is_prebuilt)
    ocu_activity_begin(&activity);
  const ocu_status status =
      load_image(driver, key, image.bytes, image.size, image.symbol, source->entry, kernel);
  if (!is_prebuilt)
    ocu_activity_end(&activity);
  if (status == OCU_OK && *kernel)
    ((ocu_kernel *)*kernel)->is_prebuilt = is_prebuilt;
  return status == OCU_CONTEXT_LOST ? status : OCU_OK;
}

static ocu_status find(const ocu_source *source, ocu_text *key, const ocu_kernel **kernel) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  OCU_TRY(ocu_source_key(driver, source, key));
  OCU_TRY(look_up(key, kernel));
  if (!*kernel && source->is_generated)
    OCU_TRY(load_file(driver, source, key, true, kernel));
  return *kernel ? OCU_OK : load_file(driver, source, key, false, kernel);
}

ocu_status ocu_kernel_find(const ocu_source *source, const ocu_kernel **kernel) {
  __attribute__((cleanup(ocu_text_free))) ocu_text key = {0};
  return ocu_device_check(find(source, &key, kernel));
}

static ocu_status compile(const ocu_source *source, const ocu_text *key,
                          const ocu_kernel **kernel) {
  const ocu_driver *const driver = ocu_device.driver;
  __attribute__((cleanup(ocu_text_free))) ocu_text folder = {0};
  __attribute__((cleanup(free_image))) ocu_image image = {0};
  ocu_activity activity = {.kind = OCU_ACTIVITY_COMPILE, .name = source->entry};
  ocu_activity_begin(&activity);
  ocu_status status = driver->compile(source, &image);
  if (status == OCU_OK && ocu_kernel_cache_folder(&folder))
    ocu_disk_cache_store(folder.data, key, &image);
  if (status == OCU_OK)
    status = load_image(driver, key, image.bytes, image.size, image.symbol, source->entry, kernel);
  ocu_activity_end(&activity);
  /* A compilation that Ctrl-C has stopped is not the source's fault. */
  if (status == OCU_COMPILE_FAILED)
    OCU_TRY(ocu_check_interrupt());
  return status;
}

ocu_status ocu_kernel_compile(const ocu_source *source, const ocu_kernel **kernel) {
  __attribute__((cleanup(ocu_text_free))) ocu_text key = {0};
  OCU_TRY(ocu_device_check(find(source, &key, kernel)));
  return *kernel ? OCU_OK : ocu_device_check(compile(source, &key, kernel));
}

ocu_status ocu_kernel_load(const void *bytes, size_t size, const char *symbol,
                           const ocu_kernel **kernel) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  ocu_text key = {0};
  add_field(&key, "image");
  add_field(&key, symbol);
  ocu_text_append(&key, bytes, size);
  ocu_status status = look_up(&key, kernel);
  if (status == OCU_OK && !*kernel)
    status = load_image(driver, &key, bytes, size, symbol, symbol, kernel);
  ocu_text_free(&key);
  return ocu_device_check(status);
}

ocu_status ocu_kernel_launch(const ocu_kernel *kernel, const ocu_launch *launch, void **arguments) {
  ocu_activity activity = {.kind = OCU_ACTIVITY_KERNEL,
                           .name = kernel->name,
                           .bytes = launch->bytes_moved,
                           .launch = launch};
  ocu_activity_begin(&activity);
  ocu_status status = kernel->driver->launch(kernel->function, launch, arguments);
  if (!launch->stream && frees_memory_for(status))
    status = kernel->driver->launch(kernel->function, launch, arguments);
  ocu_activity_end(&activity);
  /* A transfer's workers launch on their own streams; their caller checks for them. */
  return launch->stream ? status : ocu_device_check(status);
}
