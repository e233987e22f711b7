#include "routines/task.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "kernel_text.h"
#include "run/route.h"

typedef struct {
  const ocu_task *task;
  const char *name;
} instance;

void ocu_task_use(ocu_task *task, const char *const texts[OCU_TASK_TEXTS], const char *definitions,
                  ...) {
  va_list values;
  va_start(values, definitions);
  vsnprintf(task->definitions, sizeof task->definitions, definitions, values);
  va_end(values);
  memcpy(task->texts, texts, sizeof task->texts);
}

void *ocu_task_scratch(ocu_task *task, size_t bytes) {
  if (task->buffer_count == OCU_TASK_BUFFERS)
    OCU_TASK_DO(task,
                ocu_fail(OCU_PAST_LIMIT, "a task holds at most %d buffers", OCU_TASK_BUFFERS));
  OCU_TASK_DO(task, ocu_buffer_new(bytes, &task->buffers[task->buffer_count]));
  return ocu_task_is_ok(task) ? task->buffers[task->buffer_count++]->data : NULL;
}

static void write_instance(const void *context, ocu_text *name, ocu_text *source) {
  const instance *const wanted = context;
  const ocu_task *const task = wanted->task;
  const bool has_complex = strstr(task->definitions, "c64") || strstr(task->definitions, "c32");
  ocu_text_print(name, "%s", wanted->name);
  ocu_text_print(source, "%s%snamespace ocu {\n%s\n}\n#define WANTS_%s\n%s", text_of_real,
                 has_complex ? text_of_complex : "", task->definitions, wanted->name,
                 text_of_template);
  for (int k = 0; k < OCU_TASK_TEXTS && task->texts[k]; k++)
    ocu_text_print(source, "%s", task->texts[k]);
}

static ocu_generated_kernel *find_record(ocu_task *task, const char *name) {
  char key[2 * sizeof task->definitions];
  ocu_generated_kernel *record = NULL;
  snprintf(key, sizeof key, "%s %s", name, task->definitions);
  OCU_TASK_DO(task, ocu_route_find(key, strlen(key), &record));
  return record;
}

bool ocu_task_has_tuned(ocu_task *task, const char *kernel, double operations) {
  const ocu_source_writer writer = {write_instance, &(instance){task, kernel}, false};
  ocu_generated_kernel *const record = find_record(task, kernel);
  bool is_ready = false;
  OCU_TASK_DO(task, ocu_route_choose(record, &writer, operations, &is_ready));
  return is_ready;
}

void ocu_task_offer(ocu_task *task, const char *kernel) {
  const ocu_source_writer writer = {write_instance, &(instance){task, kernel}, false};
  OCU_TASK_DO(task, ocu_with_source(&writer, task->visit, task->context));
}

void ocu_task_launch(ocu_task *task, const char *kernel, int64_t blocks, int threads,
                     uint64_t bytes_moved, void **arguments) {
  if (blocks > INT32_MAX)
    OCU_TASK_DO(task, ocu_fail(OCU_PAST_LIMIT, "the work needs more blocks than a launch has"));
  const ocu_launch launch = {.grid = {(uint32_t)blocks, 1, 1},
                             .block = {(uint32_t)threads, 1, 1},
                             .bytes_moved = bytes_moved};
  if (blocks == 0)
    return;
  const ocu_source_writer writer = {write_instance, &(instance){task, kernel}, false};
  ocu_generated_kernel *const record = find_record(task, kernel);
  if (record)
    OCU_TASK_DO(task, ocu_route_require(record, &writer));
  if (record)
    OCU_TASK_DO(task, ocu_kernel_launch(record->kernel, &launch, arguments));
}

ocu_status ocu_task_end(ocu_task *task) {
  while (task->buffer_count > 0)
    ocu_buffer_release(task->buffers[--task->buffer_count]);
  return task->status;
}
