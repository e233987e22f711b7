/* The runtime API's streams and events. All work is done at once, which is one of the orders that
   a card may choose. */
#include <math.h>
#include <stdlib.h>

#include "core/clock.h"
#include "device/emulator/runtime/runtime.h"

struct CUstream_st {
  unsigned int flags;
};

struct CUevent_st {
  unsigned int flags;
  double milliseconds; /* NaN until it is recorded */
};

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned int flags) {
  OCU_REQUIRE(stream && flags <= cudaStreamNonBlocking, cudaErrorInvalidValue);
  *stream = malloc(sizeof **stream);
  OCU_REQUIRE(*stream, cudaErrorMemoryAllocation);
  (*stream)->flags = flags;
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  const bool is_own = stream && stream != cudaStreamLegacy && stream != cudaStreamPerThread;
  if (is_own)
    free(stream);
  OCU_REQUIRE(is_own, cudaErrorInvalidResourceHandle);
  return cudaSuccess;
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned int flags) {
  OCU_REQUIRE(event, cudaErrorInvalidValue);
  *event = malloc(sizeof **event);
  OCU_REQUIRE(*event, cudaErrorMemoryAllocation);
  **event = (struct CUevent_st){flags, NAN};
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  const cudaError_t error = cudaEventSynchronize(event);
  free(event);
  return error;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  (void)stream;
  OCU_REQUIRE(event, cudaErrorInvalidResourceHandle);
  event->milliseconds = 1e-6 * (double)ocu_emu_nanoseconds();
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  OCU_REQUIRE(event, cudaErrorInvalidResourceHandle);
  return cudaSuccess;
}

static bool has_time(const struct CUevent_st *event) {
  return event && !(event->flags & cudaEventDisableTiming) && !isnan(event->milliseconds);
}

cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end) {
  OCU_REQUIRE(milliseconds, cudaErrorInvalidValue);
  OCU_REQUIRE(has_time(start) && has_time(end), cudaErrorInvalidResourceHandle);
  *milliseconds = (float)(end->milliseconds - start->milliseconds);
  return cudaSuccess;
}

long long ocu_emu_nanoseconds(void) {
  return ocu_clock_nanoseconds();
}
