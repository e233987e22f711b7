/* Runs commands. */
#ifndef OCU_RUN_EXECUTE_H
#define OCU_RUN_EXECUTE_H

#include "compile/command.h"

/* On the buffers that its accesses now name. */
ocu_status ocu_execute(const ocu_command *command);
/* Runs the list and empties it. An active recording takes its commands. */
ocu_status ocu_execute_once(ocu_command_list *list);

/* All that running a fused command does to taints and flags, for one that is launched otherwise. */
ocu_status ocu_trace_taints(const ocu_command *command);
/* If STEP is a full reduction, it will write its result to the host too. */
ocu_status ocu_reserve_mirror(const ocu_fused *fused, int step, ocu_buffer *written);

ocu_status ocu_copy_buffer(ocu_buffer *to, ocu_buffer *from);

#endif
