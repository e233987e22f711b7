#include "mex/bridge.h"

#include <string.h>

#include "device/device.h"
#include "ops/handoff.h"

static ocu_status hand_off(ocu_handoff *handoff, const mxArray *input, mxArray **output) {
  mxArray *arguments[] = {mxCreateString("handoff"), (mxArray *)input};
  mxArray *result = NULL;
  handoff->status = OCU_OK;
  ocu_offered_handoff = handoff;
  mxArray *failure = mexCallMATLABWithTrap(1, &result, input ? 2 : 1, arguments, "__cuda__");
  ocu_offered_handoff = NULL;
  mxDestroyArray(arguments[0]);
  if (failure)
    return ocu_fail(OCU_NO_DEVICE, "the cuda package is not loaded; run 'pkg load cuda'");
  if (output && handoff->status == OCU_OK)
    *output = result;
  else
    mxDestroyArray(result);
  return handoff->status;
}

bool ocu_mex_is_gpu_array(const mxArray *value) {
  return value && strcmp(mxGetClassName(value), "gpuArray") == 0;
}

ocu_status ocu_mex_unwrap(const mxArray *value, ocu_array **array) {
  ocu_handoff handoff = {.kind = OCU_HANDOFF_UNWRAP};
  OCU_TRY(hand_off(&handoff, value, NULL));
  *array = handoff.array;
  return OCU_OK;
}

ocu_status ocu_mex_wrap(ocu_array *array, mxArray **value) {
  ocu_handoff handoff = {.kind = OCU_HANDOFF_WRAP, .array = array};
  return hand_off(&handoff, NULL, value);
}

ocu_status ocu_mex_view(const mxArray *value, ocu_host_view *view) {
  if (!ocu_type_of_class(mxGetClassName(value), &view->type) || mxIsSparse(value))
    return ocu_fail(OCU_INVALID_INPUT, "expected a full numeric or logical array, not %s%s",
                    mxIsSparse(value) ? "sparse " : "", mxGetClassName(value));
  if (mxIsComplex(value))
    view->type = ocu_complex_type(view->type);
  view->count = (int64_t)mxGetNumberOfElements(value);
  view->data = view->count > 0 ? mxGetData(value) : NULL;
  return OCU_OK;
}

ocu_status ocu_mex_new_host(ocu_type type, const mxArray *like, ocu_host_filler fill, void *context,
                            mxArray **value) {
  ocu_handoff handoff = {
      .kind = OCU_HANDOFF_NEW_HOST, .type = type, .fill = fill, .context = context};
  return hand_off(&handoff, like, value);
}

void ocu_mex_check(const char *function, ocu_status status) {
  if (status == OCU_OK)
    return;
  /* The evaluator acts on a waiting Ctrl-C at its next statement. */
  if (status == OCU_INTERRUPTED)
    mexEvalString("1;");
  /* Octave 7's mexErrMsgIdAndTxt would put the gateway's own name first. */
  mxArray *arguments[] = {mxCreateString(ocu_identifier(status)), mxCreateString("%s: %s"),
                          mxCreateString(function), mxCreateString(ocu_message())};
  mexCallMATLAB(0, NULL, 4, arguments, "error");
  mexErrMsgIdAndTxt(ocu_identifier(status), "%s", ocu_message());
}
