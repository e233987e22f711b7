/* Masks. What a mask picks is listed only if the list is needed: arithmetic on picked elements
   that ends in a reduction, or in an assignment under the same mask, runs on the whole arrays. */
#ifndef OCU_REWRITE_MASKS_H
#define OCU_REWRITE_MASKS_H

#include "graph/array.h"

OCU_BEGIN_C

/* The number of nonzero elements, as a double. It is remembered until the array changes. */
ocu_status ocu_array_count_nonzero(ocu_array *array, ocu_array **count);
/* The linear positions of the nonzero elements, as an int64 column. It waits for their number. */
ocu_status ocu_array_find(ocu_array *array, ocu_array **positions);

/* If VALUE runs along DIM through what one mask picks, *CHOSEN is the same arithmetic on every
   element where the mask is true, and OTHERWISE elsewhere. If not, *CHOSEN stays NULL. */
ocu_status ocu_array_unpick(ocu_array *value, int dim, double otherwise, ocu_array **chosen);
/* The same for a vector VALUE that comes from MASK, which has as many elements as OTHERWISE. */
ocu_status ocu_array_unpick_into(ocu_array *value, ocu_array *mask, ocu_array *otherwise,
                                 ocu_array **chosen);

OCU_END_C
#endif
