/* A run of launches of the kernels in kernels/templates, which are compiled at first use for the
   types and sizes at hand. Start a task as {0}. After a failure every call does nothing, so the
   status that ocu_task_end gives is the only one to check. */
#ifndef OCU_ROUTINES_TASK_H
#define OCU_ROUTINES_TASK_H

#include "graph/array.h"
#include "device/driver.h"

enum { OCU_TASK_ARRAYS = 16, OCU_TASK_THREADS = 256 };

typedef struct {
  ocu_status status;
  const char *text;      /* the template */
  const char *header;    /* what it shares with its caller, or NULL */
  char definitions[256]; /* what it is compiled with */
  int array_count;
  ocu_array *arrays[OCU_TASK_ARRAYS];
  ocu_array **destinations[OCU_TASK_ARRAYS];
} ocu_task;

static inline bool ocu_task_is_ok(const ocu_task *task) {
  return task->status == OCU_OK;
}

/* Makes CALL, which gives a status, unless the task has failed. */
#define OCU_TASK_DO(task, call) ((task)->status = ocu_task_is_ok(task) ? (call) : (task)->status)

/* Chooses the template for the launches that follow, and the C++ that goes before it. */
void ocu_task_use(ocu_task *task, const char *text, const char *definitions, ...)
    __attribute__((format(printf, 3, 4)));
/* An array's data; NULL for NULL. */
const void *ocu_task_input(ocu_task *task, ocu_array *array);
/* The data of a new array, which *RESULT gets if the task succeeds; NULL for NULL. */
void *ocu_task_output(ocu_task *task, ocu_type type, const ocu_shape *shape, ocu_array **result);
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
