/* Finds two threads that use one byte of shared memory with no barrier between them. */
#ifndef OCU_EMULATOR_RACES_H
#define OCU_EMULATOR_RACES_H

#include "device/emulator/memory.h"
#include "device/emulator/worker.h"

/* The record of accesses for BYTES of shared memory, for free to release; or NULL. */
void *ocu_races_new_shadow(size_t bytes);
/* Orders every access so far before every later one. */
void ocu_races_synchronize(void);
/* The same for LANES of one warp. */
void ocu_races_warp_met(unsigned warp, uint32_t lanes);
void ocu_races_access(ocu_worker *worker, const ocu_region *region, const char *address,
                      size_t bytes, int how, const void *site);
/* A write that met another thread's is a race only if it changed the value. Call this before
   the next access or barrier, when the value is there. */
void ocu_races_confirm(ocu_worker *worker);

#endif
