/* A list of commands that was kept runs again after its graph has gone, on what its input then
 * holds. */
#include "device/device.h"
#include "device/transfer.h"
#include "expect.h"
#include "graph/elementwise.h"
#include "graph/reduction.h"
#include "ops/access.h"
#include "routines/sorting/sort.h"
#include "run/domain.h"
#include "run/execute.h"

enum { COUNT = 4 };

/* sort (sqrt (x) / sum (sqrt (x))): a fused kernel with a reduction and a check, and a call. */
static ocu_status sorted_shares(ocu_array *x, ocu_array **result) {
  OCU_HELD(roots);
  OCU_HELD(total);
  OCU_HELD(shares);
  OCU_TRY(ocu_array_map(OCU_OP_sqrt, OCU_DOUBLE, &x, &roots));
  OCU_TRY(ocu_array_reduce(roots, &(ocu_reduction){OCU_REDUCE_Sum, OCU_ALL_DIMS, 1}, &total, NULL));
  OCU_TRY(ocu_array_map(OCU_OP_rdivide, OCU_DOUBLE, (ocu_array *const[]){roots, total}, &shares));
  OCU_TRY(ocu_sort_columns(shares, false, result, NULL));
  return ocu_array_compute(*result);
}

static ocu_status run_again(const ocu_command_list *list, ocu_array *x, const double *values,
                            ocu_array *result, double *shares) {
  OCU_TRY(ocu_upload(x->buffer->data, values, COUNT * sizeof *values));
  OCU_TRY(ocu_execute(list));
  return ocu_array_download(result, shares);
}

int main(void) {
  const ocu_shape shape = ocu_shape_matrix(COUNT, 1);
  double shares[COUNT] = {0};
  ocu_array *x = NULL;
  ocu_array *result = NULL;
  ocu_command_list list = {0};
  if (ocu_array_upload(OCU_DOUBLE, &shape, (double[]){1, 1, 1, 1}, &x) != OCU_OK)
    return 1;
  ocu_keep_commands(&list);
  expect(sorted_shares(x, &result) == OCU_OK, "the first run");
  ocu_keep_commands(NULL);
  expect(list.first && list.first->next == list.last, "two commands");

  expect(run_again(&list, x, (double[]){16, 1, 4, 1}, result, shares) == OCU_OK, "a second run");
  expect(shares[0] == 0.125 && shares[1] == 0.125 && shares[2] == 0.25 && shares[3] == 0.5,
         "its values");
  expect(run_again(&list, x, (double[]){16, -1, 4, 1}, result, shares) == OCU_DOMAIN_ERROR,
         "its domain error");
  expect(run_again(&list, x, (double[]){0, 0, 9, 0}, result, shares) == OCU_OK && shares[3] == 1,
         "a sound run after that");

  ocu_array_release(x);
  ocu_array_release(result);
  expect(ocu_pool_live_bytes() > 0, "the list holds its buffers");
  ocu_device_close();
  expect(ocu_execute(&list) == OCU_DEAD_ARRAY, "no run after a reset");
  ocu_commands_free(&list);
  return failures > 0;
}
