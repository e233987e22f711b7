#include "device/transfer.h"

#include <string.h>
#include <sys/mman.h>

#include "device/activity.h"
#include "device/device.h"
#include "device/host_pool.h"
#include "device/staging.h"

enum {
  STAGED_BYTES = 2 * OCU_CHUNK_BYTES, /* below this, starting threads costs more than it saves */
  /* The driver sends ordinary memory up to this size behind the work in hand, but waits for that
     work before it sends more, or fetches any. */
  QUEUED_BYTES = 64 << 10,
  RELAYED_BYTES = 512 << 10,
  RELAY_BYTES = 4 * RELAYED_BYTES,
  RELAY_GRAIN = 256,
};

static ocu_status drain(const ocu_driver *driver) {
  OCU_TRY(ocu_device_check(driver->wait_for_stream(NULL)));
  ocu_device.relay.used = 0;
  return OCU_OK;
}

/* Small transfers pass through pinned memory. */
static ocu_status copy_by_relay(const ocu_driver *driver, void *to, const void *from, size_t bytes,
                                ocu_direction direction) {
  OCU_TRY(ocu_device_pin(&ocu_device.relay.pinned, RELAY_BYTES));
  if (ocu_device.relay.used + bytes > RELAY_BYTES)
    OCU_TRY(drain(driver));
  char *place = (char *)ocu_device.relay.pinned + ocu_device.relay.used;
  ocu_device.relay.used += (bytes + RELAY_GRAIN - 1) / RELAY_GRAIN * RELAY_GRAIN;
  if (direction == OCU_HOST_TO_DEVICE)
    return ocu_device_check(
        driver->copy(to, memcpy(place, from, bytes), bytes, OCU_PINNED_TO_DEVICE, NULL));
  OCU_TRY(ocu_device_check(driver->copy(place, from, bytes, direction, NULL)));
  OCU_TRY(drain(driver));
  memcpy(to, place, bytes);
  return OCU_OK;
}

static ocu_status copy(void *to, const void *from, size_t bytes, ocu_direction direction) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  const bool is_direct = direction == OCU_DEVICE_TO_DEVICE ||
                         (direction == OCU_DEVICE_TO_HOST && ocu_host_pool_is_pinned(to));
  /* Pinned memory is read only when the copy runs, by when the caller may have changed it. */
  const bool is_queued =
      direction == OCU_DEVICE_TO_DEVICE ||
      (direction == OCU_HOST_TO_DEVICE && bytes <= QUEUED_BYTES && !ocu_host_pool_is_pinned(from));
  if (!is_direct && !is_queued && bytes <= RELAYED_BYTES)
    return copy_by_relay(driver, to, from, bytes, direction);
  if (!is_direct && bytes >= STAGED_BYTES) {
    if (direction == OCU_DEVICE_TO_HOST)
      ocu_prepare_host_memory(to, bytes);
    const ocu_staged_job job = {.out = to,
                                .in = from,
                                .out_element_bytes = 1,
                                .in_element_bytes = 1,
                                .count = bytes,
                                .is_in_on_host = direction == OCU_HOST_TO_DEVICE,
                                .is_out_on_host = direction == OCU_DEVICE_TO_HOST};
    return ocu_run_staged(&job);
  }
  OCU_TRY(ocu_device_check(driver->copy(to, from, bytes, direction, NULL)));
  return is_queued ? OCU_OK : drain(driver);
}

static ocu_status observed_copy(ocu_activity_kind kind, void *to, const void *from, size_t bytes,
                                ocu_direction direction) {
  if (bytes == 0)
    return OCU_OK;
  ocu_activity activity = {.kind = kind, .name = ocu_activity_name(kind), .bytes = bytes};
  ocu_activity_begin(&activity);
  const ocu_status status = copy(to, from, bytes, direction);
  ocu_activity_end(&activity);
  return status;
}

ocu_status ocu_upload(void *device, const void *host, size_t bytes) {
  return observed_copy(OCU_ACTIVITY_UPLOAD, device, host, bytes, OCU_HOST_TO_DEVICE);
}

ocu_status ocu_download(void *host, const void *device, size_t bytes) {
  OCU_TRY(observed_copy(OCU_ACTIVITY_DOWNLOAD, host, device, bytes, OCU_DEVICE_TO_HOST));
  return bytes > 0 && ocu_hook.after_wait ? ocu_hook.after_wait() : OCU_OK;
}

ocu_status ocu_await_mirror(size_t bytes) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  ocu_activity activity = {.kind = OCU_ACTIVITY_DOWNLOAD, .name = "download", .bytes = bytes};
  ocu_activity_begin(&activity);
  const ocu_status status = driver->wait_for_stream(NULL);
  ocu_activity_end(&activity);
  OCU_TRY(ocu_device_check(status));
  return ocu_hook.after_wait ? ocu_hook.after_wait() : OCU_OK;
}

ocu_status ocu_copy_on_device(void *to, const void *from, size_t bytes) {
  return observed_copy(OCU_ACTIVITY_COPY, to, from, bytes, OCU_DEVICE_TO_DEVICE);
}

ocu_status ocu_fill(void *device, unsigned char byte, size_t bytes) {
  if (bytes == 0)
    return OCU_OK;
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  ocu_activity activity = {.kind = OCU_ACTIVITY_FILL, .name = "fill", .bytes = bytes};
  ocu_activity_begin(&activity);
  const ocu_status status = driver->fill(device, byte, bytes);
  ocu_activity_end(&activity);
  return ocu_device_check(status);
}

ocu_status ocu_stream_through(void *out, size_t out_element_bytes, const void *in,
                              size_t in_element_bytes, size_t count, ocu_chunk_function function,
                              const void *context) {
  if (count == 0)
    return OCU_OK;
  const ocu_staged_job job = {out,  in,   out_element_bytes, in_element_bytes, count,
                              true, true, function,          context};
  ocu_activity up = {
      .kind = OCU_ACTIVITY_UPLOAD, .name = "upload", .bytes = count * in_element_bytes};
  ocu_activity down = {
      .kind = OCU_ACTIVITY_DOWNLOAD, .name = "download", .bytes = count * out_element_bytes};
  ocu_prepare_host_memory(out, down.bytes);
  ocu_activity_begin(&up);
  ocu_activity_begin(&down);
  const ocu_status status = ocu_run_staged(&job);
  ocu_activity_end(&down);
  ocu_activity_end(&up);
  return status;
}

void ocu_prepare_host_memory(void *host, size_t bytes) {
  if (bytes < STAGED_BYTES)
    return;
  const size_t skipped = -(uintptr_t)host % OCU_CHUNK_BYTES;
  madvise((char *)host + skipped, (bytes - skipped) / OCU_CHUNK_BYTES * OCU_CHUNK_BYTES,
          MADV_HUGEPAGE);
}
