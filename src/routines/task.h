/* A run of launches of the kernels in kernels/templates. A fixed kernel is one that fixed_kernels.c
   lists, so that it is prebuilt. One that is tuned for the sizes at hand is compiled in the
   background, while a fixed one gives the same bits. Start a task as {0}. After a failure every
   call does nothing, so the status that ocu_task_end gives is the only one to check. */
#ifndef OCU_ROUTINES_TASK_H
#define OCU_ROUTINES_TASK_H

#include "core/type.h"
#include "device/pool.h"

enum { OCU_TASK_BUFFERS = 16, OCU_TASK_TEXTS = 4, OCU_TASK_THREADS = 256 };

typedef ocu_status (*ocu_source_visitor)(const ocu_source *source, void *context);

typedef struct ocu_task {
  ocu_status status;
  const char *texts[OCU_TASK_TEXTS]; /* the template, after those that it builds on */
  char definitions[256];             /* what it is compiled with */
  int buffer_count;
  ocu_buffer *buffers[OCU_TASK_BUFFERS];
  ocu_source_visitor visit; /* for ocu_task_offer */
  void *context;
} ocu_task;

static inline bool ocu_task_is_ok(const ocu_task *task) {
  return task->status == OCU_OK;
}

/* Makes CALL, which gives a status, unless the task has failed. */
#define OCU_TASK_DO(task, call) ((task)->status = ocu_task_is_ok(task) ? (call) : (task)->status)

/* Chooses the template for the launches that follow, and the C++ that goes before it. */
void ocu_task_use(ocu_task *task, const char *const texts[OCU_TASK_TEXTS], const char *definitions,
                  ...) __attribute__((format(printf, 3, 4)));
#define OCU_TEXTS(...) ((const char *const[OCU_TASK_TEXTS]){__VA_ARGS__})
/* Whether KERNEL is ready with the current definitions. If not, the caller launches a fixed kernel
   that takes about so many OPERATIONS. */
bool ocu_task_has_tuned(ocu_task *task, const char *kernel, double operations);
/* Gives KERNEL's source, with the current definitions, to the task's visitor. */
void ocu_task_offer(ocu_task *task, const char *kernel);
/* Memory from the pool, until the task ends. */
void *ocu_task_scratch(ocu_task *task, size_t bytes);
/* BYTES_MOVED is for the profiler. */
void ocu_task_launch(ocu_task *task, const char *kernel, int64_t blocks, int threads,
                     uint64_t bytes_moved, void **arguments);
ocu_status ocu_task_end(ocu_task *task);

static inline int64_t ocu_pieces(int64_t count, int64_t piece) {
  return (count + piece - 1) / piece;
}
static inline int64_t ocu_clamp(int64_t value, int64_t least, int64_t most) {
  return value < least ? least : value > most ? most : value;
}
/* The blocks for a kernel that takes COUNT elements through for_each. */
static inline int64_t ocu_task_blocks(int64_t count) {
  return ocu_clamp(ocu_pieces(count, 4L * OCU_TASK_THREADS), 0, INT32_MAX);
}
/* How many bits the numbers below COUNT need. */
static inline int ocu_bits_below(int64_t count) {
  return count <= 1 ? 0 : 64 - __builtin_clzll((uint64_t)count - 1);
}

#endif
