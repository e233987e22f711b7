/* With a whole recording in view: which work is needed, and for how long each buffer is. */
#ifndef OCU_REPLAY_LIFETIMES_H
#define OCU_REPLAY_LIFETIMES_H

#include "run/recording.h"

/* A command's reads, and then its writes. */
#define OCU_EACH_ACCESS(access, command)                                                           \
  for (int access##_at = 0; access##_at < (command)->read_count + (command)->write_count;          \
       access##_at++)                                                                              \
    for (ocu_access *access = access##_at < (command)->read_count                                  \
                                  ? &(command)->reads[access##_at]                                 \
                                  : &(command)->writes[access##_at - (command)->read_count];       \
         access && access->slot != OCU_NONE; access = NULL)

/* Drops the commands and stores that no result or guard rests on, and sets each slot's last use. */
ocu_status ocu_plan_lifetimes(ocu_recording *recording);

/* A fixed buffer outlives its value. Its taint must reach neither the next value, nor a wait. */
void ocu_drop_taint(const ocu_slot *slot);
/* For the slots whose last use is COMMAND. */
void ocu_drop_dead_taints(const ocu_recording *recording, const ocu_command *command);

/* Points the command at its slots' present buffers. */
void ocu_bind_slots(const ocu_recording *recording, ocu_command *command);
/* The command owns none of those, so this must follow. */
void ocu_unbind_slots(ocu_command *command);

#endif
