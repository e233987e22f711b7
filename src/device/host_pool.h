/* Host memory for arrays that are gathered. Fresh memory costs more in page faults than the copy
   does, so a bounded amount is kept once its array has gone, and is pinned when it is used again:
   the card then writes straight into it. */
#ifndef OCU_DEVICE_HOST_POOL_H
#define OCU_DEVICE_HOST_POOL_H

#include "device/driver.h"

OCU_BEGIN_C

/* Whether an array of this size should have such memory. */
bool ocu_host_pool_suits(size_t bytes);
/* NULL if the host has no memory. */
void *ocu_host_pool_take(size_t bytes);
/* From any thread, and after the device has closed too. */
void ocu_host_pool_give_back(void *memory, size_t bytes);
/* Whether MEMORY lies in a block that is pinned for the open device. */
bool ocu_host_pool_is_pinned(const void *memory);
/* Frees what no array is using. */
void ocu_host_pool_trim(void);

OCU_END_C
#endif
