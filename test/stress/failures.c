#include "failures.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <search.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "device/device.h"
#include "device/pool.h"
#include "graph/node.h"

static _Atomic long calls_left = -1; /* the call that brings this to 0 fails */
static _Atomic bool is_failure_lasting;
static const char *_Atomic first_failed = "";
/* A driver's call counts once, whatever it does inside. */
static _Thread_local bool is_in_driver;

void failures_plant(long call, bool is_lasting) {
  first_failed = "";
  is_failure_lasting = is_lasting;
  calls_left = call;
}

const char *failures_end(void) {
  is_failure_lasting = false;
  calls_left = -1;
  return first_failed;
}

bool failures_explain(const char *message) {
  return strstr(message, "planted") || strstr(message, "out of host memory") ||
         strstr(message, "out of device memory");
}

static bool fails(const char *name) {
  if (is_in_driver)
    return false;
  const long left = --calls_left;
  if (left == 0)
    first_failed = name;
  return left == 0 || (left < 0 && is_failure_lasting);
}

typedef struct {
  void *start;
  size_t bytes;
} block;

typedef struct {
  void *tree;
  size_t blocks, bytes;
} ledger;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ledger on_host, on_device;

static int compare(const void *a, const void *b) {
  const uintptr_t left = (uintptr_t)((const block *)a)->start;
  const uintptr_t right = (uintptr_t)((const block *)b)->start;
  return (left > right) - (left < right);
}

static void strike(ledger *book, void *start) {
  pthread_mutex_lock(&lock);
  block *const *const found = tfind(&(block){start, 0}, &book->tree, compare);
  if (found) {
    block *const entry = *found;
    tdelete(entry, &book->tree, compare);
    book->blocks--;
    book->bytes -= entry->bytes;
    free(entry);
  }
  pthread_mutex_unlock(&lock);
}

static void *enter(ledger *book, void *start, size_t bytes) {
  if (!start || is_in_driver)
    return start;
  strike(book, start);
  block *const entry = malloc(sizeof *entry);
  if (!entry)
    abort();
  *entry = (block){start, bytes};
  pthread_mutex_lock(&lock);
  tsearch(entry, &book->tree, compare);
  book->blocks++;
  book->bytes += bytes;
  pthread_mutex_unlock(&lock);
  return start;
}

size_t failures_host_blocks(void) {
  return on_host.blocks;
}

size_t failures_device_bytes(void) {
  return on_device.bytes;
}

static const ocu_driver *real;

#define UNLESS_FAILING(status, name, arguments)                                                    \
  ocu_status result = status;                                                                      \
  if (fails(#name)) {                                                                              \
    ocu_fail(status, "a planted failure");                                                         \
  } else {                                                                                         \
    is_in_driver = true;                                                                           \
    result = real->name arguments;                                                                 \
    is_in_driver = false;                                                                          \
  }

// clang-format off
#define DRIVER_CALLS(X)                                                                            \
  X(count_devices, (int *a), (a))                                                                  \
  X(describe, (int a, ocu_device_info *b), (a, b))                                                 \
  X(open, (int a), (a))                                                                            \
  X(attach_thread, (void), ())                                                                     \
  X(free_memory, (size_t *a), (a))                                                                 \
  X(allocate_pinned, (size_t a, void **b), (a, b))                                                 \
  X(copy, (void *a, const void *b, size_t c, ocu_direction d, ocu_stream *e), (a, b, c, d, e))     \
  X(fill, (void *a, unsigned char b, size_t c), (a, b, c))                                         \
  X(create_stream, (ocu_stream **a), (a))                                                          \
  X(create_event, (ocu_event **a), (a))                                                            \
  X(record_event, (ocu_event *a, ocu_stream *b), (a, b))                                           \
  X(seconds_between, (ocu_event *a, ocu_event *b, double *c), (a, b, c))                           \
  X(describe_compiler, (const char **a), (a))                                                      \
  X(compile, (const ocu_source *a, ocu_image *b), (a, b))                                          \
  X(find_function, (ocu_module *a, const char *b, ocu_function **c), (a, b, c))                    \
  X(find_variable, (ocu_module *a, const char *b, void **c, size_t *d), (a, b, c, d))              \
  X(function_limits, (ocu_function *a, ocu_function_limits *b), (a, b))                            \
  X(launch, (ocu_function *a, const ocu_launch *b, void **c), (a, b, c))
// clang-format on

#define DEFINE_CALL(name, parameters, arguments)                                                   \
  static ocu_status failing_##name parameters {                                                    \
    UNLESS_FAILING(OCU_DRIVER_FAILED, name, arguments)                                             \
    return result;                                                                                 \
  }
DRIVER_CALLS(DEFINE_CALL)

static ocu_status failing_allocate(size_t bytes, void **pointer) {
  UNLESS_FAILING(OCU_OUT_OF_MEMORY, allocate, (bytes, pointer))
  if (result == OCU_OK)
    enter(&on_device, *pointer, bytes);
  return result;
}

static bool is_crowded;

void failures_crowd(bool is_on) {
  is_crowded = is_on;
}

static ocu_status failing_load_module(const void *bytes, size_t size, ocu_module **module) {
  ocu_pool_usage usage;
  if (is_crowded && ocu_pool_measure(&usage) == OCU_OK && usage.cached_bytes > 0)
    return ocu_fail(OCU_OUT_OF_MEMORY, "a planted failure");
  UNLESS_FAILING(OCU_DRIVER_FAILED, load_module, (bytes, size, module))
  return result;
}

static void counted_release(void *pointer) {
  strike(&on_device, pointer);
  real->release(pointer);
}

static void counted_close(void) {
  tdestroy(on_device.tree, free);
  on_device = (ledger){0};
  real->close();
}

/* A card's wait reports its failure once the work has stopped. */
static ocu_status after_wait(ocu_status status, const char *name) {
  return fails(name) ? ocu_fail(OCU_DRIVER_FAILED, "a planted failure") : status;
}

static ocu_status failing_wait_for_stream(ocu_stream *stream) {
  return after_wait(real->wait_for_stream(stream), "wait_for_stream");
}

static ocu_status failing_wait_for_device(void) {
  return after_wait(real->wait_for_device(), "wait_for_device");
}

static void *failing_malloc(size_t bytes) {
  return fails("malloc") ? NULL : enter(&on_host, malloc(bytes), bytes);
}

static void *failing_calloc(size_t count, size_t bytes) {
  return fails("calloc") ? NULL : enter(&on_host, calloc(count, bytes), count * bytes);
}

static void *failing_realloc(void *old, size_t bytes) {
  if (fails("realloc"))
    return NULL;
  strike(&on_host, old);
  return enter(&on_host, realloc(old, bytes), bytes);
}

static char *failing_strndup(const char *text, size_t most) {
  return fails("strndup") ? NULL : enter(&on_host, strndup(text, most), 0);
}

static char *failing_strdup(const char *text) {
  return failing_strndup(text, strlen(text));
}

static int failing_vasprintf(char **text, const char *format, va_list arguments) {
  const int size = fails("vasprintf") ? -1 : vasprintf(text, format, arguments);
  if (size >= 0)
    enter(&on_host, *text, 0);
  return size;
}

/* What a fortified build calls in its place. */
static int failing_vasprintf_chk(char **text, int flag, const char *format, va_list arguments) {
  (void)flag;
  return failing_vasprintf(text, format, arguments);
}

static void counted_free(void *start) {
  strike(&on_host, start);
  free(start);
}

static int failing_pthread_create(pthread_t *thread, const pthread_attr_t *attributes,
                                  void *(*work)(void *), void *argument) {
  return fails("pthread_create") ? EAGAIN : pthread_create(thread, attributes, work, argument);
}

/* The disk fills halfway through. */
static ssize_t failing_write(int descriptor, const void *bytes, size_t size) {
  return write(descriptor, bytes, fails("write") ? size / 2 : size);
}

static void *replacement_for(const char *name) {
  static const struct {
    const char *name;
    void *function;
  } replacements[] = {{"malloc", failing_malloc},       {"calloc", failing_calloc},
                      {"realloc", failing_realloc},     {"strndup", failing_strndup},
                      {"free", counted_free},           {"pthread_create", failing_pthread_create},
                      {"write", failing_write},         {"strdup", failing_strdup},
                      {"vasprintf", failing_vasprintf}, {"__vasprintf_chk", failing_vasprintf_chk}};
  for (size_t i = 0; i < sizeof replacements / sizeof *replacements; i++)
    if (strcmp(name, replacements[i].name) == 0)
      return replacements[i].function;
  return NULL;
}

/* Editing the library's table of imports leaves Octave's and NVIDIA's own calls alone. */
static bool redirect(const struct link_map *library, ElfW(Sxword) table, ElfW(Sxword) table_size) {
  ElfW(Addr) values[DT_NUM] = {0};
  for (const ElfW(Dyn) *entry = library->l_ld; entry->d_tag != DT_NULL; entry++)
    if (entry->d_tag < DT_NUM)
      values[entry->d_tag] = entry->d_un.d_ptr;
  const ElfW(Rela) *imports = (const ElfW(Rela) *)values[table];
  const ElfW(Sym) *symbols = (const ElfW(Sym) *)values[DT_SYMTAB];
  const uintptr_t page = (uintptr_t)getpagesize();
  for (size_t i = 0; i < values[table_size] / sizeof *imports; i++) {
    void *const function = replacement_for((const char *)values[DT_STRTAB] +
                                           symbols[ELF64_R_SYM(imports[i].r_info)].st_name);
    const uintptr_t slot = library->l_addr + imports[i].r_offset;
    if (!function)
      continue;
    if (mprotect((void *)(slot / page * page), page, PROT_READ | PROT_WRITE) != 0)
      return false;
    *(void **)slot = function;
  }
  return true;
}

ocu_status failures_install(void) {
  static ocu_driver failing;
  if (real)
    return OCU_OK;
  OCU_TRY(ocu_device_driver(&real));
  ocu_spare_node_limit = 0;
  failing = *real;
#define USE_CALL(name, parameters, arguments) failing.name = failing_##name;
  DRIVER_CALLS(USE_CALL)
  failing.allocate = failing_allocate;
  failing.load_module = failing_load_module;
  failing.release = counted_release;
  failing.close = counted_close;
  failing.wait_for_stream = failing_wait_for_stream;
  failing.wait_for_device = failing_wait_for_device;
  ocu_device_use_driver(&failing);

  void *const handle = dlopen("liboctave_cuda.so", RTLD_NOW | RTLD_NOLOAD);
  struct link_map *library = NULL;
  if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &library) != 0 ||
      !redirect(library, DT_JMPREL, DT_PLTRELSZ) || !redirect(library, DT_RELA, DT_RELASZ))
    return ocu_fail(OCU_DRIVER_FAILED, "cannot redirect the library's imports");
  return OCU_OK;
}
