#include "compile/specialization.h"

#include <inttypes.h>
#include <string.h>

bool ocu_gains_by_specializing(const ocu_command *command) {
  enum { FEWEST_ELEMENTS = 1 << 14 };
  if (command->kind != OCU_COMMAND_FUSED || ocu_fused_elements(&command->fused) < FEWEST_ELEMENTS)
    return false;
  const ocu_program *const program = command->fused.program;
  bool answer = program->variant.rank > 1 || program->variant.skeleton != OCU_SKELETON_MAP;
  for (int i = 0; i < program->step_count; i++)
    answer |= program->steps[i].kind == OCU_STEP_WITHIN;
  return answer;
}

static void fix_word(ocu_specialization *fixed, int word, int base, uint64_t value) {
  fixed->words[fixed->word_count++] = (ocu_fixed_word){word, base, (int64_t)value};
}

void ocu_specialize(const ocu_command *command, ocu_specialization *fixed) {
  const ocu_fused *const fused = &command->fused;
  const ocu_program *const program = fused->program;
  const uint64_t *const words = ocu_fused_words(fused);
  memset(fixed, 0, offsetof(ocu_specialization, words));
  fixed->geometry = fused->parameters->geometry;
  fixed->geometry.is_totals_pass = 0;
  fixed->geometry.partials = fixed->geometry.arrivals = NULL;
  memcpy(fixed->axes, fused->parameters->rest, program->variant.rank * sizeof *fixed->axes);
  for (const ocu_step *step = program->steps; step < program->steps + program->step_count; step++)
    for (int k = 0; step->kind == OCU_STEP_WITHIN && k < 2; k++)
      fix_word(fixed, step->word + k, OCU_NONE, words[step->word + k]);
  for (int word = program->first_stride_word; word < program->word_count; word++)
    fix_word(fixed, word, OCU_NONE, words[word]);
  for (const ocu_access *read = command->reads; read < command->reads + command->read_count;
       read++) {
    const ocu_access *first = command->reads;
    while (first->slot != read->slot)
      first++;
    if (first != read)
      fix_word(fixed, read->word, first->word, read->offset - first->offset);
  }
}

static void write_divisor(const char *name, int k, const ocu_divisor *divisor, ocu_text *source) {
  ocu_text_print(source, "  p.%s[%d] = {%lluULL, %lluULL, %lluULL};\n", name, k, divisor->extent,
                 divisor->multiplier, divisor->shift);
}

static void write_geometry(const ocu_geometry *g, ocu_text *source) {
#define FIX(field) ocu_text_print(source, "  p.g." #field " = %lld;\n", (long long)g->field)
  FIX(count);
  FIX(is_tiled);
  FIX(along_bits);
  FIX(band_bits);
  FIX(skew_mask);
  FIX(length);
  FIX(split_length);
  FIX(splits);
  FIX(lane_bits);
  FIX(are_lanes_adjacent);
#undef FIX
  for (int k = 0; k < 2; k++)
    write_divisor("g.tiles", k, &g->tiles[k], source);
}

void ocu_write_specialization(const ocu_specialization *fixed, int rank, ocu_text *source) {
  write_geometry(&fixed->geometry, source);
  for (int axis = 0; axis < rank; axis++)
    write_divisor("axes", axis, &fixed->axes[axis], source);
  for (const ocu_fixed_word *w = fixed->words; w < fixed->words + fixed->word_count; w++)
    if (w->base == OCU_NONE)
      ocu_text_print(source, "  p.w%d = %" PRId64 ";\n", w->word, w->value);
    else
      ocu_text_print(source, "  p.w%d = decltype(p.w%d)((const char *)p.w%d + %" PRId64 ");\n",
                     w->word, w->word, w->base, w->value);
}
