/* Gives a recording's repeated commands kernels that are compiled for their very sizes. */
#ifndef OCU_REPLAY_SPECIALIZED_H
#define OCU_REPLAY_SPECIALIZED_H

#include "run/recording.h"

/* Asks for the kernels that at least LEAST_USES of its commands would share. */
ocu_status ocu_request_specialized(ocu_recording *recording, int64_t least_uses);
/* Loads those that have arrived. *ARE_AWAITED says whether more may. */
ocu_status ocu_collect_specialized(const ocu_recording *recording, bool *are_awaited);

#endif
