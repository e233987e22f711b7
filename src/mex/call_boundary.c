/* What happens on the way into a user's mex function, and on the way out. */
#include <limits.h>
#include <stdlib.h>

#include "device/device.h"
#include "device/pool.h"
#include "device/queue.h"
#include "include/ocu/entry.h"
#include "launch/output.h"
#include "mex/bridge.h"
#include "mex/gpu_handle.h"

static const void *last_announced; /* the emulated file that was last warned of */

static void print_in_octave(const char *text, size_t size) {
  mexPrintf("%.*s", size > INT_MAX ? INT_MAX : (int)size, text);
}

static void announce_emulation(const void *file) {
  if (file != last_announced)
    mexWarnMsgIdAndTxt(
        "cuda:emulated-build",
        "this file was built for the emulator, so its kernels do not run on the card; "
        "build it with mexcuda -gpu to use the card");
  last_announced = file;
}

static ocu_status begin(const void *file, bool is_emulated) {
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  const bool has_card = !driver->is_emulated;
  if (!is_emulated && !has_card)
    return ocu_fail(OCU_NO_DEVICE, "this file was built for a card, but the device is the "
                                   "emulator; build it again with mexcuda");
  if (is_emulated && has_card)
    announce_emulation(file);
  ocu_user_call *call = malloc(sizeof *call);
  if (!call)
    return ocu_fail_host_memory();
  *call = (ocu_user_call){
      .file = file, .is_mirrored = is_emulated && has_card, .outer = ocu_current_user_call};
  ocu_opaque_call_begin(&call->opaque);
  ocu_current_user_call = call;
  ocu_queue_pause(true); /* the user's own launches must find ours in the stream */
  ocu_output_begin(print_in_octave);
  return OCU_OK;
}

int ocu_mex_enter(const void *file, int is_emulated) {
  ocu_mex_check(mexFunctionName(), begin(file, is_emulated));
  return is_emulated ? 0 : ocu_device_index();
}

/* Waiting here lays a fault at the right function's door, and brings out what kernels printed. */
static ocu_status end(bool has_failed) {
  ocu_user_call *call = ocu_current_user_call;
  ocu_status status = call->is_mirrored ? ocu_emulator_driver.wait_for_device() : OCU_OK;
  if (status == OCU_OK && call->is_mirrored)
    status = ocu_handles_write_back();
  if (status == OCU_OK)
    status = ocu_device_wait();
  ocu_output_end();
  ocu_handles_end_call(call, has_failed || status != OCU_OK);
  ocu_opaque_call_end(&call->opaque);
  ocu_current_user_call = call->outer;
  ocu_queue_pause(false);
  free(call);
  return status;
}

void ocu_mex_leave(ocu_mex_outcome outcome, const char *detail) {
  ocu_status status = end(outcome != OCU_MEX_RETURNED);
  if (status != OCU_OK && outcome != OCU_MEX_RETURNED && detail)
    status = ocu_fail(status, "%s\nThe function had reported: %s", ocu_message(), detail);
  ocu_mex_check(mexFunctionName(), status);
  if (outcome == OCU_MEX_ABORTED)
    mexErrMsgIdAndTxt("cuda:mex-aborted", "%s", detail);
  if (outcome == OCU_MEX_RETURNED && detail)
    mexWarnMsgIdAndTxt("cuda:unread-error", "returned without reading a CUDA error: %s", detail);
}

void ocu_mex_unload(const void *file) {
  ocu_handles_end_file(file);
  if (last_announced == file)
    last_announced = NULL;
}

void ocu_mex_make_room(void) {
  ocu_pool_trim();
}

int ocu_mex_int(int64_t value) {
  if (value < INT_MIN || value > INT_MAX)
    mexErrMsgIdAndTxt("cuda:limit", "the size %lld does not fit a 32-bit integer",
                      (long long)value);
  return (int)value;
}

/* Long-running MATLAB mex files declare this themselves, to notice Ctrl-C. */
bool utIsInterruptPending(void) {
  return ocu_check_interrupt() != OCU_OK;
}
