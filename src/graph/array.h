/* Device arrays: counted references to values, which may be pending until their bytes are needed.
   Every function that gives an array gives a new reference. */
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
ocu_status ocu_array_upload(ocu_type type, const ocu_shape *shape, const void *host,
                            ocu_array **result);
ocu_status ocu_array_download(ocu_array *array, void *host);

ocu_array *ocu_array_retain(ocu_array *array);
void ocu_array_release(ocu_array *array); /* accepts NULL */

static inline void ocu_drop(ocu_array **array) {
  ocu_array_release(*array);
}
/* Declares a reference that is released when its scope ends. */
#define OCU_HELD(name) __attribute__((cleanup(ocu_drop))) ocu_array *name = NULL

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

/* Computes the array, and gives its dense data on the device (NULL if it is empty). The pointer
   is good while the caller holds its reference. This is for an ocu_opaque_call. */
ocu_status ocu_array_data(ocu_array *array, const void **data);
/* The same for writing. If anything else can see the data, *ARRAY is first replaced by a copy. */
ocu_status ocu_array_writable_data(ocu_array **array, void **data);
/* Before the data changes in place, since the library remembers facts about values. */
void ocu_array_note_change(ocu_array *array, bool is_shared);

ocu_status ocu_array_reshape(ocu_array *array, const ocu_shape *shape, ocu_array **result);
/* Converts as Octave does. From complex to real it takes the real part. */
ocu_status ocu_array_cast(ocu_array *array, ocu_type type, ocu_array **result);
ocu_status ocu_array_imag(ocu_array *array, ocu_array **result);

/* Without fusion, each operation is computed at once, by a kernel of its own. */
bool ocu_is_fusing(void);
void ocu_set_fusing(bool is_on);

/* Computes every pending value, and waits for the device. */
ocu_status ocu_array_finish(void);
/* The same, and then fails if a value has a domain error that has not been raised yet. */
ocu_status ocu_array_wait(void);

OCU_END_C
#endif
