/* Makes each allocation and each call of the driver fail in turn: while the device opens and a
   kernel is compiled, and under a workload that uses the pool, transfers and every kind of fused
   kernel. Each failure must be reported, leak nothing, and leave a live array intact. It needs no
   Octave, so it also runs under the sanitizers. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "device/cache_folder.h"
#include "device/device.h"
#include "device/kernel.h"
#include "device/pool.h"
#include "failures.h"
#include "graph/elementwise.h"
#include "graph/reduction.h"
#include "ops/access.h"
#include "ops/assign.h"
#include "ops/square.h"
#include "ops/subscripts.h"
#include "run/settings.h"

enum { SIDE = 160, COUNT = SIDE * SIDE, LONG_COUNT = 600000, VALUES = 12 };
enum { CALLS_IN_ANY_START = 8, CALLS_IN_ANY_WORKLOAD = 40, MOST_PASSES = 6 };

static double host[LONG_COUNT];
static double back[LONG_COUNT];

/* X holds 0, 1, 2 and so on. Gives a number that depends on every step. */
static ocu_status work(ocu_array *x, ocu_array **v, double *answer) {
  static const int order[] = {1, 0};
  const ocu_reduction total = {OCU_REDUCE_Sum, OCU_ALL_DIMS, 1};
  const ocu_reduction running = {OCU_REDUCE_Sum, 0, 1};
  const ocu_range corner[] = {{0, 1, 1}, {0, 1, 1}};
  OCU_TRY(ocu_square_host(OCU_DOUBLE, LONG_COUNT, host, back));
  OCU_TRY(ocu_square_array(x, &v[0]));
  OCU_TRY(ocu_array_map(OCU_OP_sqrt, OCU_DOUBLE, &v[0], &v[1]));
  OCU_TRY(ocu_array_permute(v[1], 2, order, &v[2]));
  OCU_TRY(ocu_array_scan(v[2], &running, &v[3], NULL));
  OCU_TRY(ocu_array_find(x, &v[4]));
  OCU_TRY(ocu_array_gather(v[3], v[4], &v[5]));
  v[6] = ocu_array_retain(x);
  OCU_TRY(ocu_array_assign_positions(&v[6], v[4], NULL, v[5]));
  OCU_TRY(ocu_array_reduce(x, &total, &v[7], NULL));
  OCU_TRY(ocu_array_assign_ranges(&v[6], ocu_array_shape(x), corner, v[7]));
  OCU_TRY(ocu_array_reduce(v[6], &total, &v[8], NULL));
  OCU_TRY(ocu_array_download(v[8], answer));
  *answer += back[LONG_COUNT - 1];
  return OCU_OK;
}

static double expected_answer(void) {
  double answer = (LONG_COUNT - 1.0) * (LONG_COUNT - 1.0) + COUNT * (COUNT - 1.0) / 2;
  for (int column = 0; column < SIDE; column++)
    for (int row = 0; row < SIDE; row++)
      answer += (double)(column + row * SIDE) * (SIDE - row);
  return answer;
}

static void require(bool condition, long call, const char *what) {
  if (!condition) {
    printf("with call %ld failing: %s (%s)\n", call, what, ocu_message());
    exit(1);
  }
}

/* False once the workload has fewer calls than CALL. */
static bool survives_failure(long call) {
  const ocu_shape shape = ocu_shape_matrix(SIDE, SIDE);
  ocu_array *x = NULL;
  ocu_array *values[VALUES] = {0};
  double answer = 0;
  ocu_pool_trim();
  require(ocu_array_upload(OCU_DOUBLE, &shape, host, &x) == OCU_OK, call, "no upload");
  failures_plant(call, false);
  const ocu_status status = work(x, values, &answer);
  const bool has_failed = *failures_end();
  /* Some failures are made good, as when a module is compiled again. */
  require(status == OCU_OK ? answer == expected_answer()
                           : has_failed && failures_explain(ocu_message()),
          call, "a wrong answer or message");
  for (int k = 0; k < VALUES; k++)
    ocu_array_release(values[k]);
  require(ocu_array_download(x, back) == OCU_OK && back[0] == 0 && back[COUNT - 1] == COUNT - 1,
          call, "the live array changed");
  ocu_array_release(x);
  require(ocu_pool_live_bytes() == 0, call, "device memory leaked");
  return has_failed;
}

static long fail_each_call(void) {
  long call = 1;
  while (survives_failure(call))
    call++;
  ocu_pool_trim();
  return call;
}

static ocu_status start_and_compile(void) {
  const ocu_source source = {.text = "__global__ void nothing() {}",
                             .file_name = "nothing.cu",
                             .entry = "nothing",
                             .is_generated = true};
  const ocu_launch launch = {.grid = {1, 1, 1}, .block = {1, 1, 1}};
  const ocu_kernel *kernel = NULL;
  OCU_TRY(ocu_kernel_compile(&source, &kernel));
  OCU_TRY(ocu_kernel_launch(kernel, &launch, NULL));
  return ocu_device_wait();
}

static void empty_cache(void) {
  setenv("OCTAVE_CUDA_CACHE_LIMIT", "0", true);
  ocu_cache_trim("kernels");
  unsetenv("OCTAVE_CUDA_CACHE_LIMIT");
}

/* Whatever the failure left in memory or in the cache, the next attempt must succeed. */
static bool starts_after_failure(long call, bool is_cached) {
  enum { CALLS_TO_OPEN = 4 }; /* opening a card is slow, so later trials keep it open */
  if (!is_cached && call <= CALLS_TO_OPEN)
    ocu_device_close();
  if (!is_cached)
    empty_cache();
  ocu_table_clear(&ocu_device.kernels.loaded, free);
  failures_plant(call, false);
  const ocu_status status = start_and_compile();
  const bool has_failed = *failures_end();
  require(status == OCU_OK || (has_failed && failures_explain(ocu_message())), call,
          "a wrong message");
  ocu_table_clear(&ocu_device.kernels.loaded, free);
  require(start_and_compile() == OCU_OK, call, "no second start");
  return has_failed;
}

static void check_starts(void) {
  char cache[] = "faults-XXXXXX";
  require(mkdtemp(cache) && setenv("OCTAVE_CUDA_CACHE", cache, true) == 0, 0, "no folder");
  for (int is_cached = 0; is_cached < 2; is_cached++) {
    long call = 1;
    while (starts_after_failure(call, is_cached))
      call++;
    require(call > CALLS_IN_ANY_START, call, "too few calls were made");
  }
  empty_cache();
  char kernels[sizeof cache + sizeof "/kernels"];
  snprintf(kernels, sizeof kernels, "%s/kernels", cache);
  require(rmdir(kernels) == 0 && rmdir(cache) == 0, 0, "files were left in the cache");
  unsetenv("OCTAVE_CUDA_CACHE");
}

/* The first passes meet the calls that set things up, which keep memory. A leak shows in all. */
static void check_workload(const char *route) {
  require(ocu_set_route(route) == OCU_OK, 0, "no such route");
  long call = 0;
  size_t blocks = 0;
  for (int pass = 1; blocks != failures_host_blocks(); pass++) {
    require(pass <= MOST_PASSES, call, "host memory leaked");
    blocks = failures_host_blocks();
    call = fail_each_call();
  }
  require(call > CALLS_IN_ANY_WORKLOAD, call, "too few calls were made");
  printf("%ld calls failed in turn on the %s route\n", call - 1, route);
}

int main(void) {
  for (int i = 0; i < LONG_COUNT; i++)
    host[i] = i;
  require(failures_install() == OCU_OK && ocu_set_route("compiled") == OCU_OK, 0, "no driver");
  check_starts();
  check_workload("compiled");
  check_workload("interpreted");
  ocu_device_close();
  return 0;
}
