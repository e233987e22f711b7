/* Runs blocks. Threads run one after another until one has to wait; then they become fibers. */
#ifndef OCU_EMULATOR_BLOCK_H
#define OCU_EMULATOR_BLOCK_H

#include "device/emulator/worker.h"

/* What the scheduler tells the checks. */
typedef struct ocu_block_observer {
  void (*begin_block)(void);
  void (*warp_met)(unsigned warp, uint32_t lanes);
  void (*barrier)(ocu_worker *worker);
  void (*end_block)(ocu_worker *worker);
} ocu_block_observer;

/* Claims and runs JOB's blocks on this thread until none is left. False when memory is short. */
bool ocu_run_blocks(ocu_job *job);

#endif
