#include "replay/specialized.h"

#include <stdlib.h>
#include <string.h>

#include "compile/generate.h"
#include "core/table.h"
#include "run/route.h"

/* A program with more, as where a bound moves with each step, keeps its general kernel. */
enum { MOST_VARIANTS = 4 };

typedef struct {
  ocu_specialization fixed;
  int64_t uses;
  ocu_generated_kernel *record;
} variant;

/* Those of one program. */
typedef struct {
  int count; /* stops at one too many */
  variant *each[MOST_VARIANTS];
} variant_list;

static void free_variants(void *value) {
  variant_list *const list = value;
  for (int k = 0; k < MOST_VARIANTS; k++)
    free(list->each[k]);
  free(list);
}

static void clear_programs(ocu_table *programs) {
  ocu_table_clear(programs, free_variants);
}

static size_t bytes_of(const ocu_program *program) {
  return ocu_program_bytes(&program->variant, program->step_count);
}

static ocu_status find_variants(ocu_table *programs, const ocu_program *program,
                                variant_list **list) {
  if ((*list = ocu_table_find(programs, program, bytes_of(program))))
    return OCU_OK;
  if (!(*list = calloc(1, sizeof **list)))
    return ocu_fail_host_memory();
  const ocu_status status = ocu_table_insert(programs, program, bytes_of(program), *list);
  if (status != OCU_OK)
    free(*list);
  return status;
}

/* *FOUND stays NULL if the command is to keep its general kernel. */
static ocu_status find_variant(ocu_table *programs, const ocu_command *command, variant **found) {
  variant_list *list = NULL;
  if (!ocu_gains_by_specializing(command))
    return OCU_OK;
  OCU_TRY(find_variants(programs, command->fused.program, &list));
  if (list->count > MOST_VARIANTS)
    return OCU_OK;
  ocu_specialization fixed;
  ocu_specialize(command, &fixed);
  const size_t bytes = ocu_specialization_bytes(&fixed);
  for (int k = 0; k < list->count && !*found; k++)
    *found = memcmp(&list->each[k]->fixed, &fixed, bytes) == 0 ? list->each[k] : NULL;
  if (*found || ++list->count > MOST_VARIANTS)
    return OCU_OK;
  if (!(*found = list->each[list->count - 1] = calloc(1, sizeof **found)))
    return ocu_fail_host_memory();
  memcpy(&(*found)->fixed, &fixed, bytes);
  return OCU_OK;
}

typedef struct {
  const ocu_program *program;
  const ocu_specialization *fixed;
} specialized_program;

static void write_source(const void *context, ocu_text *name, ocu_text *source) {
  const specialized_program *const kernel = context;
  ocu_generate(kernel->program, kernel->fixed, name, source);
}

static ocu_status request(const ocu_program *program, variant *wanted) {
  __attribute__((cleanup(ocu_text_free))) ocu_text key = {0};
  ocu_text_append(&key, program, bytes_of(program));
  ocu_text_append(&key, &wanted->fixed, ocu_specialization_bytes(&wanted->fixed));
  if (key.failed)
    return ocu_fail_host_memory();
  OCU_TRY(ocu_route_find(key.data, key.size, &wanted->record));
  return ocu_route_wish(
      wanted->record,
      &(ocu_source_writer){write_source, &(specialized_program){program, &wanted->fixed}, false});
}

ocu_status ocu_request_specialized(ocu_recording *recording, int64_t least_uses) {
  __attribute__((cleanup(clear_programs))) ocu_table programs = {0};
  for (const ocu_command *command = recording->commands.first; command; command = command->next) {
    variant *found = NULL;
    OCU_TRY(find_variant(&programs, command, &found));
    if (found)
      found->uses++;
  }
  for (ocu_command *command = recording->commands.first; command; command = command->next) {
    variant *found = NULL;
    OCU_TRY(find_variant(&programs, command, &found));
    if (!found || found->uses < least_uses)
      continue;
    if (!found->record)
      OCU_TRY(request(command->fused.program, found));
    command->fused.specialized = found->record;
  }
  return OCU_OK;
}

ocu_status ocu_collect_specialized(const ocu_recording *recording, bool *are_awaited) {
  *are_awaited = false;
  for (const ocu_command *command = recording->commands.first; command; command = command->next) {
    bool is_awaited = false;
    if (command->kind == OCU_COMMAND_FUSED && command->fused.specialized)
      OCU_TRY(ocu_route_collect(command->fused.specialized, &is_awaited));
    *are_awaited |= is_awaited;
  }
  return OCU_OK;
}
