/* CUDA source as tokens, without its comments. */
#ifndef OCU_LAUNCH_TOKENS_H
#define OCU_LAUNCH_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

OCU_BEGIN_C

typedef struct {
  const char *start;
  const char *end;
} ocu_span;

ocu_span ocu_span_of(const char *text);
bool ocu_span_is(ocu_span span, const char *text);
bool ocu_span_equal(ocu_span a, ocu_span b);
bool ocu_span_is_name(ocu_span span);
/* For "%.*s" in a message, cut to a readable length. */
int ocu_span_width(ocu_span span);

/* Takes a word, a literal or one other character off the front of TEXT. False at its end. */
bool ocu_next_token(ocu_span *text, ocu_span *token);
/* After the first of the two BRACKETS, takes off all up to its match. False if there is none. */
bool ocu_take_group(ocu_span *text, const char *brackets, ocu_span *inside);

/* Compilers descend into brackets by recursion, and NVRTC runs on Octave's own stack. */
enum { OCU_MAX_NESTING = 256 };
ocu_status ocu_check_nesting(ocu_span source);

OCU_END_C
#endif
