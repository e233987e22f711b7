/* failures.h for Octave. The first call closes the device.

     __failures__ ("plant", CALL, IS_LASTING)
     __failures__ ("crowd", TF)
     NAME = __failures__ ("end")
     TF = __failures__ ("explain", MESSAGE)
     __failures__ ("trim")       empties the pool, so that arrays need the driver again
     [HOST_BLOCKS, DEVICE_BYTES, HEAP_BYTES] = __failures__ ("held")

   HEAP_BYTES is the whole process's, once the heap has given back what it can. */
#include <malloc.h>
#include <string.h>

#include "device/pool.h"
#include "failures.h"
#include "mex/bridge.h"

void mexFunction(int nlhs, mxArray *plhs[], int nrhs, const mxArray *prhs[]) {
  ocu_mex_check("__failures__", failures_install());
  const char *const command = nrhs > 0 && mxIsChar(prhs[0]) ? mxArrayToString(prhs[0]) : "";
  if (strcmp(command, "plant") == 0 && nrhs == 3) {
    failures_plant((long)mxGetScalar(prhs[1]), mxGetScalar(prhs[2]) != 0);
  } else if (strcmp(command, "crowd") == 0 && nrhs == 2) {
    failures_crowd(mxGetScalar(prhs[1]) != 0);
  } else if (strcmp(command, "end") == 0) {
    plhs[0] = mxCreateString(failures_end());
  } else if (strcmp(command, "explain") == 0 && nrhs == 2) {
    plhs[0] = mxCreateLogicalScalar(failures_explain(mxArrayToString(prhs[1])));
  } else if (strcmp(command, "trim") == 0) {
    ocu_pool_trim();
  } else if (strcmp(command, "held") == 0 && nlhs == 3) {
    plhs[0] = mxCreateDoubleScalar((double)failures_host_blocks());
    plhs[1] = mxCreateDoubleScalar((double)failures_device_bytes());
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    plhs[2] = mxCreateDoubleScalar((double)(heap.uordblks + heap.hblkhd));
  } else {
    mexErrMsgTxt("unknown command");
  }
}
