/* Sparse matrices with full ones. The values of both have one type, double or complex double. */
#ifndef OCU_OPS_NUMERICS_SPARSE_H
#define OCU_OPS_NUMERICS_SPARSE_H

#include "graph/array.h"

OCU_BEGIN_C

/* Compressed rows, with int32 positions from 0. */
typedef struct {
  ocu_array *starts;
  ocu_array *indices;
  ocu_array *values;
} ocu_sparse;

/* What solving has learnt of one matrix. Start it as {0}. */
typedef struct {
  void *state;
  void (*forget)(void *state);
} ocu_sparse_analysis;

ocu_status ocu_sparse_multiply(const ocu_sparse *a, ocu_array *b, ocu_array **c);
/* For a triangular A with a full diagonal, whose arrays outlive ANALYSIS. */
ocu_status ocu_sparse_solve(const ocu_sparse *a, bool is_upper, ocu_sparse_analysis *analysis,
                            ocu_array *b, ocu_array **x);

OCU_END_C
#endif
