#include "run/execute.h"

#include <string.h>

#include "compile/plan.h"
#include "device/context.h"
#include "device/transfer.h"
#include "run/domain.h"
#include "run/fused.h"
#include "run/mirror.h"
#include "run/recording.h"

static bool is_tainted(const ocu_command *command) {
  bool answer = command->fused.check_count > 0;
  for (int k = 0; k < command->read_count; k++)
    answer |= command->reads[k].buffer->taint != NULL;
  return answer;
}

/* Gives each step the checks that its value rests on, in the order that Octave would meet them. */
static ocu_status trace_taints(const ocu_command *command, ocu_taint **taints) {
  const ocu_fused *const fused = &command->fused;
  const ocu_step *const steps = fused->program->steps;
  /* First whatever may wait, since a wait would decide the new checks before they have run. */
  ocu_taint *old = NULL;
  for (int k = 0; k < command->write_count; k++)
    OCU_TRY(ocu_taint_of(command->writes[k].buffer, &old)); /* which keeps it from growing */
  for (int k = 0; k < command->read_count; k++) {
    OCU_TRY(ocu_taint_of(command->reads[k].buffer, &old));
    OCU_TRY(ocu_taint_add(&taints[command->reads[k].step], old));
  }
  OCU_TRY(ocu_domain_reserve(fused->check_count, &fused->parameters->flags));
  for (int i = 0, next = 0; i < fused->program->step_count; i++) {
    for (int k = 0; k < OCU_MAX_ARITY; k++)
      if (steps[i].argument[k] != OCU_NONE)
        OCU_TRY(ocu_taint_add(&taints[i], taints[steps[i].argument[k]]));
    if (!ocu_step_is_checked(steps, i))
      continue;
    ocu_taint *check = NULL;
    OCU_TRY(
        ocu_domain_new_check(fused->parameters->flags + next, fused->check_lines[next], &check));
    next++;
    const ocu_status status = ocu_taint_add(&taints[i], check);
    ocu_taint_release(check);
    OCU_TRY(status);
  }
  return OCU_OK;
}

/* What each written buffer will have, if the kernel runs. */
static ocu_status find_new_taints(const ocu_command *command, ocu_taint **written) {
  const int count = command->fused.program->step_count;
  ocu_taint *taints[OCU_MAX_STEPS];
  memset(taints, 0, (size_t)count * sizeof(ocu_taint *));
  ocu_status status = trace_taints(command, taints);
  for (int k = 0; k < command->write_count && status == OCU_OK; k++) {
    if (!command->writes[k].is_whole)
      status = ocu_taint_add(&written[k], command->writes[k].buffer->taint);
    if (status == OCU_OK)
      status = ocu_taint_add(&written[k], taints[command->writes[k].step]);
  }
  for (int i = 0; i < count; i++)
    ocu_taint_release(taints[i]);
  return status;
}

ocu_status ocu_reserve_mirror(const ocu_fused *fused, int step, ocu_buffer *written) {
  const ocu_step *const writer = &fused->program->steps[step];
  ocu_results *const results = (ocu_results *)(ocu_fused_words(fused) + writer->word);
  return fused->parameters->geometry.count == 1 && writer->kind == OCU_STEP_REDUCE &&
                 results->values == written->data
             ? ocu_mirror_reserve(written, &results->mirror)
             : OCU_OK;
}

/* Gives STATUS, and unless that is a failure the written buffers take the taints. */
static ocu_status hand_on_taints(const ocu_command *command, ocu_taint **written, bool has_taints,
                                 ocu_status status) {
  for (int k = 0; k < command->write_count; k++) {
    ocu_taint **const own = &command->writes[k].buffer->taint;
    const bool changes = status == OCU_OK && (has_taints || command->writes[k].is_whole);
    ocu_taint_release(changes ? *own : written[k]);
    *own = changes ? written[k] : *own;
  }
  return status;
}

ocu_status ocu_trace_taints(const ocu_command *command) {
  const bool has_taints = is_tainted(command);
  ocu_taint *written[OCU_MAX_RESULTS + 1] = {0};
  return hand_on_taints(command, written, has_taints,
                        has_taints ? find_new_taints(command, written) : OCU_OK);
}

static ocu_status run_fused(const ocu_command *command) {
  const bool has_taints = is_tainted(command);
  ocu_taint *written[OCU_MAX_RESULTS + 1] = {0};
  ocu_fused_launch launch = {0};
  ocu_status status = ocu_fused_prepare(&command->fused, &launch);
  for (int k = 0; k < command->write_count && status == OCU_OK; k++)
    status =
        ocu_reserve_mirror(&command->fused, command->writes[k].step, command->writes[k].buffer);
  if (status == OCU_OK && has_taints)
    status = find_new_taints(command, written);
  if (status == OCU_OK)
    status = ocu_fused_run(&command->fused, &launch);
  ocu_buffer_release(launch.partials);
  return hand_on_taints(command, written, has_taints, status);
}

static ocu_status run_inside_call(const ocu_command *command) {
  ocu_call call = {.settings = command->call.settings};
  for (int k = 0; k < command->read_count; k++) {
    ocu_buffer *const buffer = command->reads[k].buffer;
    OCU_TRY(ocu_opaque_call_reads(buffer));
    call.inputs[k] = buffer ? buffer->data : NULL;
    call.first_input = command->reads[0].buffer;
  }
  for (int k = 0; k < command->write_count; k++) {
    ocu_buffer *const buffer = command->writes[k].buffer;
    ocu_taint_release(buffer->taint);
    buffer->taint = NULL;
    OCU_TRY(ocu_opaque_call_writes(buffer));
    call.outputs[k] = buffer->data;
    call.output_bytes[k] = buffer->bytes;
  }
  const ocu_buffer *const first = command->writes[0].buffer;
  switch (command->kind) {
  case OCU_COMMAND_CLEAR: return ocu_fill(first->data, 0, first->bytes);
  case OCU_COMMAND_UPLOAD: return ocu_upload(first->data, command->value, first->bytes);
  case OCU_COMMAND_COPY: return ocu_copy_on_device(first->data, call.inputs[0], first->bytes);
  default: return command->call.routine->run(&call);
  }
}

/* All that it writes rests on all that it reads. */
static ocu_status run_opaque(const ocu_command *command) {
  ocu_opaque_call call;
  ocu_opaque_call_begin(&call);
  const ocu_status status = run_inside_call(command);
  ocu_opaque_call_end(&call);
  return status;
}

ocu_status ocu_execute(const ocu_command *command) {
  if (command->writes[0].buffer->generation != ocu_device_generation())
    return ocu_fail_dead_array();
  for (int k = 0; k < command->write_count; k++)
    ocu_buffer_note_change(command->writes[k].buffer);
  return command->kind == OCU_COMMAND_FUSED ? run_fused(command) : run_opaque(command);
}

ocu_status ocu_execute_once(ocu_command_list *list) {
  ocu_status status = OCU_OK;
  for (const ocu_command *each = list->first; each && status == OCU_OK; each = each->next)
    status = ocu_execute(each);
  if (status == OCU_OK && ocu_recorder.active)
    ocu_record_commands(list);
  ocu_commands_free(list);
  return status;
}

ocu_status ocu_copy_buffer(ocu_buffer *to, ocu_buffer *from) {
  ocu_command_list list = {0};
  OCU_TRY(ocu_commands_add(&list, OCU_COMMAND_COPY, 1, 1, 0, NULL));
  ocu_command_reads(list.last, from, 0);
  ocu_command_writes(list.last, to, 0, true);
  return ocu_execute_once(&list);
}
