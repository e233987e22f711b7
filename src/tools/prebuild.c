#include "tools/prebuild.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

#include "device/disk_cache.h"
#include "routines/fixed_kernels.h"
#include "run/fused.h"

enum { MOST_KERNELS = 512, MOST_THREADS = 16 };

typedef struct {
  const ocu_driver *driver;
  const char *folder;
  const char *shared;
  int count;
  struct {
    ocu_text key;
    bool is_hot;
  } kernels[MOST_KERNELS];
  atomic_int next;
  atomic_bool has_failed;
} build;

void ocu_run_threads(void *(*work)(void *), void *argument, size_t count) {
  pthread_t threads[MOST_THREADS];
  size_t started = 0;
  while (started + 1 < count && started < MOST_THREADS &&
         pthread_create(&threads[started], NULL, work, argument) == 0)
    started++;
  work(argument);
  while (started > 0)
    pthread_join(threads[--started], NULL);
}

static ocu_status add_kernel(const ocu_source *source, void *context) {
  build *const b = context;
  if (b->count == MOST_KERNELS)
    return ocu_fail(OCU_PAST_LIMIT, "there are more than %d fixed kernels", MOST_KERNELS);
  b->kernels[b->count].is_hot = source->is_hot;
  return ocu_source_key(b->driver, source, &b->kernels[b->count++].key);
}

static ocu_status make_image(const build *b, int k, ocu_image *image) {
  const ocu_text *const key = &b->kernels[k].key;
  if (ocu_kernel_file_load(b->folder, key, false, image))
    return OCU_OK;
  if (!b->shared || !ocu_kernel_file_load(b->shared, key, true, image)) {
    ocu_source source = ocu_source_of_key(key->data);
    source.is_hot = b->kernels[k].is_hot;
    OCU_TRY(b->driver->compile(&source, image));
    if (b->shared)
      ocu_kernel_file_store(b->shared, key, image, SIZE_MAX);
  }
  return ocu_kernel_file_store(b->folder, key, image, SIZE_MAX)
             ? OCU_OK
             : ocu_fail(OCU_DRIVER_FAILED, "cannot write to %s", b->folder);
}

static void *build_kernels(void *context) {
  build *const b = context;
  for (int k; !b->has_failed && (k = b->next++) < b->count;) {
    ocu_image image = {0};
    if (make_image(b, k, &image) != OCU_OK && !atomic_exchange(&b->has_failed, true))
      fprintf(stderr, "%s\n", ocu_message());
    free(image.bytes);
    free(image.symbol);
  }
  return NULL;
}

ocu_status ocu_prebuild(const ocu_driver *driver, int capability, const char *folder,
                        const char *shared, size_t threads) {
  static build b;
  b = (build){.driver = driver, .folder = folder, .shared = shared};
  OCU_TRY(ocu_with_source(&ocu_interpreter_writer, add_kernel, &b));
  OCU_TRY(ocu_each_fixed_kernel(add_kernel, &b, capability));
  ocu_run_threads(build_kernels, &b, threads);
  return b.has_failed ? ocu_fail(OCU_COMPILE_FAILED, "the fixed kernels were not all built")
                      : OCU_OK;
}
