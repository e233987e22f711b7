/* Copies to, from and on the device. Large ones are staged through pinned memory by many threads.
 */
#ifndef OCU_DEVICE_TRANSFER_H
#define OCU_DEVICE_TRANSFER_H

#include "device/staging.h"

OCU_BEGIN_C

/* Done with the host memory on return. */
ocu_status ocu_upload(void *device, const void *host, size_t bytes);
ocu_status ocu_download(void *host, const void *device, size_t bytes);
/* Stands for the download of BYTES that a kernel writes to pinned memory itself. */
ocu_status ocu_await_mirror(size_t bytes);
ocu_status ocu_copy_on_device(void *to, const void *from, size_t bytes);
ocu_status ocu_fill(void *device, unsigned char byte, size_t bytes);

/* Passes a host array through the device in chunks, so it may exceed the device's memory. */
ocu_status ocu_stream_through(void *out, size_t out_element_bytes, const void *in,
                              size_t in_element_bytes, size_t count, ocu_chunk_function function,
                              const void *context);

/* Asks for huge pages under fresh host memory that a transfer is about to fill. */
void ocu_prepare_host_memory(void *host, size_t bytes);

OCU_END_C
#endif
