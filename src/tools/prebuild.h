/* Compiles the interpreter and the fixed kernels ahead of their use. */
#ifndef OCU_TOOLS_PREBUILD_H
#define OCU_TOOLS_PREBUILD_H

#include "device/driver.h"

/* Into FOLDER, on so many THREADS, passing over those that are there. The folder SHARED, unless
   NULL, is searched before the compiler is asked, and gets a copy. Both paths end with slashes. */
ocu_status ocu_prebuild(const ocu_driver *driver, int capability, const char *folder,
                        const char *shared, size_t threads);
/* Runs WORK on this thread and on more, up to COUNT in all. */
void ocu_run_threads(void *(*work)(void *), void *argument, size_t count);

#endif
