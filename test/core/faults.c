/* Makes each call of the driver fail in turn, under a workload that uses the pool, transfers, the
   kernel cache and every kind of fused kernel. Each failure must be reported, leak nothing, and
   leave a live array intact. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "array/assign.h"
#include "array/mask.h"
#include "array/operation.h"
#include "array/reduce.h"
#include "array/square.h"
#include "device/device.h"
#include "device/pool.h"

enum { SIDE = 160, COUNT = SIDE * SIDE, LONG_COUNT = 600000, VALUES = 12 };

static const ocu_driver *real;
static _Atomic long calls_left; /* the call that brings this to 0 fails */

#define UNLESS_FAILING(call)                                                                       \
  (--calls_left == 0 ? ocu_fail(OCU_DRIVER_FAILED, "a planted failure") : real->call)

static ocu_status allocate(size_t bytes, void **pointer) {
  return UNLESS_FAILING(allocate(bytes, pointer));
}
static ocu_status allocate_pinned(size_t bytes, void **pointer) {
  return UNLESS_FAILING(allocate_pinned(bytes, pointer));
}
static ocu_status copy(void *to, const void *from, size_t bytes, ocu_direction direction,
                       ocu_stream *stream) {
  return UNLESS_FAILING(copy(to, from, bytes, direction, stream));
}
static ocu_status fill(void *to, unsigned char byte, size_t bytes) {
  return UNLESS_FAILING(fill(to, byte, bytes));
}
static ocu_status create_stream(ocu_stream **stream) {
  return UNLESS_FAILING(create_stream(stream));
}
static ocu_status load_module(const void *bytes, size_t size, ocu_module **module) {
  return UNLESS_FAILING(load_module(bytes, size, module));
}
static ocu_status launch(ocu_function *function, const ocu_launch *how, void **arguments) {
  return UNLESS_FAILING(launch(function, how, arguments));
}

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
  OCU_TRY(ocu_array_assign_positions(&v[6], v[4], true, v[5]));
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
  calls_left = -1;
  ocu_pool_trim();
  require(ocu_array_upload(OCU_DOUBLE, &shape, host, &x) == OCU_OK, call, "no upload");
  calls_left = call;
  const ocu_status status = work(x, values, &answer);
  const bool has_failed = calls_left <= 0;
  calls_left = -1;
  /* Some failures are made good, as when a module is compiled again. */
  require(status == OCU_OK ? answer == expected_answer()
                           : has_failed && strstr(ocu_message(), "planted"),
          call, "a wrong answer or message");
  for (int k = 0; k < VALUES; k++)
    ocu_array_release(values[k]);
  require(ocu_array_download(x, back) == OCU_OK && back[0] == 0 && back[COUNT - 1] == COUNT - 1,
          call, "the live array changed");
  ocu_array_release(x);
  require(ocu_pool_live_bytes() == 0, call, "device memory leaked");
  return has_failed;
}

int main(void) {
  for (int i = 0; i < LONG_COUNT; i++)
    host[i] = i;
  require(ocu_device_driver(&real) == OCU_OK, 0, "no driver");
  static ocu_driver failing;
  failing = *real;
  failing.allocate = allocate;
  failing.allocate_pinned = allocate_pinned;
  failing.copy = copy;
  failing.fill = fill;
  failing.create_stream = create_stream;
  failing.load_module = load_module;
  failing.launch = launch;
  ocu_device_use_driver(&failing);
  /* The first pass meets the calls that set things up, and the second every call that remains. */
  long call = 0;
  for (int pass = 0; pass < 2; pass++)
    for (call = 1; survives_failure(call); call++)
      continue;
  require(call > 20, call, "too few calls were made");
  ocu_device_close();
  printf("%ld calls failed in turn\n", call - 1);
  return 0;
}
