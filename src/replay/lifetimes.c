#include "replay/lifetimes.h"

#include <stdlib.h>

#include "run/domain.h"

static bool is_needed(const ocu_command *command, const bool *is_live) {
  bool answer = command->kind == OCU_COMMAND_GUARD || command->kind == OCU_COMMAND_CALLBACK;
  for (int k = 0; k < command->write_count && !answer; k++)
    answer = is_live[command->writes[k].slot];
  return answer;
}

static void drop_dead_stores(ocu_command *command, const bool *is_live) {
  int kept = 0;
  for (int k = 0; k < command->write_count; k++) {
    ocu_step *const step = &command->fused.program->steps[command->writes[k].step];
    if (step->kind != OCU_STEP_STORE || is_live[command->writes[k].slot])
      command->writes[kept++] = command->writes[k];
    else
      step->op = OCU_STORE_DROPPED;
  }
  command->write_count = kept;
}

/* Goes from the last command to the first. */
static void keep_if_needed(ocu_recording *recording, ocu_command *command, bool *is_live) {
  if (!is_needed(command, is_live))
    return free(command);
  if (command->kind == OCU_COMMAND_FUSED)
    drop_dead_stores(command, is_live);
  for (const ocu_access *w = command->writes; w < command->writes + command->write_count; w++)
    if (w->slot != OCU_NONE && w->is_whole)
      is_live[w->slot] = false;
  for (const ocu_access *r = command->reads; r < command->reads + command->read_count; r++)
    if (r->slot != OCU_NONE)
      is_live[r->slot] = true;
  OCU_EACH_ACCESS(access, command) {
    ocu_slot *const slot = &recording->slots[access->slot];
    slot->last_use = slot->last_use || slot->is_result ? slot->last_use : command;
  }
  command->next = recording->commands.first;
  recording->commands.first = command;
  recording->commands.last = recording->commands.last ? recording->commands.last : command;
}

ocu_status ocu_plan_lifetimes(ocu_recording *recording) {
  bool *const is_live = malloc((size_t)recording->slot_count + 1);
  if (!is_live)
    return ocu_fail_host_memory();
  for (int k = 0; k < recording->slot_count; k++)
    is_live[k] = recording->slots[k].is_result;
  ocu_command *reversed = NULL;
  for (ocu_command *command = recording->commands.first, *next; command; command = next) {
    next = command->next;
    command->next = reversed;
    reversed = command;
  }
  recording->commands = (ocu_command_list){0};
  for (ocu_command *command = reversed, *next; command; command = next) {
    next = command->next;
    keep_if_needed(recording, command, is_live);
  }
  free(is_live);
  for (ocu_slot *slot = recording->slots; slot < recording->slots + recording->slot_count; slot++)
    if (!slot->last_use && !slot->is_result) {
      ocu_buffer_release(slot->buffer);
      slot->buffer = NULL;
    }
  return OCU_OK;
}

void ocu_drop_taint(const ocu_slot *slot) {
  if (!slot->is_fixed || slot->kind != OCU_SLOT_TEMPORARY || !slot->buffer->taint)
    return;
  ocu_taint_release(slot->buffer->taint);
  slot->buffer->taint = NULL;
}

void ocu_drop_dead_taints(const ocu_recording *recording, const ocu_command *command) {
  OCU_EACH_ACCESS(access, command) {
    if (recording->slots[access->slot].last_use == command)
      ocu_drop_taint(&recording->slots[access->slot]);
  }
}

void ocu_bind_slots(const ocu_recording *recording, ocu_command *command) {
  OCU_EACH_ACCESS(access, command) {
    access->buffer = recording->slots[access->slot].buffer;
    if (command->kind == OCU_COMMAND_FUSED)
      ocu_fused_words(&command->fused)[access->word] =
          (uintptr_t)access->buffer->data + access->offset;
  }
}

void ocu_unbind_slots(ocu_command *command) {
  OCU_EACH_ACCESS(access, command) {
    access->buffer = NULL;
  }
}
