#include "replay/replay.h"

#include <stdlib.h>
#include <string.h>

#include "device/context.h"
#include "device/transfer.h"
#include "replay/lifetimes.h"
#include "replay/segments.h"
#include "replay/specialized.h"
#include "run/domain.h"
#include "run/execute.h"
#include "run/mirror.h"

/* A kernel is specialized once it has proved to repeat: within the recording, or in replays. */
enum { PROVEN_USES = 4, PROVEN_REPLAYS = 8 };

struct ocu_replayer {
  ocu_recording *recording;
  const ocu_command *last_check; /* that can miss, or NULL */
  int64_t replays;
  bool awaits_kernels;
  ocu_segment_list segments;
};

typedef struct {
  ocu_recording *recording;
  const ocu_replay_request *request;
  bool can_miss;
} replay;

ocu_status ocu_replayer_new(ocu_recording *recording, ocu_replayer **replayer) {
  OCU_TRY(ocu_plan_lifetimes(recording));
  OCU_TRY(ocu_request_specialized(recording, PROVEN_USES));
  if (!(*replayer = calloc(1, sizeof **replayer)))
    return ocu_fail_host_memory();
  (*replayer)->recording = recording;
  (*replayer)->awaits_kernels = true;
  for (const ocu_command *command = recording->commands.first; command; command = command->next)
    if (command->kind == OCU_COMMAND_GUARD || command->kind == OCU_COMMAND_CALLBACK)
      (*replayer)->last_check = command;
  return OCU_OK;
}

void ocu_replayer_free(ocu_replayer *replayer) {
  if (replayer)
    ocu_segments_clear(&replayer->segments);
  free(replayer);
}

static void release(ocu_slot *slot) {
  if (slot->is_fixed)
    return;
  ocu_buffer_release(slot->buffer);
  slot->buffer = NULL;
}

static bool is_donated(const replay *r, int slot) {
  for (size_t k = 0; k < r->request->argument_count; k++)
    if (r->request->arguments[k].slot == slot)
      return r->request->arguments[k].is_donated && !r->can_miss;
  return false;
}

/* A copy of what is never read again is that buffer itself. */
static bool moves_instead(const replay *r, const ocu_command *copy) {
  ocu_slot *const from = &r->recording->slots[copy->reads[0].slot];
  ocu_slot *const to = &r->recording->slots[copy->writes[0].slot];
  const int holders = 1 + (from->kind == OCU_SLOT_ARGUMENT && is_donated(r, copy->reads[0].slot));
  if (from->is_fixed || from->last_use != copy || from->buffer->references != holders || to->buffer)
    return false;
  to->buffer = from->buffer;
  from->buffer = NULL;
  return true;
}

static void fill_in_parameters(const replay *r, const ocu_fused *fused) {
  for (const ocu_parameter_use *use = fused->uses; use < fused->uses + fused->use_count; use++) {
    const ocu_step *const step = &fused->program->steps[use->step];
    if (use->parameter >= r->recording->first_parameter)
      memcpy(ocu_fused_words(fused) + step->word,
             &r->request->parameters[use->parameter - r->recording->first_parameter],
             ocu_type_bytes((ocu_type)step->type));
  }
}

static ocu_status prepare(const replay *r, const ocu_command *command) {
  for (int k = 0; k < command->write_count; k++) {
    ocu_slot *const slot = &r->recording->slots[command->writes[k].slot];
    if (!slot->buffer)
      OCU_TRY(ocu_buffer_new(slot->bytes, &slot->buffer));
  }
  if (command->kind == OCU_COMMAND_FUSED)
    fill_in_parameters(r, &command->fused);
  return OCU_OK;
}

static void release_after(const replay *r, const ocu_command *command) {
  OCU_EACH_ACCESS(access, command) {
    if (r->recording->slots[access->slot].last_use == command)
      release(&r->recording->slots[access->slot]);
  }
}

static ocu_status run_segment(const replay *r, ocu_segment *segment, bool *has_run) {
  OCU_EACH_COMMAND(each, segment) {
    OCU_TRY(prepare(r, each));
  }
  OCU_TRY(ocu_segment_run(r->recording, segment, has_run));
  if (*has_run)
    OCU_EACH_COMMAND(each, segment) {
      release_after(r, each);
    }
  return OCU_OK;
}

static ocu_status run_command(const replay *r, ocu_command *command) {
  if (command->kind == OCU_COMMAND_COPY && moves_instead(r, command))
    return OCU_OK;
  OCU_TRY(prepare(r, command));
  ocu_bind_slots(r->recording, command);
  const ocu_status status = ocu_execute(command);
  ocu_unbind_slots(command);
  return status;
}

static ocu_status check_guard(const replay *r, const ocu_command *guard, bool *holds) {
  ocu_buffer *const buffer = r->recording->slots[guard->reads[0].slot].buffer;
  unsigned char found[OCU_MOST_GUARDED_BYTES];
  const bool has_mirror = ocu_mirror_of(buffer);
  OCU_TRY(has_mirror ? ocu_await_mirror(buffer->bytes)
                     : ocu_download(found, buffer->data, buffer->bytes));
  *holds = !ocu_domain_is_faulty(buffer) && memcmp(has_mirror ? ocu_mirror_of(buffer) : found,
                                                   guard->call.settings, buffer->bytes) == 0;
  return OCU_OK;
}

static void free_list(ocu_buffer ***list) {
  free(*list);
}

/* At its last use a buffer is given away, so that a kernel can write it in place. */
static ocu_status call_back(const replay *r, const ocu_command *command, bool *holds) {
  ocu_slot *const slots = r->recording->slots;
  __attribute__((cleanup(free_list))) ocu_buffer **reads =
      calloc((size_t)(command->read_count + command->write_count) + 1, sizeof(ocu_buffer *));
  if (!reads)
    return ocu_fail_host_memory();
  ocu_buffer **const writes = reads + command->read_count;
  for (int k = 0; k < command->read_count; k++)
    if (command->reads[k].slot != OCU_NONE)
      reads[k] = ocu_buffer_retain(slots[command->reads[k].slot].buffer);
  release_after(r, command);
  *holds = r->request->call_back(r->request->context, *(const int *)command->call.settings, reads,
                                 writes);
  for (int k = 0; k < command->write_count && *holds; k++)
    if (command->writes[k].slot != OCU_NONE)
      slots[command->writes[k].slot].buffer = writes[k];
  return OCU_OK;
}

static ocu_status run_all(const ocu_replayer *replayer, replay *r, const ocu_command **miss) {
  ocu_segment *segment = replayer->segments.first;
  for (ocu_command *command = r->recording->commands.first; command; command = command->next) {
    if (segment && segment->first == command) {
      bool has_run = false;
      OCU_TRY(run_segment(r, segment, &has_run));
      command = has_run ? segment->last : command;
      segment = segment->next;
      if (has_run)
        continue;
    }
    bool holds = true;
    ocu_replayed_line = command->line;
    OCU_TRY(command->kind == OCU_COMMAND_GUARD      ? check_guard(r, command, &holds)
            : command->kind == OCU_COMMAND_CALLBACK ? call_back(r, command, &holds)
                                                    : run_command(r, command));
    if (!holds) {
      *miss = command;
      return OCU_OK;
    }
    r->can_miss &= command != replayer->last_check;
    ocu_drop_dead_taints(r->recording, command);
    release_after(r, command);
  }
  return OCU_OK;
}

/* A callback may leave by an exception. */
static void finish(replay *r) {
  ocu_replayed_line = (ocu_source_line){0};
  for (int k = 0; k < r->recording->slot_count; k++) {
    ocu_drop_taint(&r->recording->slots[k]);
    release(&r->recording->slots[k]);
  }
}

static ocu_status update_kernels(ocu_replayer *replayer) {
  if (replayer->replays == PROVEN_REPLAYS) {
    replayer->awaits_kernels = true;
    OCU_TRY(ocu_request_specialized(replayer->recording, 1));
  }
  if (!replayer->awaits_kernels)
    return OCU_OK;
  OCU_TRY(ocu_collect_specialized(replayer->recording, &replayer->awaits_kernels));
  if (!replayer->awaits_kernels)
    ocu_segments_renew(&replayer->segments);
  return OCU_OK;
}

ocu_status ocu_replay(ocu_replayer *replayer, const ocu_replay_request *request,
                      const ocu_command **miss) {
  ocu_recording *const recording = replayer->recording;
  *miss = NULL;
  if (recording->generation != ocu_device_generation())
    return ocu_fail_dead_array();
  if (replayer->replays++ == 0)
    ocu_find_segments(recording, &replayer->segments);
  OCU_TRY(update_kernels(replayer));
  __attribute__((cleanup(finish))) replay r = {recording, request, replayer->last_check};
  for (size_t k = 0; k < request->argument_count; k++)
    if (request->arguments[k].slot != OCU_NONE)
      recording->slots[request->arguments[k].slot].buffer =
          ocu_buffer_retain(request->arguments[k].buffer);
  OCU_TRY(run_all(replayer, &r, miss));
  for (size_t k = 0; k < request->result_count && !*miss; k++)
    request->results[k] =
        request->result_slots[k] == OCU_NONE
            ? NULL
            : ocu_buffer_retain(recording->slots[request->result_slots[k]].buffer);
  return OCU_OK;
}
