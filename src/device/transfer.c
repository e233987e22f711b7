#include "device/transfer.h"

#include <sys/mman.h>

#include "device/activity.h"
#include "device/device.h"
#include "device/staging.h"

/* Below this, starting threads costs more than it saves. */
enum { STAGED_BYTES = 2 * OCU_CHUNK_BYTES };

static ocu_status copy(void *to, const void *from, size_t bytes, ocu_direction direction) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  if (bytes >= STAGED_BYTES && direction != OCU_DEVICE_TO_DEVICE) {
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
  return direction == OCU_DEVICE_TO_HOST ? ocu_device_check(driver->wait_for_stream(NULL)) : OCU_OK;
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
  ocu_prepare_host_memory(host, bytes);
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
