/* __gpu_profile__ (CALLER, "on" | "off" | "clear" | "pop")
   __gpu_profile__ (CALLER, "push", NAME)
   PROFILE = __gpu_profile__ (CALLER, "read"), with a row of each numeric field for each event */
#include <math.h>
#include <string.h>

#include "device/device.h"
#include "device/profiler/profiler.h"
#include "device/profiler/ranges.h"
#include "mex/bridge.h"
#include "ops/access.h"

#define COLUMNS(X)                                                                                 \
  X(kind, 1, event->kind)                                                                          \
  X(name, 1, event->name)                                                                          \
  X(file, 1, event->file)                                                                          \
  X(line, 1, event->line)                                                                          \
  X(track, 1, event->track)                                                                        \
  X(start, 1, event->start)                                                                        \
  X(time, 1, event->seconds)                                                                       \
  X(bytes, 1, event->bytes)                                                                        \
  X(grid, 3, event->grid[column])                                                                  \
  X(block, 3, event->block[column])                                                                \
  X(shared, 1, event->shared_bytes)

static mxArray *add_field(mxArray *structure, const char *name, mxArray *value) {
  mxSetFieldByNumber(structure, 0, mxAddField(structure, name), value);
  return value;
}

/* The card is idle, so nothing changes the profile, and Octave may throw without holding its lock.
 */
static mxArray *read_profile(void) {
  const ocu_profile profile = *ocu_profile_lock();
  ocu_profile_unlock();
  const mwSize count = (mwSize)profile.event_count;
  mxArray *const result = mxCreateStructMatrix(1, 1, 0, NULL);
  add_field(result, "is_on", mxCreateLogicalScalar(ocu_profiler_is_on()));
  add_field(result, "lost", mxCreateDoubleScalar((double)profile.lost_events));
  mxArray *const texts = mxCreateCellMatrix((mwSize)profile.text_count, 1);
  for (size_t k = 0; k < profile.text_count; k++)
    mxSetCell(texts, (mwIndex)k, mxCreateString(profile.texts[k]));
  add_field(result, "texts", texts);
  mxArray *const events = mxCreateStructMatrix(1, 1, 0, NULL);
  double *values = NULL;
#define ADD_COLUMNS(name, width, value)                                                            \
  values = mxGetDoubles(add_field(events, #name, mxCreateDoubleMatrix(count, width, mxREAL)));     \
  for (int column = 0; column < (width); column++)                                                 \
    for (const ocu_profile_event *event = profile.events; event < profile.events + count; event++) \
      *values++ = (double)(value);
  COLUMNS(ADD_COLUMNS)
  add_field(result, "events", events);
  return result;
}

/* Pending values are computed first, so that their work falls on the right side of the call. */
static ocu_status finish_work(void) {
  const ocu_status status = ocu_device_index() < 0 ? OCU_OK : ocu_array_finish();
  ocu_profiler_collect();
  return status;
}

static ocu_status act(const char *action, const char *name, mxArray **result) {
  const ocu_status finished = finish_work();
  if (strcmp(action, "off") == 0)
    ocu_profiler_stop();
  if (strcmp(action, "pop") == 0)
    OCU_TRY(ocu_range_pop());
  OCU_TRY(finished);
  if (strcmp(action, "on") == 0)
    return ocu_profiler_start();
  if (strcmp(action, "push") == 0 && name)
    return ocu_range_push(name);
  if (strcmp(action, "read") == 0)
    *result = read_profile();
  if (strcmp(action, "clear") == 0) {
    ocu_profile_lock();
    ocu_profile_empty();
    ocu_profile_unlock();
  }
  return OCU_OK;
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  (void)nlhs;
  if (nrhs < 2 || !mxIsChar(prhs[0]) || !mxIsChar(prhs[1])) {
    ocu_mex_check("gpu_profile", ocu_fail(OCU_INVALID_INPUT, "an action is needed"));
    return;
  }
  const char *const name = nrhs > 2 ? mxArrayToString(prhs[2]) : NULL;
  ocu_mex_check(mxArrayToString(prhs[0]), act(mxArrayToString(prhs[1]), name, plhs));
}
