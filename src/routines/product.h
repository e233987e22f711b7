/* Matrix products, by BLAS. */
#ifndef OCU_ROUTINES_PRODUCT_H
#define OCU_ROUTINES_PRODUCT_H

#include "graph/call.h"
#include "routines/libraries/backend.h"

typedef struct {
  ocu_product product; /* without its pointers */
  int64_t offsets[2];  /* of A and B in the inputs */
  bool is_plain;       /* the inputs are A and B themselves, and have one page */
} ocu_product_settings;
extern const ocu_routine ocu_product_routine;

/* Each of the non-empty A and B has one page, or all of SHAPE's. */
ocu_status ocu_array_product(ocu_array *a, ocu_transposition op_a, ocu_array *b,
                             ocu_transposition op_b, const ocu_shape *shape, bool allows_tf32,
                             ocu_array **result);

#endif
