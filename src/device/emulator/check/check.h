/* -check: runs a launch on one host thread, and watches its accesses and barriers. */
#ifndef OCU_EMULATOR_CHECK_H
#define OCU_EMULATOR_CHECK_H

#include "device/emulator/worker.h"

/* False when memory is short. */
bool ocu_check_run(ocu_job *job);

#endif
