/* Matrix products. The operands have one floating-point type, and sizes that agree. */
#ifndef OCU_OPS_NUMERICS_PRODUCT_H
#define OCU_OPS_NUMERICS_PRODUCT_H

#include "graph/array.h"

OCU_BEGIN_C

/* Whether users' single-precision products may round their operands to TF32. */
extern bool ocu_allows_tf32;

ocu_status ocu_multiply(ocu_array *a, ocu_array *b, bool allows_tf32, ocu_array **result);
/* Replaces *B by A * B, or by A' * B, in full precision. */
ocu_status ocu_premultiply(ocu_array *a, bool is_adjoint, ocu_array **b);
/* Each of the non-empty A and B has one page, or all of SHAPE's. */
ocu_status ocu_multiply_pages(ocu_array *a, bool is_a_adjoint, ocu_array *b, bool is_b_adjoint,
                              const ocu_shape *shape, ocu_array **result);

OCU_END_C
#endif
