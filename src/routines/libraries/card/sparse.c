/* cuSPARSE. */
#include <cusparse.h>
#include <stdlib.h>

#include "device/transfer.h"
#include "routines/libraries/card/card.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(cusparseCreate) X(cusparseDestroy) X(cusparseCreateCsr) X(cusparseDestroySpMat)                \
  X(cusparseSpMatSetAttribute) X(cusparseCreateDnVec) X(cusparseDestroyDnVec)                      \
  X(cusparseDnVecSetValues) X(cusparseCreateDnMat) X(cusparseDestroyDnMat)                         \
  X(cusparseSpMV_bufferSize) X(cusparseSpMV) X(cusparseSpMM_bufferSize) X(cusparseSpMM)            \
  X(cusparseSpSV_createDescr) X(cusparseSpSV_destroyDescr) X(cusparseSpSV_bufferSize)              \
  X(cusparseSpSV_analysis) X(cusparseSpSV_solve)
static struct { FUNCTIONS(OCU_FUNCTION_MEMBER) } api;
#define SYMBOL(function) OCU_SYMBOL(api, function)
static const ocu_symbol symbols[] = {FUNCTIONS(SYMBOL)};
// clang-format on

typedef struct {
  cusparseHandle_t handle;
} library_state;

static ocu_status checked(cusparseStatus_t code, const char *call) {
  return ocu_card_status((int)code, code == CUSPARSE_STATUS_ALLOC_FAILED, call);
}
#define CALL(function, ...) checked(OCU_AFTER_QUEUE(api.function(__VA_ARGS__)), #function)

static ocu_status start(void *state) {
  return CALL(cusparseCreate, &((library_state *)state)->handle);
}

static void stop(void *state) {
  api.cusparseDestroy(((library_state *)state)->handle);
}

OCU_CARD_LIBRARY(OCU_SPARSE, "libcusparse", CUSPARSE_VER_MAJOR, start, stop)

/* A matrix's descriptor, with those of an input and an output. */
typedef struct {
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t vectors[2];
  cusparseDnMatDescr_t matrices[2];
  cusparseSpSVDescr_t solver;
  ocu_buffer *workspace;
  uint64_t generation;
} problem;

static void drop_problem(problem *p) {
  if (p->solver && p->generation == ocu_device_generation())
    api.cusparseSpSV_destroyDescr(p->solver);
  if (p->a)
    api.cusparseDestroySpMat(p->a);
  for (int k = 0; k < 2; k++) {
    if (p->vectors[k])
      api.cusparseDestroyDnVec(p->vectors[k]);
    if (p->matrices[k])
      api.cusparseDestroyDnMat(p->matrices[k]);
  }
  ocu_buffer_release(p->workspace);
}

static ocu_status describe(problem *p, const ocu_sparse_rows *a, const ocu_matrix *in,
                           const ocu_matrix *out, bool as_vectors) {
  const cudaDataType type = ocu_card_type(a->type);
  OCU_TRY(ocu_card_use(&library));
  p->generation = ocu_device_generation();
  for (int k = 0; k < 2; k++) {
    const ocu_matrix *x = k ? out : in;
    OCU_TRY(as_vectors ? CALL(cusparseCreateDnVec, &p->vectors[k], x->rows, x->data, type)
                       : CALL(cusparseCreateDnMat, &p->matrices[k], x->rows, x->columns, x->stride,
                              x->data, type, CUSPARSE_ORDER_COL));
  }
  return CALL(cusparseCreateCsr, &p->a, a->rows, a->columns, a->count, (void *)a->starts,
              (void *)a->indices, (void *)a->values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
              CUSPARSE_INDEX_BASE_ZERO, type);
}

#define PLAIN CUSPARSE_OPERATION_NON_TRANSPOSE
/* Sizes P's workspace for a routine, and calls it. */
#define RUN(p, sizer, function, ...)                                                               \
  do {                                                                                             \
    size_t bytes = 0;                                                                              \
    OCU_TRY(CALL(sizer, state()->handle, __VA_ARGS__, &bytes));                                    \
    OCU_TRY(ocu_buffer_new(bytes, &(p)->workspace));                                               \
    OCU_TRY(CALL(function, state()->handle, __VA_ARGS__, (p)->workspace->data));                   \
  } while (0)

static const ocu_card_scalar one = {.wide = {1}};

ocu_status ocu_card_multiply_sparse(const ocu_sparse_rows *a, const ocu_matrix *b,
                                    const ocu_matrix *c) {
  const cudaDataType type = ocu_card_type(a->type);
  const ocu_card_scalar zero = {0};
  __attribute__((cleanup(drop_problem))) problem p = {0};
  OCU_TRY(describe(&p, a, b, c, b->columns == 1));
  /* Some routines scale the old contents by zero, which keeps a NaN. */
  OCU_TRY(ocu_fill(c->data, 0, (size_t)c->rows * c->columns * ocu_type_bytes(c->type)));
  if (b->columns == 1)
    RUN(&p, cusparseSpMV_bufferSize, cusparseSpMV, PLAIN, &one, p.a, p.vectors[0], &zero,
        p.vectors[1], type, CUSPARSE_SPMV_CSR_ALG2); /* whose sums repeat exactly */
  else
    RUN(&p, cusparseSpMM_bufferSize, cusparseSpMM, PLAIN, PLAIN, &one, p.a, p.matrices[0], &zero,
        p.matrices[1], type, CUSPARSE_SPMM_ALG_DEFAULT);
  return OCU_OK;
}

void ocu_card_forget_analysis(void *analysis) {
  drop_problem(analysis);
  free(analysis);
}

static ocu_status analyse(problem *p, const ocu_sparse_rows *a, bool is_upper, const ocu_matrix *b,
                          const ocu_matrix *x) {
  cusparseFillMode_t part = is_upper ? CUSPARSE_FILL_MODE_UPPER : CUSPARSE_FILL_MODE_LOWER;
  OCU_TRY(describe(p, a, b, x, true));
  OCU_TRY(CALL(cusparseSpMatSetAttribute, p->a, CUSPARSE_SPMAT_FILL_MODE, &part, sizeof part));
  OCU_TRY(CALL(cusparseSpSV_createDescr, &p->solver));
  RUN(p, cusparseSpSV_bufferSize, cusparseSpSV_analysis, PLAIN, &one, p->a, p->vectors[0],
      p->vectors[1], ocu_card_type(a->type), CUSPARSE_SPSV_ALG_DEFAULT, p->solver);
  return OCU_OK;
}

ocu_status ocu_card_solve_sparse(const ocu_sparse_rows *a, bool is_upper, void **analysis,
                                 const ocu_matrix *b, const ocu_matrix *x) {
  problem *p = *analysis ? *analysis : calloc(1, sizeof *p);
  if (!p)
    return ocu_fail_host_memory();
  const ocu_status status = *analysis ? OCU_OK : analyse(p, a, is_upper, b, x);
  if (status != OCU_OK) {
    ocu_card_forget_analysis(p);
    return status;
  }
  *analysis = p;
  for (int j = 0; j < b->columns; j++) {
    const size_t offset = (size_t)j * b->rows * ocu_type_bytes(b->type);
    OCU_TRY(CALL(cusparseDnVecSetValues, p->vectors[0], (char *)b->data + offset));
    OCU_TRY(CALL(cusparseDnVecSetValues, p->vectors[1], (char *)x->data + offset));
    OCU_TRY(CALL(cusparseSpSV_solve, state()->handle, PLAIN, &one, p->a, p->vectors[0],
                 p->vectors[1], ocu_card_type(a->type), CUSPARSE_SPSV_ALG_DEFAULT, p->solver));
  }
  return OCU_OK;
}
