/* Hands new arrays on to the later stages, and gets at the data of any. */
#ifndef OCU_OPS_ACCESS_H
#define OCU_OPS_ACCESS_H

#include "graph/array.h"

OCU_BEGIN_C

struct ocu_buffer;

/* Rewrites a new array, which may replace it, and tells the scheduler of it. Whatever outlasts a
   call of the library must pass through here. */
ocu_status ocu_array_submit(ocu_array **array);

ocu_status ocu_array_upload(ocu_type type, const ocu_shape *shape, const void *host,
                            ocu_array **result);
/* The same for a host operand of an operation, which the rules may find a way not to send. */
ocu_status ocu_array_upload_operand(ocu_type type, const ocu_shape *shape, const void *host,
                                    ocu_array **result);
ocu_status ocu_array_download(ocu_array *array, void *host);
/* Reads a logical scalar for a branch of the user's. Nothing else rests on the answer, so a replay
   goes on as if it were the same, and checks many at once. */
ocu_status ocu_array_branch(ocu_array *condition, bool *outcome);
/* Records that check. It must come before the results, and before any work that is no command. */
ocu_status ocu_array_check_branches(void);

/* Computes the array, and gives its dense data on the device (NULL if it is empty). The pointer
   is good while the caller holds its reference. This is for an ocu_opaque_call. */
ocu_status ocu_array_data(ocu_array *array, const void **data);
/* The same bytes as another type. SHAPE must hold exactly those bytes. */
ocu_status ocu_array_reinterpret(ocu_array *array, ocu_type type, const ocu_shape *shape,
                                 ocu_array **result);
/* A new array, which knows nothing of any other that has BUFFER. That may be NULL. */
ocu_status ocu_array_of_buffer(ocu_type type, const ocu_shape *shape, struct ocu_buffer *buffer,
                               ocu_array **result);
/* NULL if it is pending or empty. */
struct ocu_buffer *ocu_array_buffer(const ocu_array *array);
/* A scalar that has VALUE now, and the active recording's next parameter in each replay. */
ocu_status ocu_array_parameter(ocu_type type, const void *value, ocu_array **result);
/* Whether it will have the same elements in every replay of the active recording. */
bool ocu_array_is_constant_in_replays(const ocu_array *array);
/* Makes the array data. */
ocu_status ocu_array_compute(ocu_array *array);

/* As ocu_schedule_formula. */
void ocu_array_formula(bool is_starting);

/* Computes every pending value. */
ocu_status ocu_array_compute_all(void);
/* The same, and waits for the device. */
ocu_status ocu_array_finish(void);
/* The same, and then fails if a value has a domain error that has not been raised yet. */
ocu_status ocu_array_wait(void);

OCU_END_C
#endif
