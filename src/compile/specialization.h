/* What is the same in every launch of a recorded kernel: its sizes, strides and bounds, and the
   distances between its reads of one array. A kernel that has them as constants takes the same
   argument and gives the same bits, with far less arithmetic on addresses. */
#ifndef OCU_COMPILE_SPECIALIZATION_H
#define OCU_COMPILE_SPECIALIZATION_H

#include "compile/command.h"
#include "core/text.h"

typedef struct {
  int32_t word;
  int32_t base; /* unless OCU_NONE, the word points VALUE bytes past this one */
  int64_t value;
} ocu_fixed_word;

/* Its first ocu_specialization_bytes can be compared as they are. */
typedef struct {
  ocu_geometry geometry;
  ocu_divisor axes[OCU_MAX_RANK];
  int64_t word_count;
  ocu_fixed_word words[OCU_MAX_WORDS];
} ocu_specialization;

static inline size_t ocu_specialization_bytes(const ocu_specialization *fixed) {
  return offsetof(ocu_specialization, words) + (size_t)fixed->word_count * sizeof *fixed->words;
}

/* Whether its kernel is long enough, and has such arithmetic to save. */
bool ocu_gains_by_specializing(const ocu_command *command);
/* For a fused command of a recording. */
void ocu_specialize(const ocu_command *command, ocu_specialization *fixed);
/* Statements that put the constants into the kernel's copy of its argument, p. */
void ocu_write_specialization(const ocu_specialization *fixed, int rank, ocu_text *source);

#endif
