#include "routines/primitives.h"

#include <stdio.h>

#include "kernel_text.h"
#include "routines/task.h"

_Static_assert((int)OCU_PRIMITIVE_THREADS == (int)OCU_TASK_THREADS, "callers count whole blocks");

static const struct {
  const char *name;
  unsigned types;
  int passes;
  const char *texts[OCU_TASK_TEXTS];
} primitives[] = {
#define TYPE(name) (1U << OCU_##name)
#define PRIMITIVE(name, types, passes, ...)                                                        \
  {#name, types, passes, {text_of_primitive_jobs, __VA_ARGS__}},
#include "routines/primitives.def"
};

bool ocu_primitive_takes(ocu_primitive kernel, ocu_type type) {
  return primitives[kernel].types >> type & 1;
}

static const int untuned[OCU_TUNED_COUNT] = {0};

static void use(ocu_task *task, ocu_primitive kernel, ocu_type type, const int *tuned) {
  const bool needs_complex = ocu_primitive_takes(kernel, OCU_COMPLEX_DOUBLE);
  char list[OCU_TUNED_COUNT * sizeof "-2147483648,"] = "";
  int count = OCU_TUNED_COUNT;
  while (count > 0 && tuned[count - 1] == 0)
    count--;
  for (int k = 0, length = 0; k < count; k++)
    length += snprintf(list + length, sizeof list - (size_t)length, "%d,", tuned[k]);
  ocu_task_use(task, primitives[kernel].texts, "typedef %s T; constexpr int TUNED[%d] = {%s};%s",
               ocu_type_kernel_name(type), OCU_TUNED_COUNT, list,
               needs_complex ? " typedef c64 Z;" : "");
}

ocu_status ocu_primitive_launch(const ocu_primitive_call *given, const void **inputs,
                                void **outputs) {
  ocu_primitive_call call = *given;
  const char *const name = primitives[call.kernel].name;
  void *arguments[OCU_PRIMITIVE_INPUTS + OCU_PRIMITIVE_OUTPUTS + 2];
  int count = 0;
  int pass = 0;
  for (int k = 0; k < call.input_count; k++)
    arguments[count++] = &inputs[k];
  for (int k = 0; k < call.output_count; k++)
    arguments[count++] = &outputs[k];
  arguments[count++] = &call.job;
  arguments[count] = &pass;
  ocu_task task = {0};
  use(&task, call.kernel, call.type, call.tuned);
  int64_t blocks = ocu_pieces(call.threads, OCU_TASK_THREADS);
  if (call.tuned[0] != 0 && !ocu_task_has_tuned(&task, name, call.operations))
    use(&task, call.kernel, call.type, untuned);
  else if (call.tuned_blocks > 0)
    blocks = call.tuned_blocks;
  for (; pass < primitives[call.kernel].passes; pass++)
    ocu_task_launch(&task, name, blocks, OCU_TASK_THREADS, call.bytes_moved, arguments);
  return ocu_task_end(&task);
}

static ocu_status run_node(const ocu_call *given) {
  ocu_call call = *given;
  return ocu_primitive_launch(call.settings, call.inputs, call.outputs);
}

const ocu_routine ocu_primitive_routine = {run_node};

void ocu_offer_primitives(ocu_task *task, ocu_type type) {
  for (ocu_primitive kernel = 0; kernel < OCU_PRIMITIVE_COUNT; kernel++)
    if (ocu_primitive_takes(kernel, type)) {
      use(task, kernel, type, untuned);
      ocu_task_offer(task, primitives[kernel].name);
    }
}
