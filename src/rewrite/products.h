/* An array as BLAS can read it in place, with the pending steps that BLAS can take over. */
#ifndef OCU_REWRITE_PRODUCTS_H
#define OCU_REWRITE_PRODUCTS_H

#include "graph/array.h"

OCU_BEGIN_C

/* The matrix is SCALE times the stored one, transposed and conjugated as the flags say. */
typedef struct {
  ocu_array *owner; /* a new reference, which keeps DATA alive */
  const void *data;
  int64_t stride; /* between the stored columns */
  bool is_transposed;
  bool is_conjugated; /* only with a transposition */
  double scale;       /* small, and at least 1 in magnitude */
} ocu_operand;

/* For a non-empty floating-point matrix. What cannot be taken over is computed. */
ocu_status ocu_array_as_operand(ocu_array *array, ocu_operand *operand);

/* Whether A * B is X' * (X .* W) or (X .* W)' * X for a column W. If so, it gives those two. */
bool ocu_array_as_gram(ocu_array *a, ocu_array *b, ocu_array **x, ocu_array **w);

OCU_END_C
#endif
