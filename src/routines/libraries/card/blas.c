/* cuBLAS. */
#include <cublas_v2.h>

#include "core/table.h"
#include "routines/libraries/card/card.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(cublasCreate) X(cublasDestroy) X(cublasSetWorkspace) X(cublasGemmEx)                           \
  X(cublasGemmStridedBatchedEx) X(cublasSetStream)

static struct {
  FUNCTIONS(OCU_FUNCTION_MEMBER)
  cublasStatus_t (*trsm[OCU_FLOAT_TYPES])(cublasHandle_t, cublasSideMode_t, cublasFillMode_t,
                                          cublasOperation_t, cublasDiagType_t, int, int,
                                          const void *, const void *, int, void *, int);
  cublasStatus_t (*trsv[OCU_FLOAT_TYPES])(cublasHandle_t, cublasFillMode_t, cublasOperation_t,
                                          cublasDiagType_t, int, const void *, int, void *, int);
} api;

#define SYMBOL(function) OCU_SYMBOL(api, function)
static const ocu_symbol symbols[] = {
  FUNCTIONS(SYMBOL)
  OCU_TYPED_SYMBOLS(api.trsm, "cublas", "trsm_v2", "trsm_v2")
  OCU_TYPED_SYMBOLS(api.trsv, "cublas", "trsv_v2", "trsv_v2")
};
// clang-format on

enum { FEW_COLUMNS = 8, KNOWN_PRODUCTS = 1024 };

typedef struct {
  cublasHandle_t handle;
  ocu_stream *streams[FEW_COLUMNS];
  /* Hashes of the kinds of product that have worked, so that their code is loaded. */
  uint64_t known_products[KNOWN_PRODUCTS];
} library_state;

static ocu_status checked(cublasStatus_t code, const char *call) {
  return ocu_card_status((int)code, code == CUBLAS_STATUS_ALLOC_FAILED, call);
}
#define CALL(function, ...) checked(OCU_AFTER_QUEUE(api.function(__VA_ARGS__)), #function)

static ocu_status start(void *state) {
  return CALL(cublasCreate, &((library_state *)state)->handle);
}

static void stop(void *state) {
  api.cublasDestroy(((library_state *)state)->handle);
}

OCU_CARD_LIBRARY(OCU_BLAS, "libcublas", CUBLAS_VER_MAJOR, start, stop)

static ocu_status find_workspace(ocu_buffer **workspace) {
  enum { ADVISED_BYTES = 32 << 20, SMALL_BYTES = 64 << 10 };
  OCU_TRY(ocu_card_use(&library));
  return ocu_buffer_new(ADVISED_BYTES, workspace) == OCU_OK
             ? OCU_OK
             : ocu_buffer_new(SMALL_BYTES, workspace);
}

static cublasOperation_t operation(ocu_transposition op) {
  return op == OCU_AS_IS ? CUBLAS_OP_N : op == OCU_TRANSPOSED ? CUBLAS_OP_T : CUBLAS_OP_C;
}

typedef struct {
  cublasHandle_t handle;
  ocu_product product;
  void *workspace;
  size_t workspace_bytes;
} product_request;

static cublasStatus_t multiply(const product_request *request) {
  const ocu_product *const p = &request->product;
  cublasHandle_t handle = request->handle;
  const cudaDataType type = ocu_card_type(p->c.type);
  const cublasComputeType_t precision = ocu_real_type(p->c.type) == OCU_DOUBLE ? CUBLAS_COMPUTE_64F
                                        : p->allows_tf32 ? CUBLAS_COMPUTE_32F_FAST_TF32
                                                         : CUBLAS_COMPUTE_32F;
  const ocu_card_scalar scale = ocu_card_scalar_of(p->c.type, p->scale);
  const ocu_card_scalar zero = {0};
  const int inner = p->op_a == OCU_AS_IS ? p->a.columns : p->a.rows;
  const cublasStatus_t code =
      api.cublasSetWorkspace(handle, request->workspace, request->workspace_bytes);
  if (code != CUBLAS_STATUS_SUCCESS)
    return code;
  if (p->pages == 1)
    return api.cublasGemmEx(handle, operation(p->op_a), operation(p->op_b), p->c.rows, p->c.columns,
                            inner, &scale, p->a.data, type, p->a.stride, p->b.data, type,
                            p->b.stride, &zero, p->c.data, type, p->c.stride, precision,
                            CUBLAS_GEMM_DEFAULT);
  return api.cublasGemmStridedBatchedEx(
      handle, operation(p->op_a), operation(p->op_b), p->c.rows, p->c.columns, inner, &scale,
      p->a.data, type, p->a.stride, p->step_a, p->b.data, type, p->b.stride, p->step_b, &zero,
      p->c.data, type, p->c.stride, (long long)p->c.rows * p->c.columns, p->pages, precision,
      CUBLAS_GEMM_DEFAULT);
}

static ocu_status multiply_queued(void *request) {
  return ocu_queued_status((int)multiply(request), "cublasGemmEx");
}

/* All that cuBLAS chooses its kernel by. */
static uint64_t kind_of(const product_request *request) {
  enum { ALIGNMENT = 256 };
  const ocu_product *const p = &request->product;
  const int64_t traits[] = {p->c.type,
                            p->op_a,
                            p->op_b,
                            p->a.rows,
                            p->a.columns,
                            p->a.stride,
                            p->b.rows,
                            p->b.columns,
                            p->b.stride,
                            p->c.stride,
                            p->pages,
                            p->step_a,
                            p->step_b,
                            p->allows_tf32,
                            (intptr_t)p->a.data % ALIGNMENT,
                            (intptr_t)p->b.data % ALIGNMENT,
                            (intptr_t)p->c.data % ALIGNMENT,
                            (int64_t)request->workspace_bytes};
  return ocu_hash(traits, sizeof traits);
}

ocu_status ocu_card_multiply(const ocu_product *p) {
  OCU_SCRATCH(workspace);
  OCU_TRY(find_workspace(&workspace));
  const product_request request = {state()->handle, *p, workspace->data, workspace->bytes};
  const uint64_t kind = kind_of(&request);
  uint64_t *const known = &state()->known_products[kind % KNOWN_PRODUCTS];
  if (*known == kind && ocu_queue_post_copy(multiply_queued, &request, sizeof request))
    return OCU_OK;
  OCU_TRY(checked(OCU_AFTER_QUEUE(multiply(&request)), "cublasGemmEx"));
  *known = kind;
  return OCU_OK;
}

/* Gives the next call a stream, and a share of the workspace, of its own. Such a stream runs after
   the default stream's earlier work, and before its later work. */
static ocu_status use_stream(int k, const ocu_buffer *workspace) {
  const ocu_driver *driver = NULL;
  cublasHandle_t handle = state()->handle;
  ocu_stream **const streams = state()->streams;
  const size_t share = workspace->bytes / FEW_COLUMNS;
  OCU_TRY(ocu_device_open(&driver));
  if (!streams[k])
    OCU_TRY(ocu_device_check(driver->create_stream(&streams[k])));
  OCU_TRY(CALL(cublasSetStream, handle, (cudaStream_t)streams[k]));
  return CALL(cublasSetWorkspace, handle, (char *)workspace->data + k * share, share);
}

ocu_status ocu_card_solve_triangular(const ocu_matrix *t, ocu_triangle triangle,
                                     const ocu_matrix *b) {
  enum { LONG_COLUMN = 512 };
  const cublasFillMode_t part = triangle.is_upper ? CUBLAS_FILL_MODE_UPPER : CUBLAS_FILL_MODE_LOWER;
  const cublasDiagType_t diagonal =
      triangle.has_unit_diagonal ? CUBLAS_DIAG_UNIT : CUBLAS_DIAG_NON_UNIT;
  const ocu_card_scalar one = ocu_card_scalar_of(t->type, 1);
  OCU_SCRATCH(workspace);
  OCU_TRY(find_workspace(&workspace));
  cublasHandle_t handle = state()->handle;
  OCU_TRY(CALL(cublasSetWorkspace, handle, workspace->data, workspace->bytes));
  if (triangle.is_on_right || b->columns > FEW_COLUMNS || b->rows < LONG_COLUMN)
    return CALL(trsm[t->type], handle, triangle.is_on_right ? CUBLAS_SIDE_RIGHT : CUBLAS_SIDE_LEFT,
                part, operation(triangle.op), diagonal, b->rows, b->columns, &one, t->data,
                t->stride, b->data, b->stride);
  /* One column keeps few cores busy, so they all go at once. */
  ocu_status status = OCU_OK;
  for (int j = 0; j < b->columns && status == OCU_OK; j++) {
    status = b->columns > 1 ? use_stream(j, workspace) : OCU_OK;
    if (status == OCU_OK)
      status =
          CALL(trsv[t->type], handle, part, operation(triangle.op), diagonal, b->rows, t->data,
               t->stride, (char *)b->data + (size_t)j * b->stride * ocu_type_bytes(b->type), 1);
  }
  api.cublasSetStream(handle, NULL);
  return status;
}
