/* Turns preprocessed CUDA into C++ for src/include/emulator. Every line keeps its number. */
#ifndef OCU_EMULATOR_REWRITE_H
#define OCU_EMULATOR_REWRITE_H

#include "core/text.h"

typedef struct {
  ocu_text text; /* the caller frees it, also after a failure */
  /* The source may count on a warp's lanes moving together, or wait on other threads' stores. */
  bool needs_lockstep;
} ocu_rewritten;

ocu_status ocu_rewrite(const char *source, size_t size, bool is_checked, ocu_rewritten *result);

#endif
