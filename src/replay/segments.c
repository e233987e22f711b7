#include "replay/segments.h"

#include <stdlib.h>

#include "device/activity.h"
#include "replay/lifetimes.h"
#include "run/domain.h"
#include "run/execute.h"
#include "run/fused.h"

enum {
  /* Fewer kernels are as quick through the launch thread. The card waits for a first graph to be
     sent, so a long run is several. */
  FEWEST_KERNELS = 8,
  MOST_KERNELS = 256,
  MOST_STEPS = 1 << 14, /* each may add to the depth of a taint, which is freed by recursion */
  /* A kernel that moves more hides its own launch. */
  LARGE_BYTES = 64 << 20,
  FIXED_SHARE = 16, /* of the device's memory, for all recordings together */
  MOST_SPARES = 64,
};

static size_t all_fixed_bytes;

/* Those whose buffers come from outside the recording, or are handed on. */
static void find_movable_slots(const ocu_recording *recording, bool *is_movable) {
  for (int k = 0; k < recording->slot_count; k++) {
    const ocu_slot *const slot = &recording->slots[k];
    is_movable[k] = !slot->is_fixed && (slot->kind == OCU_SLOT_ARGUMENT || slot->is_result);
  }
  for (const ocu_command *command = recording->commands.first; command; command = command->next) {
    const bool passes_buffers =
        command->kind == OCU_COMMAND_CALLBACK ||
        (command->kind == OCU_COMMAND_COPY && !recording->slots[command->reads[0].slot].is_fixed &&
         recording->slots[command->reads[0].slot].last_use == command);
    OCU_EACH_ACCESS(access, command) {
      is_movable[access->slot] |= passes_buffers && !recording->slots[access->slot].is_fixed;
    }
  }
}

static bool can_join(const ocu_segment *segment, const ocu_command *command) {
  return command && command->kind == OCU_COMMAND_FUSED &&
         command->fused.bytes_moved < LARGE_BYTES && segment->kernel_count < MOST_KERNELS &&
         segment->step_count + command->fused.program->step_count <= MOST_STEPS &&
         segment->check_count + command->fused.check_count <= OCU_MOST_BATCHED_CHECKS;
}

static void list_segments(const ocu_recording *recording, ocu_segment_list *list) {
  ocu_segment **link = &list->first;
  for (ocu_command *next = recording->commands.first; next;) {
    ocu_segment run = {.first = next};
    for (; can_join(&run, next); next = next->next) {
      run.last = next;
      run.kernel_count++;
      run.step_count += next->fused.program->step_count;
      run.check_count += next->fused.check_count;
    }
    next = run.last ? next : next->next;
    if (run.kernel_count < FEWEST_KERNELS || !(*link = malloc(sizeof **link)))
      continue;
    **link = run;
    link = &(*link)->next;
  }
}

typedef struct {
  int count;
  ocu_buffer *each[MOST_SPARES]; /* which their earlier slots hold */
} spare_list;

static bool take_memory(size_t bytes, ocu_segment_list *list, ocu_buffer **buffer) {
  if (all_fixed_bytes + bytes > ocu_pool_limit() / FIXED_SHARE ||
      ocu_buffer_new(bytes, buffer) != OCU_OK)
    return false;
  all_fixed_bytes += (*buffer)->capacity;
  list->fixed_bytes += (*buffer)->capacity;
  return true;
}

/* The latest spare is the likeliest to be in the cache. */
static bool fix(ocu_slot *slot, spare_list *spares, ocu_segment_list *list) {
  int k = spares->count - 1;
  while (k >= 0 && spares->each[k]->bytes != slot->bytes)
    k--;
  if (k < 0)
    return slot->is_fixed = take_memory(slot->bytes, list, &slot->buffer);
  slot->buffer = ocu_buffer_retain(spares->each[k]);
  for (spares->count--; k < spares->count; k++)
    spares->each[k] = spares->each[k + 1];
  return slot->is_fixed = true;
}

static void add_spare(spare_list *spares, ocu_buffer *buffer) {
  for (int k = 0; k < spares->count; k++)
    if (spares->each[k] == buffer)
      return;
  if (spares->count < MOST_SPARES)
    spares->each[spares->count++] = buffer;
}

static bool fix_slots(ocu_recording *recording, const bool *is_movable, ocu_segment_list *list) {
  spare_list spares = {0};
  for (const ocu_command *command = recording->commands.first; command; command = command->next) {
    OCU_EACH_ACCESS(access, command) {
      ocu_slot *const slot = &recording->slots[access->slot];
      if (!is_movable[access->slot] && !slot->is_fixed && !fix(slot, &spares, list))
        return false;
    }
    OCU_EACH_ACCESS(access, command) {
      const ocu_slot *const slot = &recording->slots[access->slot];
      if (slot->is_fixed && slot->kind == OCU_SLOT_TEMPORARY && slot->last_use == command)
        add_spare(&spares, slot->buffer);
    }
  }
  return true;
}

/* One after another, the segments can share it. */
static bool give_partials(ocu_segment_list *list) {
  size_t bytes = 1;
  for (const ocu_segment *segment = list->first; segment; segment = segment->next)
    OCU_EACH_COMMAND(each, segment) {
      if (ocu_fused_partial_bytes(&each->fused) > bytes)
        bytes = ocu_fused_partial_bytes(&each->fused);
    }
  if (!take_memory(bytes, list, &list->first->partials))
    return false;
  for (ocu_segment *segment = list->first->next; segment; segment = segment->next)
    segment->partials = ocu_buffer_retain(list->first->partials);
  return true;
}

void ocu_find_segments(ocu_recording *recording, ocu_segment_list *list) {
  bool *const is_movable = malloc((size_t)recording->slot_count + 1);
  if (!is_movable)
    return;
  find_movable_slots(recording, is_movable);
  list_segments(recording, list);
  const bool has_failed =
      list->first && !(fix_slots(recording, is_movable, list) && give_partials(list));
  free(is_movable);
  if (!has_failed)
    return;
  ocu_segments_clear(list);
  for (ocu_slot *slot = recording->slots; slot < recording->slots + recording->slot_count; slot++)
    if (slot->kind == OCU_SLOT_TEMPORARY) {
      ocu_buffer_release(slot->buffer);
      slot->buffer = NULL;
      slot->is_fixed = false;
    }
}

void ocu_segments_clear(ocu_segment_list *list) {
  while (list->first) {
    ocu_segment *const segment = list->first;
    list->first = segment->next;
    ocu_sequence_clear(&segment->sequence);
    ocu_buffer_release(segment->partials);
    free(segment);
  }
  all_fixed_bytes -= list->fixed_bytes;
  list->fixed_bytes = 0;
}

static int count_specialized(const ocu_segment *segment) {
  int count = 0;
  OCU_EACH_COMMAND(each, segment) {
    count += each->fused.specialized && each->fused.specialized->kernel;
  }
  return count;
}

void ocu_segments_renew(ocu_segment_list *list) {
  for (ocu_segment *segment = list->first; segment; segment = segment->next)
    if (count_specialized(segment) > segment->specialized_count)
      ocu_sequence_clear(&segment->sequence);
}

/* The host may well read a result that is one number. */
static ocu_status bind(const ocu_recording *recording, const ocu_segment *segment,
                       ocu_command *command) {
  const ocu_fused *const fused = &command->fused;
  ocu_bind_slots(recording, command);
  ocu_unbind_slots(command);
  if (fused->parameters->geometry.splits > 1)
    fused->parameters->geometry.partials = segment->partials->data;
  for (const ocu_step *step = fused->program->steps;
       step < fused->program->steps + fused->program->step_count; step++)
    if (step->kind == OCU_STEP_REDUCE)
      ((ocu_results *)(ocu_fused_words(fused) + step->word))->mirror = NULL;
  for (const ocu_access *w = command->writes; w < command->writes + command->write_count; w++)
    if (recording->slots[w->slot].is_result)
      OCU_TRY(ocu_reserve_mirror(fused, w->step, recording->slots[w->slot].buffer));
  return OCU_OK;
}

/* Leaves the sequence empty if some kernel is still interpreted. */
static ocu_status add_launches(const ocu_recording *recording, ocu_segment *segment) {
  segment->specialized_count = count_specialized(segment);
  OCU_EACH_COMMAND(each, segment) {
    ocu_fused_launch launch = {.partials = segment->partials, .sequence = &segment->sequence};
    OCU_TRY(bind(recording, segment, each));
    OCU_TRY(ocu_fused_prepare(&each->fused, &launch));
    if (launch.interpreter) {
      ocu_sequence_clear(&segment->sequence);
      break;
    }
    OCU_TRY(ocu_fused_run(&each->fused, &launch));
  }
  return OCU_OK;
}

static bool may_change(const ocu_recording *recording, const ocu_command *command) {
  bool answer = command->fused.use_count > 0 || command->fused.check_count > 0;
  OCU_EACH_ACCESS(access, command) {
    answer |= !recording->slots[access->slot].is_fixed;
  }
  return answer;
}

static ocu_status update_launches(const ocu_recording *recording, ocu_segment *segment) {
  size_t next = 0;
  OCU_EACH_COMMAND(each, segment) {
    const bool changes = may_change(recording, each);
    if (changes)
      OCU_TRY(bind(recording, segment, each));
    for (int left = ocu_fused_passes(&each->fused) - 1; left >= 0; left--, next++) {
      each->fused.parameters->geometry.is_totals_pass = left;
      if (changes)
        OCU_TRY(ocu_sequence_update(&segment->sequence, next, each->fused.parameters));
    }
  }
  return OCU_OK;
}

static ocu_status trace_taints(const ocu_recording *recording, const ocu_segment *segment) {
  ocu_taint *taint = NULL;
  bool has_taints = segment->check_count > 0;
  OCU_EACH_COMMAND(each, segment) {
    OCU_EACH_ACCESS(access, each) {
      ocu_buffer *const buffer = recording->slots[access->slot].buffer;
      if (buffer->taint)
        OCU_TRY(ocu_taint_of(buffer, &taint)); /* which waits if it has grown too deep */
      has_taints |= buffer->taint != NULL;
    }
  }
  if (!has_taints)
    return OCU_OK;
  ocu_status status = ocu_domain_begin_batch(segment->check_count);
  OCU_EACH_COMMAND(each, segment) {
    ocu_bind_slots(recording, each);
    status = status == OCU_OK ? ocu_trace_taints(each) : status;
    ocu_unbind_slots(each);
    ocu_drop_dead_taints(recording, each);
  }
  ocu_domain_end_batch();
  return status;
}

static ocu_status prepare_launches(const ocu_recording *recording, ocu_segment *segment) {
  if (segment->sequence.count == 0)
    OCU_TRY(add_launches(recording, segment));
  if (segment->sequence.count == 0)
    return OCU_OK;
  OCU_TRY(trace_taints(recording, segment));
  OCU_EACH_COMMAND(each, segment) {
    for (int k = 0; k < each->write_count; k++)
      ocu_buffer_note_change(recording->slots[each->writes[k].slot].buffer);
  }
  return update_launches(recording, segment);
}

ocu_status ocu_segment_run(const ocu_recording *recording, ocu_segment *segment, bool *has_run) {
  *has_run = false;
  if (ocu_activity_is_observed())
    return OCU_OK;
  const ocu_status status = prepare_launches(recording, segment);
  if (status != OCU_OK)
    ocu_sequence_clear(&segment->sequence);
  *has_run = segment->sequence.count > 0;
  return *has_run ? ocu_sequence_launch(&segment->sequence) : status;
}
