/* Compiling in the background. The compiler runs in a process of its own, kernel-compiler, so that
   Octave can exit, fork or be interrupted at any time, and the results still reach the cache.

   Each job is a file in memory, whose descriptor goes over a socket. It starts with a byte for the
   outcome, then has the cache's folder, which may be empty, and the kernel's key. The server adds
   the image at the end, and then sets the outcome. */
#ifndef OCU_DEVICE_COMPILE_SERVER_H
#define OCU_DEVICE_COMPILE_SERVER_H

#include "device/kernel.h"

typedef enum { OCU_JOB_WAITING, OCU_JOB_DONE, OCU_JOB_FAILED, OCU_JOB_DEFERRED } ocu_job_outcome;
enum { OCU_MOST_DEFERRED_JOBS = 48 };

/* For the open device, until its context ends. If it cannot start, every job fails. A server that
   BUILDS_FIXED_KERNELS also adds to the cache those that installation could not build. */
void ocu_compile_server_start(bool builds_fixed_kernels);

typedef struct ocu_compilation ocu_compilation;

/* For a generated source. */
ocu_status ocu_compilation_start(const ocu_source *source, ocu_compilation **compilation);
/* Has it compiled into the cache once this context has ended, for the next run of the same script.
 */
ocu_status ocu_compilation_defer(const ocu_source *source);
/* Loads the kernel if it is ready. It never waits. */
ocu_status ocu_compilation_collect(ocu_compilation *compilation, const ocu_kernel **kernel,
                                   bool *has_failed);
void ocu_compilation_free(ocu_compilation *compilation); /* accepts NULL */

#endif
