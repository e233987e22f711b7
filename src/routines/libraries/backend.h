/* The routines that the numerics are built on: NVIDIA's on a card, and Octave's own on the
   emulator. Matrices are in device memory, non-empty, and of one floating-point type in each call.
 */
#ifndef OCU_ROUTINES_LIBRARIES_BACKEND_H
#define OCU_ROUTINES_LIBRARIES_BACKEND_H

#include "../kernels/matrix.h"
#include "core/type.h"

OCU_BEGIN_C

typedef struct {
  ocu_type type;
  void *data;
  int rows;
  int columns;
  int stride; /* between columns */
} ocu_matrix;

typedef enum { OCU_AS_IS, OCU_TRANSPOSED, OCU_ADJOINT } ocu_transposition;

/* C = SCALE * op (A) * op (B), for each page. A page step of 0 repeats one page. */
typedef struct {
  ocu_matrix a, b, c;
  ocu_transposition op_a, op_b;
  double scale;
  int pages;
  int64_t step_a, step_b;
  bool allows_tf32;
} ocu_product;

typedef struct {
  bool is_upper;
  bool has_unit_diagonal;
  bool is_on_right;
  ocu_transposition op;
} ocu_triangle;

/* A half spectrum has the first LENGTHS[0] / 2 + 1 elements of each line, and no gaps. */
typedef enum {
  OCU_FULL_SPECTRUM, /* of which real input fills only the first half of each line */
  OCU_TO_HALF_SPECTRUM,
  OCU_FROM_HALF_SPECTRUM, /* to real numbers; it may overwrite the input */
} ocu_spectrum;

/* Of an INNER by LENGTHS by OUTER array, in which INNER or OUTER is 1. An inverse is not scaled.
   With real numbers on either side, INNER is 1. Plans are compared as bytes. */
typedef struct {
  ocu_type type; /* of the input */
  int16_t rank;
  int16_t spectrum;
  int64_t lengths[OCU_MAX_FFT_RANK]; /* 1 past the rank */
  int64_t inner;
  int64_t outer;
} ocu_transform;

/* Compressed rows, with int32 positions from 0, and at least one element. */
typedef struct {
  ocu_type type;
  int rows;
  int columns;
  int count;
  const void *starts;
  const void *indices;
  const void *values;
} ocu_sparse_rows;

/* Factorizations overwrite A as LAPACK's do. INFO is LAPACK's too, and lies on the host. */
typedef struct {
  ocu_status (*multiply)(const ocu_product *product);
  ocu_status (*solve_triangular)(const ocu_matrix *t, ocu_triangle triangle, const ocu_matrix *b);
  ocu_status (*lu)(const ocu_matrix *a, int *host_pivots, int *info);
  ocu_status (*lower_cholesky)(const ocu_matrix *a, int *info);
  ocu_status (*householder)(const ocu_matrix *a, void *tau);
  ocu_status (*form_q)(const ocu_matrix *a, int reflectors, const void *tau);
  ocu_status (*hermitian_eigen)(const ocu_matrix *a, void *values, bool wants_vectors, int *info);
  /* VALUES are complex. VECTORS may be NULL, and are packed as LAPACK's for a real A. This entry is
     NULL where the library lacks it. */
  ocu_status (*general_eigen)(const ocu_matrix *a, void *values, void *vectors, int *info);
  /* Of a square matrix. U and V may both be NULL. */
  ocu_status (*svd)(const ocu_matrix *a, void *values, void *u, void *v, bool *is_v_adjoint,
                    int *info);
  ocu_status (*transform)(const ocu_transform *how, bool is_inverse, const void *in, void *out);
  ocu_status (*multiply_sparse)(const ocu_sparse_rows *a, const ocu_matrix *b, const ocu_matrix *c);
  /* For a triangular A with a full diagonal. *ANALYSIS starts NULL, and belongs to A. */
  ocu_status (*solve_sparse)(const ocu_sparse_rows *a, bool is_upper, void **analysis,
                             const ocu_matrix *b, const ocu_matrix *x);
  void (*forget_analysis)(void *analysis);
} ocu_backend;

extern const ocu_backend ocu_card_backend; /* absent without a toolkit */
/* The layer that can reach Octave's routines fills this in. */
extern ocu_backend ocu_emulated_backend;

/* Opens the device, and gives the routines for it. */
ocu_status ocu_find_backend(const ocu_backend **backend);

OCU_END_C
#endif
