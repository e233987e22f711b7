/* cuSOLVER. */
#include <cusolverDn.h>
#include <stdlib.h>

#include "device/transfer.h"
#include "routines/libraries/card/card.h"
#include "routines/matrix_kernels.h"

// clang-format off
#define WITH_SIZE(X, function) X(function) X(function##_bufferSize)
#if CUSOLVER_VERSION >= OCU_FIRST_WITH_GEEV
#define NEWER_FUNCTIONS(X) WITH_SIZE(X, cusolverDnXgeev)
#else
#define NEWER_FUNCTIONS(X)
#endif
#define FUNCTIONS(X)                                                                               \
  X(cusolverDnCreate) X(cusolverDnDestroy) X(cusolverDnCreateParams) X(cusolverDnDestroyParams)    \
  WITH_SIZE(X, cusolverDnXgetrf) WITH_SIZE(X, cusolverDnXpotrf) WITH_SIZE(X, cusolverDnXgeqrf)     \
  WITH_SIZE(X, cusolverDnXsyevd) WITH_SIZE(X, cusolverDnXgesvd) WITH_SIZE(X, cusolverDnXgesvdp)    \
  NEWER_FUNCTIONS(X)

static struct {
  FUNCTIONS(OCU_FUNCTION_MEMBER)
  cusolverStatus_t (*orgqr_size[OCU_FLOAT_TYPES])(cusolverDnHandle_t, int, int, int, const void *,
                                                  int, const void *, int *);
  cusolverStatus_t (*orgqr[OCU_FLOAT_TYPES])(cusolverDnHandle_t, int, int, int, void *, int,
                                             const void *, void *, int, int *);
} api;

#define SYMBOL(function) OCU_SYMBOL(api, function)
static const ocu_symbol symbols[] = {
  FUNCTIONS(SYMBOL)
  OCU_TYPED_SYMBOLS(api.orgqr_size, "cusolverDn", "orgqr_bufferSize", "ungqr_bufferSize")
  OCU_TYPED_SYMBOLS(api.orgqr, "cusolverDn", "orgqr", "ungqr")
};
// clang-format on

typedef struct {
  cusolverDnHandle_t handle;
  cusolverDnParams_t settings;
} library_state;

static void *host_space; /* of the latest call */

static ocu_status checked(cusolverStatus_t code, const char *call) {
  return ocu_card_status((int)code, code == CUSOLVER_STATUS_ALLOC_FAILED, call);
}
#define CALL(function, ...) checked(OCU_AFTER_QUEUE(api.function(__VA_ARGS__)), #function)

static ocu_status start(void *state) {
  library_state *const s = state;
  OCU_TRY(CALL(cusolverDnCreate, &s->handle));
  return CALL(cusolverDnCreateParams, &s->settings);
}

static void stop(void *state) {
  const library_state *const s = state;
  api.cusolverDnDestroyParams(s->settings);
  api.cusolverDnDestroy(s->handle);
}

OCU_CARD_LIBRARY(OCU_SOLVER, "libcusolver", CUSOLVER_VER_MAJOR, start, stop)

typedef struct {
  size_t device_bytes;
  size_t host_bytes;
  ocu_buffer *device;
  ocu_buffer *info;
} workspace;

static void drop_workspace(workspace *w) {
  ocu_buffer_release(w->device);
  ocu_buffer_release(w->info);
}
#define WORKSPACE(name) __attribute__((cleanup(drop_workspace))) workspace name = {0}

static ocu_status allocate(workspace *w) {
  OCU_TRY(ocu_buffer_new(w->device_bytes, &w->device));
  OCU_TRY(ocu_buffer_new(sizeof(int), &w->info));
  free(host_space);
  host_space = malloc(w->host_bytes + 1);
  return host_space ? OCU_OK : ocu_fail_host_memory();
}

/* Sizes and allocates the workspace W for a routine with these arguments. */
#define RESERVE(w, function, ...)                                                                  \
  do {                                                                                             \
    OCU_TRY(ocu_card_use(&library));                                                               \
    OCU_TRY(CALL(function##_bufferSize, state()->handle, state()->settings, __VA_ARGS__,           \
                 &(w).device_bytes, &(w).host_bytes));                                             \
    OCU_TRY(allocate(&(w)));                                                                       \
  } while (0)
#define SPACE(w) (w).device->data, (w).device_bytes, host_space, (w).host_bytes, (w).info->data
/* Runs a routine whose size query takes the same arguments. */
#define RUN(w, function, ...)                                                                      \
  do {                                                                                             \
    RESERVE(w, function, __VA_ARGS__);                                                             \
    OCU_TRY(CALL(function, state()->handle, state()->settings, __VA_ARGS__, SPACE(w)));            \
  } while (0)

static ocu_status read_info(const workspace *w, int *info) {
  return ocu_download(info, w->info->data, sizeof *info);
}

static ocu_status read_pivots(const ocu_buffer *device, int *pivots) {
  int64_t *wide = malloc(device->bytes);
  if (!wide)
    return ocu_fail_host_memory();
  const ocu_status status = ocu_download(wide, device->data, device->bytes);
  for (size_t i = 0; status == OCU_OK && i < device->bytes / sizeof *wide; i++)
    pivots[i] = (int)wide[i];
  free(wide);
  return status;
}

ocu_status ocu_card_lu(const ocu_matrix *a, int *host_pivots, int *info) {
  const cudaDataType type = ocu_card_type(a->type);
  WORKSPACE(w);
  OCU_SCRATCH(pivots);
  OCU_TRY(ocu_buffer_new((a->rows < a->columns ? a->rows : a->columns) * sizeof(int64_t), &pivots));
  RESERVE(w, cusolverDnXgetrf, a->rows, a->columns, type, a->data, a->stride, type);
  OCU_TRY(CALL(cusolverDnXgetrf, state()->handle, state()->settings, a->rows, a->columns, type,
               a->data, a->stride, pivots->data, type, SPACE(w)));
  OCU_TRY(read_pivots(pivots, host_pivots));
  return read_info(&w, info);
}

ocu_status ocu_card_lower_cholesky(const ocu_matrix *a, int *info) {
  const cudaDataType type = ocu_card_type(a->type);
  WORKSPACE(w);
  RUN(w, cusolverDnXpotrf, CUBLAS_FILL_MODE_LOWER, a->rows, type, a->data, a->stride, type);
  return read_info(&w, info);
}

ocu_status ocu_card_householder(const ocu_matrix *a, void *tau) {
  const cudaDataType type = ocu_card_type(a->type);
  int info = 0;
  WORKSPACE(w);
  RUN(w, cusolverDnXgeqrf, a->rows, a->columns, type, a->data, a->stride, type, tau, type);
  return w.host_bytes > 0 ? read_info(&w, &info) : OCU_OK; /* waits while host memory is in use */
}

ocu_status ocu_card_form_q(const ocu_matrix *a, int reflectors, const void *tau) {
  int length = 0;
  WORKSPACE(w);
  OCU_TRY(ocu_card_use(&library));
  OCU_TRY(CALL(orgqr_size[a->type], state()->handle, a->rows, a->columns, reflectors, a->data,
               a->stride, tau, &length));
  w.device_bytes = (size_t)length * ocu_type_bytes(a->type);
  OCU_TRY(allocate(&w));
  return CALL(orgqr[a->type], state()->handle, a->rows, a->columns, reflectors, a->data, a->stride,
              tau, w.device->data, length, w.info->data);
}

static cusolverEigMode_t mode(bool wants_vectors) {
  return wants_vectors ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
}

ocu_status ocu_card_hermitian_eigen(const ocu_matrix *a, void *values, bool wants_vectors,
                                    int *info) {
  const cudaDataType type = ocu_card_type(a->type);
  WORKSPACE(w);
  RUN(w, cusolverDnXsyevd, mode(wants_vectors), CUBLAS_FILL_MODE_LOWER, a->rows, type, a->data,
      a->stride, ocu_card_type(ocu_real_type(a->type)), values, type);
  return read_info(&w, info);
}

#if CUSOLVER_VERSION >= OCU_FIRST_WITH_GEEV
ocu_status ocu_card_general_eigen(const ocu_matrix *a, void *values, void *vectors, int *info) {
  const cudaDataType type = ocu_card_type(a->type);
  WORKSPACE(w);
  RUN(w, cusolverDnXgeev, mode(false), mode(vectors != NULL), a->rows, type, a->data, a->stride,
      ocu_card_type(ocu_complex_type(a->type)), values, type, NULL, a->rows, type, vectors, a->rows,
      type);
  return read_info(&w, info);
}
#endif

/* The polar method is several times faster, but perturbs a nearly singular matrix. */
static ocu_status polar_svd(const ocu_matrix *a, void *values, void *u, void *v, bool *is_exact) {
  const cudaDataType type = ocu_card_type(a->type);
  const cudaDataType real = ocu_card_type(ocu_real_type(a->type));
  const int n = a->rows;
  double perturbation = 0;
  int info = 0;
  WORKSPACE(w);
  OCU_SCRATCH(copy);
  OCU_TRY(ocu_buffer_new((size_t)n * n * ocu_type_bytes(a->type), &copy));
  OCU_TRY(ocu_copy_on_device(copy->data, a->data, copy->bytes));
  RESERVE(w, cusolverDnXgesvdp, mode(true), 1, n, n, type, copy->data, n, real, values, type, u, n,
          type, v, n, type);
  const cusolverStatus_t code = OCU_AFTER_QUEUE(api.cusolverDnXgesvdp(
      state()->handle, state()->settings, mode(true), 1, n, n, type, copy->data, n, real, values,
      type, u, n, type, v, n, type, SPACE(w), &perturbation));
  OCU_TRY(read_info(&w, &info));
  *is_exact = code == CUSOLVER_STATUS_SUCCESS && info == 0 && perturbation == 0;
  return OCU_OK;
}

ocu_status ocu_card_svd(const ocu_matrix *a, void *values, void *u, void *v, bool *is_v_adjoint,
                        int *info) {
  enum { WORTH_POLAR = 64 };
  const cudaDataType type = ocu_card_type(a->type);
  const signed char job = u ? 'A' : 'N';
  bool is_done = false;
  ocu_survey survey = {0};
  if (u && a->rows >= WORTH_POLAR)
    OCU_TRY(ocu_survey_matrix(a, &survey));
  if (survey.norm > 0 && !(survey.findings & OCU_ZERO_ON_DIAGONAL))
    OCU_TRY(polar_svd(a, values, u, v, &is_done));
  *is_v_adjoint = !is_done;
  *info = 0;
  if (is_done)
    return OCU_OK;
  WORKSPACE(w);
  RUN(w, cusolverDnXgesvd, job, job, a->rows, a->rows, type, a->data, a->stride,
      ocu_card_type(ocu_real_type(a->type)), values, type, u, a->rows, type, v, a->rows, type);
  return read_info(&w, info);
}
