/* x .* x, by a kernel that is built ahead of time. */
#ifndef OCU_OPS_SQUARE_H
#define OCU_OPS_SQUARE_H

#include "graph/array.h"

OCU_BEGIN_C

ocu_type ocu_square_type(ocu_type type);
ocu_status ocu_square_array(ocu_array *array, ocu_array **result);
/* From host memory to host memory, which may exceed the device's. */
ocu_status ocu_square_host(ocu_type type, int64_t count, const void *in, void *out);

OCU_END_C
#endif
