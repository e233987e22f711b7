#include "routines/task.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "device/device.h"
#include "device/kernel.h"
#include "core/table.h"
#include "core/text.h"
#include "kernel_text.h"

void ocu_task_use(ocu_task *task, const char *text, const char *definitions, ...) {
  va_list values;
  va_start(values, definitions);
  vsnprintf(task->definitions, sizeof task->definitions, definitions, values);
  va_end(values);
  task->text = text;
}

const void *ocu_task_input(ocu_task *task, ocu_array *array) {
  const void *data = NULL;
  if (array)
    OCU_TASK_DO(task, ocu_array_data(array, &data));
  return data;
}

static void *add_array(ocu_task *task, ocu_type type, const ocu_shape *shape, ocu_array **result) {
  if (task->array_count == OCU_TASK_ARRAYS)
    OCU_TASK_DO(task, ocu_fail(OCU_PAST_LIMIT, "a task holds at most %d arrays", OCU_TASK_ARRAYS));
  void *data = NULL;
  OCU_TASK_DO(task, ocu_array_new(type, shape, &task->arrays[task->array_count]));
  if (!ocu_task_is_ok(task))
    return NULL;
  task->destinations[task->array_count] = result;
  task->status = ocu_array_writable_data(&task->arrays[task->array_count++], &data);
  return data;
}

void *ocu_task_output(ocu_task *task, ocu_type type, const ocu_shape *shape, ocu_array **result) {
  return result ? add_array(task, type, shape, result) : NULL;
}

void *ocu_task_scratch(ocu_task *task, size_t bytes) {
  const ocu_shape shape = ocu_shape_matrix((int64_t)bytes, 1);
  return add_array(task, OCU_UINT8, &shape, NULL);
}

static ocu_status compile(const ocu_task *task, const char *name, const ocu_kernel **kernel) {
  const bool has_complex = strstr(task->definitions, "c64") || strstr(task->definitions, "c32");
  ocu_text text = {0};
  ocu_text_print(&text, "%s%snamespace ocu {\n%s\n}\n#define WANTS_%s\n%s%s%s", text_of_real,
                 has_complex ? text_of_complex : "", task->definitions, name, text_of_template,
                 task->header ? task->header : "", task->text);
  const ocu_source source = {
      .text = text.data, .file_name = "template.cu", .entry = name, .is_generated = true};
  const ocu_status status =
      text.failed ? ocu_fail_host_memory() : ocu_kernel_compile(&source, kernel);
  ocu_text_free(&text);
  return status;
}

/* By name and definitions, since hashing the whole source would cost more than the launch. */
static ocu_status find_kernel(const ocu_task *task, const char *name, const ocu_kernel **kernel) {
  static ocu_table known;
  static uint64_t generation;
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  if (generation != ocu_device_generation())
    ocu_table_clear(&known, NULL);
  generation = ocu_device_generation();
  char key[2 * sizeof task->definitions];
  snprintf(key, sizeof key, "%s %s", name, task->definitions);
  *kernel = ocu_table_find(&known, key, strlen(key));
  if (*kernel)
    return OCU_OK;
  OCU_TRY(compile(task, name, kernel));
  return ocu_table_insert(&known, key, strlen(key), (void *)*kernel);
}

void ocu_task_launch(ocu_task *task, const char *kernel, int64_t blocks, int threads,
                     uint64_t bytes_moved, void **arguments) {
  if (blocks > INT32_MAX)
    OCU_TASK_DO(task, ocu_fail(OCU_PAST_LIMIT, "the work needs more blocks than a launch has"));
  const ocu_launch launch = {.grid = {(uint32_t)blocks, 1, 1},
                             .block = {(uint32_t)threads, 1, 1},
                             .bytes_moved = bytes_moved};
  const ocu_kernel *found = NULL;
  if (blocks == 0)
    return;
  OCU_TASK_DO(task, find_kernel(task, kernel, &found));
  OCU_TASK_DO(task, ocu_kernel_launch(found, &launch, arguments));
}

ocu_status ocu_task_end(ocu_task *task) {
  for (int k = 0; k < task->array_count; k++) {
    if (ocu_task_is_ok(task) && task->destinations[k])
      *task->destinations[k] = task->arrays[k];
    else
      ocu_array_release(task->arrays[k]);
  }
  return task->status;
}
