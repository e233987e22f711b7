/* Launches: what the card refuses is refused here, and the rest goes to the team. */
#ifndef OCU_EMULATOR_LAUNCH_H
#define OCU_EMULATOR_LAUNCH_H

#include "core/status.h"
#include "device/emulator/device_limits.h"

unsigned ocu_launch_max_threads(const ocu_emu_kernel *kernel);
size_t ocu_launch_max_dynamic_shared(const ocu_emu_kernel *kernel);

#endif
