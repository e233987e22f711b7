/* Launches a fused command: by its own kernel if that is ready, and else by the interpreter. */
#ifndef OCU_RUN_FUSED_H
#define OCU_RUN_FUSED_H

#include "compile/command.h"
#include "device/sequence.h"
#include "run/route.h"

/* Start it as {0}, and release PARTIALS afterwards. */
typedef struct {
  ocu_generated_kernel *record;
  const ocu_kernel *interpreter; /* NULL if the record's kernel runs */
  ocu_buffer *partials;
  ocu_sequence *sequence; /* if set, a compiled kernel's launches are added to it instead */
} ocu_fused_launch;

/* Its launches. In the geometry of each, is_totals_pass counts those still to come. */
int ocu_fused_passes(const ocu_fused *fused);
/* The memory that it needs as PARTIALS, which a caller may give. */
size_t ocu_fused_partial_bytes(const ocu_fused *fused);
/* Does all that may wait or compute other values. */
ocu_status ocu_fused_prepare(const ocu_fused *fused, ocu_fused_launch *launch);
ocu_status ocu_fused_run(const ocu_fused *fused, const ocu_fused_launch *how);

extern const ocu_source_writer ocu_interpreter_writer;

#endif
