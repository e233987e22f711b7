/* Device arrays: counted references to values, which may be pending until their bytes are needed.
   Every function that gives an array gives a new reference. The functions in this folder only add
   nodes to the graph; ops/access.h hands them on to the later stages. */
#ifndef OCU_GRAPH_ARRAY_H
#define OCU_GRAPH_ARRAY_H

#include "core/type.h"

OCU_BEGIN_C

typedef struct ocu_array ocu_array;

/* Dense, with undefined contents. */
ocu_status ocu_array_new(ocu_type type, const ocu_shape *shape, ocu_array **result);
/* Every element is the one at VALUE. It takes no memory until it must. */
ocu_status ocu_array_constant(ocu_type type, const ocu_shape *shape, const void *value,
                              ocu_array **result);
ocu_status ocu_array_number(double value, ocu_array **result);

ocu_array *ocu_array_retain(ocu_array *array);
void ocu_array_release(ocu_array *array); /* accepts NULL */

static inline void ocu_drop(ocu_array **array) {
  ocu_array_release(*array);
}
/* Declares a reference that is released when its scope ends. */
#define OCU_HELD(name) __attribute__((cleanup(ocu_drop))) ocu_array *name = NULL
/* Moves a reference, releasing the one that it replaces. It never fails. */
ocu_status ocu_move(ocu_array **from, ocu_array **to);

ocu_type ocu_array_type(const ocu_array *array);
const ocu_shape *ocu_array_shape(const ocu_array *array);
int64_t ocu_array_count(const ocu_array *array);
size_t ocu_array_bytes(const ocu_array *array);
/* False once the array's context has ended. */
bool ocu_array_exists(const ocu_array *array);

/* Says that the user has the array, so a kernel that passes through it had better store it. */
void ocu_array_mark_visible(ocu_array *array);
/* While a call works on an array that it was handed. Unless it IS_VARIABLE, the array may be a
   temporary, which is not worth storing on the way to something else. */
void ocu_array_mark_argument(ocu_array *array, bool is_variable, bool is_starting);

OCU_END_C
#endif
