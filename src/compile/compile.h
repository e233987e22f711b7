/* From the graph to commands. */
#ifndef OCU_COMPILE_COMPILE_H
#define OCU_COMPILE_COMPILE_H

#include "compile/command.h"
#include "compile/job.h"

typedef struct {
  /* If there are any there is nothing else: compute the first, and ask again. */
  ocu_prerequisites prerequisites;
  ocu_command_list commands;
  /* The nodes that are data once the commands have run. The commands hold their buffers. */
  int result_count;
  struct {
    ocu_array *node;
    ocu_buffer *buffer;
  } results[OCU_MAX_RESULTS];
} ocu_compiled;

/* The target is no reshape, and no second result. The graph must not change meanwhile, so the pool
   may not reclaim memory. The caller frees the commands, after a failure too. */
ocu_status ocu_compile(const ocu_compile_job *job, ocu_compiled *compiled);

#endif
