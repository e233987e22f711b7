/* Assignment into arrays. *TARGET changes in place when nothing else can see it, and is replaced
   otherwise. After a failure it still holds its old value. VALUE has the target's type. */
#ifndef OCU_OPS_ASSIGN_H
#define OCU_OPS_ASSIGN_H

#include "graph/view.h"

OCU_BEGIN_C

/* RANGES has one entry for each dimension of AS, a shape with the target's number of elements.
   VALUE is a scalar, or has the shape of the ranges' counts. */
ocu_status ocu_array_assign_ranges(ocu_array **target, const ocu_shape *as, const ocu_range *ranges,
                                   ocu_array *value);

/* Marks the last use of each of the int64 POSITIONS, which are below LENGTH. It stays NULL if they
   are known to be distinct. */
ocu_status ocu_array_last_uses(ocu_array *positions, int64_t length, ocu_array **is_last);
/* VALUE is a scalar, or has the shape of the int64 POSITIONS. IS_LAST, unless NULL, broadcasts to
   that shape and says which are written. */
ocu_status ocu_array_assign_positions(ocu_array **target, ocu_array *positions, ocu_array *is_last,
                                      ocu_array *value);

/* If the vector VALUE is arithmetic on what MASK picks, *MERGED is TARGET with it assigned there,
   and nothing is listed. Otherwise *MERGED stays NULL. MASK has as many elements as TARGET. */
ocu_status ocu_array_merge_masked(ocu_array *target, ocu_array *mask, ocu_array *value,
                                  ocu_array **merged);

/* As ocu_array_data, for writing. If anything else can see the data, *ARRAY is first replaced by a
   copy. */
ocu_status ocu_array_writable_data(ocu_array **array, void **data);
/* Of every array: its memo and its range. */
void ocu_forget_derived_results(void);
/* Before the data changes in place, since the library remembers things about values. */
void ocu_array_note_change(ocu_array *array, bool is_shared);

/* Whether nothing but its one holder can see its data. */
bool ocu_array_can_be_donated(ocu_array *array);
ocu_status ocu_array_replace_by_copy(ocu_array **array);

OCU_END_C
#endif
