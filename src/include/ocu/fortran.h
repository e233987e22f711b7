/* What the wrappers in blas.h and lapack.h share. */
#ifndef OCU_FORTRAN_H
#define OCU_FORTRAN_H

#include <mex.h>
#include <string.h>

typedef struct {
  float r, i;
} ocu_complex_float;
typedef struct {
  double r, i;
} ocu_complex_double, doublecomplex;

#ifndef FORTRAN_WRAPPER
#define FORTRAN_WRAPPER(name) name##_
#endif

static inline ptrdiff_t ocu_least(ptrdiff_t a, ptrdiff_t b) {
  return a < b ? a : b;
}

static inline int *ocu_narrow_pivots(const ptrdiff_t *pivots, ptrdiff_t count) {
  int *narrow = (int *)mxMalloc((count > 0 ? (size_t)count : 1) * sizeof *narrow);
  while (count-- > 0)
    narrow[count] = (int)pivots[count];
  return narrow;
}

static inline void ocu_narrow_in_place(ptrdiff_t *values, ptrdiff_t count) {
  ptrdiff_t k;
  for (k = 0; k < count; k++) {
    const int value = (int)values[k];
    memcpy((char *)values + k * sizeof value, &value, sizeof value);
  }
}

/* The routine wrote COUNT 32-bit integers at the start of VALUES. */
static inline void ocu_widen_in_place(ptrdiff_t *values, ptrdiff_t count) {
  while (count-- > 0) {
    int value;
    memcpy(&value, (char *)values + count * sizeof value, sizeof value);
    values[count] = value;
  }
}

#endif
