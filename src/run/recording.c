#include "run/recording.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/context.h"

enum { MOST_HOST_BYTES = 256 << 20, UPLOADED_SHARE = 16 };

ocu_recorder_state ocu_recorder;
static uint64_t last_parameter;

void ocu_recording_start(ocu_recording *recording) {
  static uint64_t last_number;
  *recording = (ocu_recording){.number = ++last_number,
                               .generation = ocu_device_generation(),
                               .last_old_birth = ocu_pool_births(),
                               .first_parameter = last_parameter + 1};
  ocu_recorder = (ocu_recorder_state){.active = recording};
}

void ocu_recording_clear(ocu_recording *recording) {
  ocu_drop(&recording->branches_hold);
  recording->branches_hold = NULL;
  ocu_commands_free(&recording->commands);
  while (recording->slot_count > 0)
    ocu_buffer_release(recording->slots[--recording->slot_count].buffer);
  free(recording->slots);
  recording->slots = NULL;
  recording->slot_room = 0;
}

void ocu_recording_abandon(const char *why) {
  ocu_recording *const recording = ocu_recorder.active;
  if (!recording)
    return;
  snprintf(recording->obstacle, sizeof recording->obstacle, "%s", why);
  ocu_recorder.active = NULL;
  ocu_recording_clear(recording);
}

ocu_status ocu_record_opaque_work(void) {
  if (ocu_recorder.active && ocu_recorder.can_call_back)
    return ocu_fail(OCU_UNRECORDABLE, "the work is no command");
  ocu_recording_abandon("it hands a gpuArray to code that cannot be recorded");
  return OCU_OK;
}

ocu_slot *ocu_recorded_slot(const ocu_buffer *buffer) {
  const ocu_recording *const recording = ocu_recorder.active;
  return buffer && recording && buffer->recording == recording->number
             ? &recording->slots[buffer->slot]
             : NULL;
}

bool ocu_is_constant_in_replays(const ocu_buffer *buffer) {
  const ocu_slot *const slot = ocu_recorded_slot(buffer);
  return slot ? slot->kind == OCU_SLOT_CONSTANT
              : !buffer ||
                    (ocu_recorder.active && buffer->birth <= ocu_recorder.active->last_old_birth);
}

static int fail(const char *why) {
  ocu_recording_abandon(why);
  return OCU_NONE;
}

static int add_slot(ocu_buffer *buffer, ocu_slot_kind kind) {
  ocu_recording *const r = ocu_recorder.active;
  if (!r || !buffer)
    return OCU_NONE;
  if (!r->slots || r->slot_count == r->slot_room) {
    ocu_slot *const slots = reallocarray(r->slots, 2 * (size_t)r->slot_room + 16, sizeof *slots);
    if (!slots)
      return fail("the host's memory ran out");
    r->slots = slots;
    r->slot_room = 2 * r->slot_room + 16;
  }
  const bool is_constant = kind == OCU_SLOT_CONSTANT;
  r->slots[r->slot_count] = (ocu_slot){.kind = kind,
                                       .bytes = buffer->bytes,
                                       .buffer = is_constant ? ocu_buffer_retain(buffer) : NULL,
                                       .is_fixed = is_constant};
  r->host_bytes += sizeof(ocu_slot);
  buffer->recording = r->number;
  return buffer->slot = r->slot_count++;
}

static int slot_to_read(ocu_buffer *buffer) {
  if (ocu_recorded_slot(buffer))
    return buffer->slot;
  return ocu_is_constant_in_replays(buffer) ? add_slot(buffer, OCU_SLOT_CONSTANT)
                                            : fail("it reads an array that no command made");
}

static int slot_to_write(ocu_buffer *buffer) {
  const ocu_slot *const slot = ocu_recorded_slot(buffer);
  if (!buffer)
    return OCU_NONE;
  if (slot ? slot->kind != OCU_SLOT_TEMPORARY : ocu_is_constant_in_replays(buffer))
    return fail("it changes an array in place that it did not make");
  return slot ? buffer->slot : add_slot(buffer, OCU_SLOT_TEMPORARY);
}

int ocu_record_argument(ocu_buffer *buffer, ocu_type type) {
  const int slot = add_slot(buffer, OCU_SLOT_ARGUMENT);
  if (slot != OCU_NONE)
    ocu_recorder.active->slots[slot].type = type;
  return slot;
}

int ocu_record_result(ocu_buffer *buffer) {
  const int slot = slot_to_read(buffer);
  if (slot != OCU_NONE)
    ocu_recorder.active->slots[slot].is_result = true;
  return slot;
}

uint64_t ocu_record_parameter(void) {
  return ++last_parameter;
}

void ocu_record_upload(ocu_buffer *buffer) {
  if (add_slot(buffer, OCU_SLOT_CONSTANT) == OCU_NONE)
    return;
  ocu_recorder.active->uploaded_bytes += buffer->capacity;
  if (ocu_recorder.active->uploaded_bytes > ocu_pool_limit() / UPLOADED_SHARE)
    fail("its host arrays would take over a sixteenth of the device's memory");
}

static void find_word(const ocu_fused *fused, ocu_access *access) {
  const ocu_step *const step = &fused->program->steps[access->step];
  const uint64_t *const words = ocu_fused_words(fused);
  const uint64_t data = (uintptr_t)access->buffer->data;
  const bool has_results = step->kind == OCU_STEP_REDUCE || step->kind == OCU_STEP_SCAN;
  access->word = step->word;
  if (has_results && words[step->word] != data)
    access->word += offsetof(ocu_results, indices) / sizeof *words;
  access->offset = words[access->word] - data;
}

static void give_slots(const ocu_command *command, ocu_access *accesses, int count,
                       int (*slot_for)(ocu_buffer *)) {
  for (ocu_access *access = accesses; access < accesses + count; access++) {
    access->slot = slot_for(access->buffer);
    if (command->kind == OCU_COMMAND_FUSED)
      find_word(&command->fused, access);
    ocu_buffer_release(access->buffer);
    access->buffer = NULL;
  }
}

/* False if the command is still the caller's. */
static bool take(ocu_command *command) {
  if (command->read_count == 0 &&
      (command->kind == OCU_COMMAND_UPLOAD || command->kind == OCU_COMMAND_CALL)) {
    for (int k = 0; k < command->write_count; k++)
      ocu_record_upload(command->writes[k].buffer);
    return false;
  }
  give_slots(command, command->reads, command->read_count, slot_to_read);
  give_slots(command, command->writes, command->write_count, slot_to_write);
  ocu_recording *const r = ocu_recorder.active;
  if (r && (r->host_bytes += malloc_usable_size(command)) > MOST_HOST_BYTES)
    fail("its recording would take over 256 MiB");
  if (!ocu_recorder.active)
    return false;
  command->line = command->line.file ? command->line : ocu_running_line();
  *(r->commands.last ? &r->commands.last->next : &r->commands.first) = command;
  r->commands.last = command;
  return true;
}

void ocu_record_commands(ocu_command_list *list) {
  while (list->first && ocu_recorder.active) {
    ocu_command *const command = list->first;
    list->first = command->next;
    command->next = NULL;
    if (!take(command))
      ocu_commands_free(&(ocu_command_list){command, command});
  }
  ocu_commands_free(list);
}

static ocu_command *start_command(ocu_command_list *list, ocu_command_kind kind, int reads,
                                  int writes, const void *settings, size_t bytes) {
  void *room = NULL;
  if (ocu_commands_add(list, kind, reads, writes, bytes, &room) != OCU_OK) {
    fail("the host's memory ran out");
    return NULL;
  }
  list->last->call.settings = memcpy(room, settings, bytes);
  return list->last;
}

void ocu_record_guard(ocu_buffer *buffer, const void *bytes) {
  ocu_command_list list = {0};
  if (ocu_is_constant_in_replays(buffer))
    return;
  if (buffer->bytes > OCU_MOST_GUARDED_BYTES)
    fail("it brings an array to the host");
  else if (start_command(&list, OCU_COMMAND_GUARD, 1, 0, bytes, buffer->bytes))
    ocu_command_reads(list.last, buffer, 0);
  ocu_record_commands(&list);
}

void ocu_record_callback(int number, ocu_buffer *const *reads, int read_count,
                         ocu_buffer *const *writes, int write_count) {
  ocu_command_list list = {0};
  if (!start_command(&list, OCU_COMMAND_CALLBACK, read_count, write_count, &number, sizeof number))
    return;
  for (int k = 0; k < read_count; k++)
    ocu_command_reads(list.last, reads[k], 0);
  for (int k = 0; k < write_count; k++)
    ocu_command_writes(list.last, writes[k], 0, true);
  ocu_record_commands(&list);
}
