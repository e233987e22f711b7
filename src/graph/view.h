/* Arrays that rearrange others. They copy nothing until they are computed, and fuse with what
   uses them. Callers check that every position lies inside the source. */
#ifndef OCU_GRAPH_VIEW_H
#define OCU_GRAPH_VIEW_H

#include "graph/array.h"

OCU_BEGIN_C

/* From 0. A step of 0 repeats one element. */
typedef struct {
  int64_t start;
  int64_t step;
  int64_t count;
} ocu_range;

/* Whether at most one dimension is not a singleton. */
bool ocu_array_is_vector(const ocu_array *array);

ocu_status ocu_array_reshape(ocu_array *array, const ocu_shape *shape, ocu_array **result);
/* One range for each of RANK dimensions, which are at least the array's. */
ocu_status ocu_array_slice(ocu_array *array, int rank, const ocu_range *ranges, ocu_array **result);
/* The elements at the linear positions OFFSET + STRIDES * coordinates. */
ocu_status ocu_array_strided(ocu_array *array, const ocu_shape *shape, int64_t offset,
                             const int64_t *strides, ocu_array **result);
/* Dimension K of the result is dimension ORDER[K] of the array. */
ocu_status ocu_array_permute(ocu_array *array, int rank, const int *order, ocu_array **result);
/* Repeats singleton dimensions up to SHAPE. */
ocu_status ocu_array_broadcast(ocu_array *array, const ocu_shape *shape, ocu_array **result);
/* Each element's own linear position, as int64. */
ocu_status ocu_array_iota(const ocu_shape *shape, ocu_array **result);
/* The elements at the int64 POSITIONS, in their shape. */
ocu_status ocu_array_gather(ocu_array *array, ocu_array *positions, ocu_array **result);
/* For each of VALUES, how many entries of the sorted TABLE do not come after it, as int64. The
   table is real, has their type, and is not empty. */
ocu_status ocu_array_search(ocu_array *table, ocu_array *values, ocu_array **result);

/* An array of SHAPE that has PIECE at PIECE_ORIGIN, and elsewhere REST, which lies at REST_ORIGIN
   or is a scalar. Origins have OCU_MAX_RANK entries; NULL is all zeros. The types must agree. */
ocu_status ocu_array_patch(const ocu_shape *shape, ocu_array *piece, const int64_t *piece_origin,
                           ocu_array *rest, const int64_t *rest_origin, ocu_array **result);
/* Whether it is pending, and made of pieces. */
bool ocu_array_has_patches(const ocu_array *array);
/* Pads with zeros up to SHAPE. */
ocu_status ocu_array_grow(ocu_array *array, const ocu_shape *shape, ocu_array **result);

OCU_END_C
#endif
