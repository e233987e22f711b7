#include "routines/pages.h"

#include "../kernels/templates/pages_job.h"
#include "device/device.h"
#include "graph/call.h"
#include "kernel_text.h"
#include "routines/task.h"

enum { WARP = 32, BLOCKS_FOR_A_CORE = 4, TINY_ORDER = 4 };

static const struct {
  const char *kernel;
  const char *text;
} methods[OCU_PAGE_METHODS] = {
    {"solve_pages", text_of_page_factors},    {"page_determinants", text_of_page_factors},
    {"cholesky_pages", text_of_page_factors}, {"qr_pages", text_of_page_factors},
    {"svd_pages", text_of_page_spectra},      {"hermitian_eigen_pages", text_of_page_spectra},
    {"eigen_pages", text_of_page_eigen}};

typedef struct {
  ocu_page_method method;
  ocu_type type;
  ocu_pages_job job;
} settings;

/* For each page. */
typedef struct {
  int64_t room;
  int64_t packed;
  int64_t notes;
  int64_t threads; /* that can be kept busy */
} needs;

static needs needs_of(ocu_page_method method, int64_t m, int64_t n, int64_t count) {
  switch (method) {
  case OCU_PAGE_SOLVE:
    return (needs){(n + 2) * (n + count + OCU_PAGE_PROBES), n * count, 1, n + count};
  case OCU_PAGE_DETERMINANT: return (needs){(n + 1) * n, 1, 1, n};
  case OCU_PAGE_CHOLESKY: return (needs){n * n, n * n, 1, n};
  case OCU_PAGE_QR:
    return (needs){(m + 1) * (n + count), count * (m + n), 1, n > count ? n : count};
  case OCU_PAGE_SVD:
    return count ? (needs){(m + n + 1) * (2 * n + count), m * count + n * n, n, n}
                 : (needs){(m + 1) * n, 1, n, (n + 1) / 2};
  case OCU_PAGE_HERMITIAN_EIGEN: return (needs){(n + 1) * n, count ? n * n : 1, n, (n + 1) / 2};
  default: return (needs){(n + count + 1) * n, n * (1 + count), 1, 1};
  }
}

static ocu_type working_type(ocu_page_method method, ocu_type type) {
  return method == OCU_PAGE_EIGEN ? ocu_complex_type(type) : type;
}

static void use(ocu_task *task, ocu_page_method method, ocu_type type) {
  ocu_task_use(task,
               OCU_TEXTS(method == OCU_PAGE_EIGEN ? text_of_complex_math : "", text_of_pages_job,
                         text_of_page_team, methods[method].text),
               "typedef %s In; typedef %s T; typedef %s R;", ocu_type_kernel_name(type),
               ocu_type_kernel_name(working_type(method, type)),
               ocu_type_kernel_name(ocu_real_type(type)));
}

static ocu_status run(const ocu_call *given) {
  ocu_call call = *given;
  settings how = *(const settings *)call.settings;
  ocu_pages_job *const job = &how.job;
  const int64_t bytes = job->room * (int64_t)ocu_type_bytes(working_type(how.method, how.type));
  const int64_t fitting = OCU_PAGE_SHARED_BYTES / bytes;
  const int64_t teams = job->team > WARP ? 1 : ocu_clamp(fitting, 1, OCU_TASK_THREADS / job->team);
  const int64_t blocks =
      ocu_clamp(ocu_pieces(job->pages, teams), 1,
                fitting ? INT32_MAX : BLOCKS_FOR_A_CORE * ocu_device_current()->multiprocessors);
  ocu_task task = {0};
  job->scratch = fitting ? NULL : ocu_task_scratch(&task, (size_t)(blocks * bytes));
  use(&task, how.method, how.type);
  ocu_task_launch(
      &task, methods[how.method].kernel, blocks, (int)teams * job->team,
      (uint64_t)(job->pages * (job->step_a + job->step_b)) * ocu_type_bytes(how.type) +
          call.output_bytes[0],
      (void *[]){job, &call.inputs[0], &call.inputs[1], &call.outputs[0], &call.outputs[1]});
  return ocu_task_end(&task);
}

static int64_t page_count(const ocu_array *x) {
  return x ? x->count / (x->shape.extent[0] * x->shape.extent[1]) : 1;
}

ocu_status ocu_array_pages(ocu_page_method method, ocu_array *a, ocu_array *b, int count,
                           ocu_array **packed, ocu_array **notes) {
  static const ocu_routine routine = {run};
  const int rows = (int)a->shape.extent[0];
  const int columns = (int)a->shape.extent[1];
  const needs own = needs_of(method, rows, columns, count);
  const int64_t pages = page_count(a) > 1 ? page_count(a) : page_count(b);
  const int team = rows <= TINY_ORDER && own.threads <= 2L * TINY_ORDER
                       ? 1
                       : 1 << ocu_bits_below(ocu_clamp(own.threads, 1, OCU_TASK_THREADS));
  /* An odd room keeps neighbouring teams off each other's banks. */
  const settings how = {method,
                        a->type,
                        {pages, page_count(a) > 1 ? a->count / pages : 0,
                         page_count(b) > 1 ? b->count / pages : 0, own.room | 1, NULL, rows,
                         columns, count, team}};
  const ocu_shape shapes[] = {ocu_shape_matrix(own.packed, pages),
                              ocu_shape_matrix(own.notes, pages)};
  return ocu_array_call(&(ocu_call_request){&routine,
                                            &how,
                                            sizeof how,
                                            {a, b},
                                            {{working_type(method, a->type), &shapes[0], packed},
                                             {ocu_real_type(a->type), &shapes[1], notes}}});
}

void ocu_offer_page_kernels(ocu_task *task, ocu_type type) {
  for (ocu_page_method method = 0; method < OCU_PAGE_METHODS && ocu_is_float(type); method++) {
    use(task, method, type);
    ocu_task_offer(task, methods[method].kernel);
  }
}
