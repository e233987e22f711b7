/* Plants failures in the library: in its driver's calls, and in its own requests for host memory,
   threads and disk space. It also counts the memory that the library holds. */
#ifndef OCU_TEST_FAILURES_H
#define OCU_TEST_FAILURES_H

#include "core/status.h"

#include <stdbool.h>
#include <stddef.h>

/* Closes the device. From then on, every call passes through here. */
ocu_status failures_install(void);

/* Call number CALL from now fails, and if IS_LASTING so does every later one. */
void failures_plant(long call, bool is_lasting);
/* Lets calls succeed again. Gives the name of the first that failed, or "" if none did. */
const char *failures_end(void);
/* While it is on, no code can be loaded until the pool has given back what it keeps. */
void failures_crowd(bool is_on);
/* Whether MESSAGE gives a planted failure as its reason. */
bool failures_explain(const char *message);

/* Of those made since the installation. */
size_t failures_host_blocks(void);
size_t failures_device_bytes(void);

#endif
