/* The pipeline behind large transfers. A host array's time goes to page faults and to copying on
   one thread, not to the link, so each core moves its own chunks through its own pinned memory. */
#ifndef OCU_DEVICE_STAGING_H
#define OCU_DEVICE_STAGING_H

#include "device/driver.h"

/* Launches work on STREAM that turns COUNT elements at IN into as many at OUT, both on the
   device. Several threads call it at once. */
typedef ocu_status (*ocu_chunk_function)(const void *context, void *out, const void *in,
                                         size_t count, ocu_stream *stream);

/* With no FUNCTION, exactly one side is on the host. With one, both are. */
typedef struct {
  char *out;
  const char *in;
  size_t out_element_bytes;
  size_t in_element_bytes;
  size_t count;
  bool is_in_on_host;
  bool is_out_on_host;
  ocu_chunk_function function;
  const void *context;
} ocu_staged_job;

enum { OCU_CHUNK_BYTES = 2 << 20 }; /* one huge page */

ocu_status ocu_run_staged(const ocu_staged_job *job);

#endif
