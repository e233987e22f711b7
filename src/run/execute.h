/* Runs lists of commands, and keeps them to run again. */
#ifndef OCU_RUN_EXECUTE_H
#define OCU_RUN_EXECUTE_H

#include "compile/command.h"

/* A list may run any number of times. Each time it reads what its inputs then hold, and writes to
   the same buffers. */
ocu_status ocu_execute(const ocu_command_list *list);
/* Runs the list and empties it. Its commands go to the kept list if there is one. */
ocu_status ocu_execute_once(ocu_command_list *list);
/* From now on, whatever the graph runs is added to KEPT; NULL ends that. Opaque calls and transfers
   are no commands. */
void ocu_keep_commands(ocu_command_list *kept);

ocu_status ocu_copy_buffer(ocu_buffer *to, ocu_buffer *from);

#endif
