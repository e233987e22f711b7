/* Hands new arrays on to the later stages, and gets at the data of any. */
#ifndef OCU_OPS_ACCESS_H
#define OCU_OPS_ACCESS_H

#include "graph/array.h"

OCU_BEGIN_C

/* Rewrites a new array, which may replace it, and tells the scheduler of it. Whatever outlasts a
   call of the library must pass through here. */
ocu_status ocu_array_submit(ocu_array **array);

ocu_status ocu_array_upload(ocu_type type, const ocu_shape *shape, const void *host,
                            ocu_array **result);
/* The same for a host operand of an operation, which the rules may find a way not to send. */
ocu_status ocu_array_upload_operand(ocu_type type, const ocu_shape *shape, const void *host,
                                    ocu_array **result);
ocu_status ocu_array_download(ocu_array *array, void *host);

/* Computes the array, and gives its dense data on the device (NULL if it is empty). The pointer
   is good while the caller holds its reference. This is for an ocu_opaque_call. */
ocu_status ocu_array_data(ocu_array *array, const void **data);
/* The same bytes as another type. SHAPE must hold exactly those bytes. */
ocu_status ocu_array_reinterpret(ocu_array *array, ocu_type type, const ocu_shape *shape,
                                 ocu_array **result);
/* Makes the array data. */
ocu_status ocu_array_compute(ocu_array *array);

/* As ocu_schedule_formula. */
void ocu_array_formula(bool is_starting);

/* Computes every pending value, and waits for the device. */
ocu_status ocu_array_finish(void);
/* The same, and then fails if a value has a domain error that has not been raised yet. */
ocu_status ocu_array_wait(void);

OCU_END_C
#endif
