/* Short host arrays as nodes, which hold their own copy of the elements. */
#ifndef OCU_ROUTINES_UPLOAD_H
#define OCU_ROUTINES_UPLOAD_H

#include "graph/call.h"

extern const ocu_routine ocu_upload_routine; /* whose settings are the elements */

ocu_status ocu_array_from_host(ocu_type type, const ocu_shape *shape, const void *host,
                               ocu_array **result);

#endif
