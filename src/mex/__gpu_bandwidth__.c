/* SECONDS = __gpu_bandwidth__ (BYTES) times one copy of that size in five ways: to the device from
   pageable and from pinned memory, back to each, and on the device. Pageable copies go the way
   gpuArray and gather do. Each time is the least of several rounds, and the data is checked. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/clock.h"
#include "device/device.h"
#include "device/pool.h"
#include "device/transfer.h"
#include "mex/bridge.h"

typedef enum { PAGEABLE_UP, PINNED_UP, PAGEABLE_DOWN, PINNED_DOWN, ON_DEVICE, WAYS } way;

typedef struct {
  const ocu_driver *driver;
  size_t bytes;
  unsigned char *pageable, *pinned;
  ocu_buffer *first, *second;
} buffers;

static ocu_status copy(const buffers *b, way how) {
  switch (how) {
  case PAGEABLE_UP: return ocu_upload(b->first->data, b->pageable, b->bytes);
  case PAGEABLE_DOWN: return ocu_download(b->pageable, b->second->data, b->bytes);
  case PINNED_UP:
    return b->driver->copy(b->first->data, b->pinned, b->bytes, OCU_HOST_TO_DEVICE, NULL);
  case PINNED_DOWN:
    return b->driver->copy(b->pinned, b->second->data, b->bytes, OCU_DEVICE_TO_HOST, NULL);
  default: return ocu_copy_on_device(b->second->data, b->first->data, b->bytes);
  }
}

static ocu_status time_copy(const buffers *b, way how, double *seconds) {
  enum { ROUNDS = 4, ROUND_BYTES = 64 << 20, MIN_REPEATS = 2, MAX_REPEATS = 32 };
  const size_t wanted = MIN_REPEATS + ROUND_BYTES / b->bytes;
  const int repeats = wanted < MAX_REPEATS ? (int)wanted : MAX_REPEATS;
  *seconds = INFINITY;
  for (int round = 0; round < ROUNDS; round++) {
    OCU_TRY(ocu_check_interrupt());
    OCU_TRY(ocu_device_wait());
    const double start = ocu_clock_seconds();
    for (int i = 0; i < repeats; i++)
      OCU_TRY(ocu_device_check(copy(b, how)));
    OCU_TRY(ocu_device_wait());
    *seconds = fmin(*seconds, (ocu_clock_seconds() - start) / repeats);
  }
  return OCU_OK;
}

static ocu_status round_trip(const buffers *b, unsigned char *host, way up, way down,
                             double *seconds) {
  enum { PERIOD = 251 };
  for (size_t i = 0; i < b->bytes; i++)
    host[i] = (unsigned char)((i + up) % PERIOD);
  OCU_TRY(time_copy(b, up, &seconds[up]));
  OCU_TRY(time_copy(b, ON_DEVICE, &seconds[ON_DEVICE]));
  memset(host, 0, b->bytes);
  OCU_TRY(time_copy(b, down, &seconds[down]));
  for (size_t i = 0; i < b->bytes; i++)
    if (host[i] != (i + up) % PERIOD)
      return ocu_fail(OCU_DRIVER_FAILED, "byte %zu came back changed from the device", i);
  return OCU_OK;
}

static ocu_status measure(buffers *b, double *seconds) {
  OCU_TRY(ocu_device_open(&b->driver));
  OCU_TRY(ocu_buffer_new(b->bytes, &b->first));
  OCU_TRY(ocu_buffer_new(b->bytes, &b->second));
  OCU_TRY(b->driver->allocate_pinned(b->bytes, (void **)&b->pinned));
  b->pageable = malloc(b->bytes);
  if (!b->pageable)
    return ocu_fail_host_memory();
  OCU_TRY(round_trip(b, b->pageable, PAGEABLE_UP, PAGEABLE_DOWN, seconds));
  return round_trip(b, b->pinned, PINNED_UP, PINNED_DOWN, seconds);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  const double bytes = nrhs == 1 ? mxGetScalar(prhs[0]) : 0;
  if (!(bytes >= 1 && bytes <= 0x1p53))
    ocu_mex_check("gpu_bandwidth", ocu_fail(OCU_PAST_LIMIT, "a size is from 1 to 2^53 bytes"));
  plhs[0] = mxCreateDoubleMatrix(1, WAYS, mxREAL);
  buffers b = {.bytes = (size_t)bytes};
  const ocu_status status = measure(&b, mxGetDoubles(plhs[0]));
  free(b.pageable);
  if (b.pinned)
    b.driver->release_pinned(b.pinned);
  ocu_buffer_release(b.first);
  ocu_buffer_release(b.second);
  ocu_mex_check("gpu_bandwidth", status);
}
