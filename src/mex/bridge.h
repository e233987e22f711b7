/* What gateways share: passing arrays between the mex API and the library, and raising errors.
   The functions that return a status never raise, so that the caller can clean up first. */
#ifndef OCU_MEX_BRIDGE_H
#define OCU_MEX_BRIDGE_H

#include <mex.h>

#include "graph/array.h"

OCU_BEGIN_C

bool ocu_mex_is_gpu_array(const mxArray *value);
/* A new reference to the array inside a gpuArray. */
ocu_status ocu_mex_unwrap(const mxArray *value, ocu_array **array);
/* A gpuArray with its own reference to ARRAY. */
ocu_status ocu_mex_wrap(ocu_array *array, mxArray **value);

typedef struct {
  ocu_type type;
  int64_t count;
  const void *data; /* interleaved; good until the gateway returns */
} ocu_host_view;

/* The elements of a full numeric or logical host value, without a copy. */
ocu_status ocu_mex_view(const mxArray *value, ocu_host_view *view);

/* Writes the elements of a new host array. */
typedef ocu_status (*ocu_host_filler)(void *context, void *data);

/* A host value of TYPE and of the size of LIKE, which may be a gpuArray. It is made by the oct
   file, because Octave 7 copies the arrays that a mex function makes itself. */
ocu_status ocu_mex_new_host(ocu_type type, const mxArray *like, ocu_host_filler fill, void *context,
                            mxArray **value);

/* Unless STATUS is OCU_OK, raises the library's message as an error of FUNCTION. */
void ocu_mex_check(const char *function, ocu_status status);

OCU_END_C
#endif
