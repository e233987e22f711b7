/* Elementwise operations, with broadcasting. */
#ifndef OCU_GRAPH_ELEMENTWISE_H
#define OCU_GRAPH_ELEMENTWISE_H

#include "core/operation.h"
#include "graph/array.h"

OCU_BEGIN_C

/* The caller gives the result's TYPE, which must be Octave's for these operands. */
ocu_status ocu_array_map(ocu_op op, ocu_type type, ocu_array *const *operands, ocu_array **result);
/* Where real OPERANDS would give OP of TYPE a domain error; NULL if they cannot. */
ocu_status ocu_array_outside_domain(ocu_op op, ocu_type type, ocu_array *const *operands,
                                    ocu_array **result);
/* Converts as Octave does. From complex to real it takes the real part. */
ocu_status ocu_array_cast(ocu_array *array, ocu_type type, ocu_array **result);
ocu_status ocu_array_imag(ocu_array *array, ocu_array **result);
/* True only if the two are equal, as the two masks in y(! bad) = x(! bad) are. */
bool ocu_array_is_same_value(const ocu_array *a, const ocu_array *b);

OCU_END_C
#endif
