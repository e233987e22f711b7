#include "compile/compile.h"

#include <string.h>

#include "compile/fuse.h"
#include "compile/layout.h"
#include "device/device.h"

enum {
  MOST_PARAMETER_BYTES =
      sizeof(ocu_parameters) + OCU_MAX_RANK * sizeof(ocu_divisor) + OCU_MAX_WORDS * sizeof(uint64_t)
};
_Static_assert(MOST_PARAMETER_BYTES <= 4096, "every card takes 4 KiB of arguments");

static ocu_plan plan;

/* A new reference. */
static ocu_status buffer_for(const ocu_compile_job *job, const ocu_array *node,
                             ocu_buffer **buffer) {
  if (node != job->target)
    return ocu_buffer_new(ocu_array_bytes(node), buffer);
  *buffer = ocu_buffer_retain(job->buffer);
  return OCU_OK;
}

static void add_result(ocu_compiled *compiled, ocu_array *node, ocu_buffer *buffer) {
  compiled->results[compiled->result_count].node = node;
  compiled->results[compiled->result_count++].buffer = buffer;
}

static ocu_status compile_constant(const ocu_compile_job *job, ocu_command_kind kind,
                                   ocu_compiled *compiled) {
  OCU_TRY(ocu_commands_add(&compiled->commands, kind, 0, 1, 0, NULL));
  ocu_command *const command = compiled->commands.last;
  memcpy(command->value, job->target->value.bytes, sizeof command->value);
  ocu_command_writes(command, job->buffer, 0, true);
  add_result(compiled, job->target, job->buffer);
  return OCU_OK;
}

static ocu_status compile_call(const ocu_compile_job *job, ocu_compiled *compiled) {
  ocu_array *const node = job->target;
  for (int k = 0; k < node->input_count; k++)
    if (ocu_node_is_pending(node->input[k]))
      ocu_add_prerequisite(&compiled->prerequisites, node->input[k]);
  if (compiled->prerequisites.count > 0)
    return OCU_OK;
  void *settings = NULL;
  OCU_TRY(ocu_commands_add(&compiled->commands, OCU_COMMAND_CALL, node->input_count, 2,
                           node->call.settings_bytes, &settings));
  ocu_command *const command = compiled->commands.last;
  command->call.routine = node->call.routine;
  command->call.settings = memcpy(settings, node->call.settings, node->call.settings_bytes);
  for (int k = 0; k < node->input_count; k++)
    ocu_command_reads(command, node->input[k]->buffer, 0);
  for (ocu_array *result = node; result; result = result->second) {
    ocu_buffer *buffer = NULL;
    OCU_TRY(buffer_for(job, result, &buffer));
    ocu_command_writes(command, buffer, 0, true);
    ocu_buffer_release(buffer);
    add_result(compiled, result, buffer);
  }
  return OCU_OK;
}

/* The largest part of the job that can be computed by itself. */
static ocu_array *largest_part(const ocu_compile_job *job) {
  ocu_array *const *parts = job->target ? job->target->input : job->write->operands;
  const int count = job->target ? job->target->input_count : OCU_MAX_ARITY;
  ocu_array *largest = parts[0];
  for (int k = 1; k < count && parts[k]; k++)
    largest = parts[k]->nodes > largest->nodes ? parts[k] : largest;
  return largest;
}

typedef struct {
  int count;
  ocu_access each[OCU_MAX_RESULTS + 1]; /* with references */
} write_list;

static void drop_writes(write_list *writes) {
  for (int k = 0; k < writes->count; k++)
    ocu_buffer_release(writes->each[k].buffer);
}

/* Two reductions that one step serves share their memory too. */
static ocu_buffer *earlier_buffer(const ocu_compile_job *job, const write_list *writes,
                                  const ocu_array *node, uint64_t pointer) {
  for (int k = 0; pointer && node != job->target && k < writes->count; k++)
    if ((uintptr_t)writes->each[k].buffer->data == pointer)
      return writes->each[k].buffer;
  return NULL;
}

static ocu_status bind_result(const ocu_compile_job *job, const ocu_affine *dense,
                              const ocu_plan_result *result, write_list *writes,
                              ocu_compiled *compiled) {
  ocu_array *const node = result->node;
  const bool is_of_lines = node->kind >= OCU_NODE_REDUCE;
  uint64_t *const words = is_of_lines ? &plan.words[plan.steps[result->step].word] : NULL;
  const size_t field = (node->kind == OCU_NODE_SECOND ? offsetof(ocu_results, indices)
                                                      : offsetof(ocu_results, values)) /
                       sizeof *words;
  ocu_buffer *buffer = words ? earlier_buffer(job, writes, node, words[field]) : NULL;
  if (!buffer) {
    OCU_TRY(buffer_for(job, node, &buffer));
    const int step =
        words ? result->step : ocu_plan_store(&plan, result->step, buffer->data, dense);
    writes->each[writes->count++] = (ocu_access){.buffer = buffer, .step = step, .is_whole = true};
  }
  if (words)
    words[field] = (uintptr_t)buffer->data;
  if (words && node->kind != OCU_NODE_SECOND)
    memcpy(words + offsetof(ocu_results, divisor) / sizeof *words, &node->lines.divisor,
           sizeof(double));
  add_result(compiled, node, buffer);
  return OCU_OK;
}

/* The target goes first, since its memory is given. */
static ocu_status bind_results(const ocu_compile_job *job, write_list *writes,
                               ocu_compiled *compiled) {
  ocu_shape box = {.rank = plan.rank};
  memcpy(box.extent, plan.extent, sizeof box.extent);
  const ocu_affine dense = ocu_dense_affine(&box);
  for (int is_target = job->target != NULL; is_target >= 0; is_target--)
    for (int k = 0; k < plan.result_count; k++) {
      const ocu_plan_result *const result = &plan.results[k];
      if (job->target && (result->node == job->target) != is_target)
        continue;
      const ocu_status status = bind_result(job, &dense, result, writes, compiled);
      if (status != OCU_OUT_OF_MEMORY || result->is_needed || result->node->kind == OCU_NODE_REDUCE)
        OCU_TRY(status);
    }
  return OCU_OK;
}

static int add_write(const ocu_write *write, const int *values) {
  if (write->kind == OCU_STEP_STORE)
    return ocu_plan_store(&plan, values[0], write->buffer->data, &write->affine);
  ocu_step step = ocu_step_of(write->kind, write->operands[0]->type);
  for (int k = 0; k < OCU_MAX_ARITY && write->operands[k]; k++)
    step.argument[k] = (int16_t)values[k];
  step.word = (int16_t)ocu_plan_add_pointer(&plan, write->buffer->data, 0, step.type);
  return ocu_plan_add_step(&plan, step);
}

/* What must move, if each array is read from memory at most once. */
static uint64_t bytes_moved(const write_list *writes) {
  uint64_t total = 0;
  for (int k = 0; k < writes->count; k++)
    if (plan.steps[writes->each[k].step].kind < OCU_STEP_STORE)
      total += writes->each[k].buffer->bytes;
  for (int i = 0; i < plan.step_count; i++) {
    const ocu_step *step = &plan.steps[i];
    bool is_counted =
        plan.sources[i] || step->kind == OCU_STEP_STORE || step->kind == OCU_STEP_SCATTER;
    for (int j = 0; is_counted && plan.sources[i] && j < i; j++)
      is_counted = plan.sources[j] != plan.sources[i];
    if (!is_counted)
      continue;
    uint64_t bytes = ocu_type_bytes((ocu_type)step->type);
    for (int axis = 0; axis < plan.rank; axis++)
      if (step->affine == OCU_NONE || plan.affines[step->affine][axis] != 0)
        bytes *= (uint64_t)plan.extent[axis];
    total +=
        plan.sources[i] && step->kind != OCU_STEP_LOAD && ocu_array_bytes(plan.sources[i]) < bytes
            ? ocu_array_bytes(plan.sources[i])
            : bytes;
  }
  return total;
}

/* Gives the class of each stride, and adds those that have no class of their own to the words. */
static void classify_strides(uint8_t *classes) {
  for (int affine = 0; affine < plan.affine_count; affine++)
    for (int axis = 0; axis < plan.rank; axis++) {
      const int64_t stride = plan.affines[affine][axis];
      *classes++ = stride == 0 ? OCU_STRIDE_ZERO : stride == 1 ? OCU_STRIDE_ONE : OCU_STRIDE_WORD;
      if (stride != 0 && stride != 1)
        plan.words[plan.word_count++] = (uint64_t)stride;
    }
}

static ocu_status add_fused(const ocu_layout *layout, const write_list *writes,
                            ocu_command_list *list) {
  uint8_t classes[OCU_MAX_AFFINES * OCU_MAX_RANK];
  const int first_stride_word = plan.word_count;
  classify_strides(classes);
  int reads = 0;
  for (int i = 0; i < plan.step_count; i++)
    reads += plan.sources[i] != NULL;
  const size_t word_bytes = (size_t)plan.word_count * sizeof *plan.words;
  const size_t parameter_bytes =
      sizeof(ocu_parameters) + (size_t)plan.rank * sizeof(ocu_divisor) + word_bytes;
  const size_t line_bytes = (size_t)plan.check_count * sizeof *plan.check_lines;
  const size_t use_bytes = (size_t)plan.parameter_count * sizeof *plan.parameters;
  const size_t program_at = parameter_bytes + line_bytes + use_bytes;
  char *room = NULL;
  OCU_TRY(ocu_commands_add(list, OCU_COMMAND_FUSED, reads, writes->count,
                           program_at + ocu_program_bytes(&layout->variant, plan.step_count),
                           (void **)&room));
  ocu_fused *const fused = &list->last->fused;
  *fused =
      (ocu_fused){.program = (ocu_program *)(room + program_at),
                  .parameters = (ocu_parameters *)room,
                  .parameter_bytes = parameter_bytes,
                  .check_count = plan.check_count,
                  .check_lines = memcpy(room + parameter_bytes, plan.check_lines, line_bytes),
                  .use_count = plan.parameter_count,
                  .uses = memcpy(room + parameter_bytes + line_bytes, plan.parameters, use_bytes),
                  .blocks = layout->blocks,
                  .bytes_moved = bytes_moved(writes)};
  *fused->program = (ocu_program){layout->variant, (int16_t)plan.step_count,
                                  (int16_t)first_stride_word, (int16_t)plan.word_count};
  memcpy(mempcpy(fused->program->steps, plan.steps, (size_t)plan.step_count * sizeof *plan.steps),
         classes, (size_t)plan.affine_count * (size_t)plan.rank);
  *fused->parameters = (ocu_parameters){.geometry = layout->geometry};
  for (int axis = 0; axis < plan.rank; axis++)
    ((ocu_divisor *)fused->parameters->rest)[axis] =
        ocu_divisor_of(plan.extent[axis], layout->variant.is_wide);
  memcpy(ocu_fused_words(fused), plan.words, word_bytes);
  for (int i = 0; i < plan.step_count; i++)
    if (plan.sources[i])
      ocu_command_reads(list->last, plan.sources[i]->buffer, i);
  for (const ocu_access *write = writes->each; write < writes->each + writes->count; write++)
    ocu_command_writes(list->last, write->buffer, write->step, write->is_whole);
  return OCU_OK;
}

static ocu_status compile_fused(const ocu_compile_job *job, ocu_compiled *compiled) {
  int values[OCU_MAX_ARITY] = {0};
  compiled->prerequisites = ocu_fuse(job, &plan, values);
  if (compiled->prerequisites.count == 0 && ocu_plan_has_outgrown_kernel(&plan)) {
    if (!ocu_node_is_pending(largest_part(job)))
      return ocu_fail(OCU_PAST_LIMIT, "the operation has too many strides for one kernel");
    ocu_add_prerequisite(&compiled->prerequisites, largest_part(job));
  }
  if (compiled->prerequisites.count > 0)
    return OCU_OK;
  __attribute__((cleanup(drop_writes))) write_list writes;
  writes.count = 0;
  OCU_TRY(bind_results(job, &writes, compiled));
  if (job->write)
    writes.each[writes.count++] = (ocu_access){.buffer = ocu_buffer_retain(job->write->buffer),
                                               .step = add_write(job->write, values),
                                               .is_whole = job->write->is_whole};
  ocu_layout layout;
  ocu_lay_out(&plan, &layout);
  if (layout.blocks > ocu_device_current()->max_grid_x)
    return ocu_fail(OCU_PAST_LIMIT, "the operation needs more blocks than one launch can have");
  ocu_fuse_mark_computed();
  return add_fused(&layout, &writes, &compiled->commands);
}

/* One long line is read twice. */
static bool is_costly_to_scan(const ocu_array *node) {
  enum { LONG_LINE = 1 << 16, COSTLY = 32 };
  const ocu_array *const input = node->input[0];
  return node->count >= LONG_LINE && node->lines.dims == ocu_shape_dims(&input->shape) &&
         (input->kind == OCU_NODE_GATHER || input->cost > COSTLY);
}

ocu_status ocu_compile(const ocu_compile_job *job, ocu_compiled *compiled) {
  static const unsigned char zeros[sizeof job->target->value];
  compiled->prerequisites.count = 0;
  compiled->commands = (ocu_command_list){0};
  compiled->result_count = 0;
  const ocu_array *const node = job->target;
  const ocu_node_kind kind = node ? node->kind : OCU_NODE_ASSIGNMENT;
  const bool is_known = kind == OCU_NODE_CONSTANT && !node->parameter;
  if (is_known && memcmp(node->value.bytes, zeros, sizeof zeros) == 0)
    return compile_constant(job, OCU_COMMAND_CLEAR, compiled);
  if (is_known && node->count == 1)
    return compile_constant(job, OCU_COMMAND_UPLOAD, compiled);
  if (kind == OCU_NODE_CALL)
    return compile_call(job, compiled);
  if (kind == OCU_NODE_SCAN && is_costly_to_scan(node)) {
    ocu_add_prerequisite(&compiled->prerequisites, node->input[0]);
    return OCU_OK;
  }
  return compile_fused(job, compiled);
}
