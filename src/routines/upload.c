#include "routines/upload.h"

#include "device/transfer.h"

static ocu_status run(const ocu_call *call) {
  return ocu_upload(call->outputs[0], call->settings, call->output_bytes[0]);
}

const ocu_routine ocu_upload_routine = {run};

ocu_status ocu_array_from_host(ocu_type type, const ocu_shape *shape, const void *host,
                               ocu_array **result) {
  const size_t bytes = (size_t)ocu_shape_count(shape) * ocu_type_bytes(type);
  return ocu_array_call(
      &(ocu_call_request){&ocu_upload_routine, host, bytes, {NULL}, {{type, shape, result}}});
}
