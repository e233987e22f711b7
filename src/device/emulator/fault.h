/* Failures inside kernels. The first one stays pending until the driver reports it. */
#ifndef OCU_EMULATOR_FAULT_H
#define OCU_EMULATOR_FAULT_H

#include "core/status.h"
#include "device/emulator/worker.h"
#include "include/emulator/ocu/errors.h"

/* Turns the signals that kernels raise into faults. Others go on to the earlier handlers. */
void ocu_fault_catch_signals(void);

/* Records a failure after which the device still works. STATUS is what the driver reports. */
void ocu_fault_record(ocu_status status, cudaError_t code, const char *message);
/* Ends WORKER's launch with a fault that, as on a card, lasts until the device is closed. */
_Noreturn void ocu_fault_stop(ocu_worker *worker, cudaError_t code, const char *what);
/* Whether the driver's next launch may be interrupted, as a mex file's always may. */
void ocu_fault_allow_interrupt(bool is_allowed);
/* Ends WORKER's launch if it may be interrupted and the user has pressed Ctrl-C. */
void ocu_fault_poll_interrupt(ocu_worker *worker);

cudaError_t ocu_fault_pending(void);
/* Fails with the pending fault, if there is one, and forgets it unless it lasts. */
ocu_status ocu_fault_report(void);
void ocu_fault_clear(void);

#endif
