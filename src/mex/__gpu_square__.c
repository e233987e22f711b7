/* y = __gpu_square__ (x), for a gpuArray or a full host array. */
#include "mex/bridge.h"
#include "ops/square.h"

static ocu_status square_on_device(const mxArray *x, mxArray **y) {
  ocu_array *array = NULL;
  ocu_array *squares = NULL;
  OCU_TRY(ocu_mex_unwrap(x, &array));
  ocu_status status = ocu_square_array(array, &squares);
  if (status == OCU_OK)
    status = ocu_mex_wrap(squares, y);
  ocu_array_release(array);
  ocu_array_release(squares);
  return status;
}

static ocu_status fill_squares(void *context, void *squares) {
  const ocu_host_view *x = context;
  return ocu_square_host(x->type, x->count, x->data, squares);
}

static ocu_status square_from_host(const mxArray *x, mxArray **y) {
  ocu_host_view view;
  OCU_TRY(ocu_mex_view(x, &view));
  return ocu_mex_new_host(ocu_square_type(view.type), x, fill_squares, &view, y);
}

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  ocu_mex_check("gpu_square", nrhs != 1 || nlhs > 1
                                  ? ocu_fail(OCU_INVALID_INPUT, "takes one input and one output")
                              : ocu_mex_is_gpu_array(prhs[0]) ? square_on_device(prhs[0], plhs)
                                                              : square_from_host(prhs[0], plhs));
}
