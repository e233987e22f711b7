#include "routines/gram.h"

#include "rewrite/products.h"
#include "graph/reduction.h"
#include "routines/task.h"
#include "device/device.h"
#include "kernel_text.h"
#include "ops/numerics/matrix.h"

enum {
  MOST_COLUMNS = 64, /* whose totals fit a warp's registers */
  FEWEST_ROWS = 1 << 15,
  TILE = 8,
};

static bool has_double_tensor_cores(void) {
  const ocu_driver *driver = NULL;
  const ocu_device_info *const card = ocu_device_current();
  return ocu_device_open(&driver) == OCU_OK && !driver->is_emulated && card->major >= 8 &&
         card->single_to_double_ratio <= 4;
}

ocu_status ocu_weighted_gram(ocu_array *a, ocu_array *b, ocu_array **result) {
  int64_t rows = ocu_rows(b);
  if (ocu_array_type(b) != OCU_DOUBLE || rows < FEWEST_ROWS || ocu_columns(b) > MOST_COLUMNS ||
      !has_double_tensor_cores())
    return OCU_OK;
  OCU_HELD(x);
  OCU_HELD(given);
  OCU_HELD(w);
  if (!ocu_array_as_gram(a, b, &x, &given))
    return OCU_OK;
  OCU_TRY(ocu_array_cast(given, OCU_DOUBLE, &w));
  int columns = (int)ocu_columns(b);
  const int tiles = (int)ocu_pieces(columns, TILE);
  const int64_t blocks = ocu_device_current()->multiprocessors;
  const ocu_shape pages = {3, {columns, columns, blocks}};
  OCU_HELD(parts);
  ocu_task task = {0};
  const void *values = ocu_task_input(&task, x);
  const void *weights = ocu_task_input(&task, w);
  void *out = ocu_task_output(&task, OCU_DOUBLE, &pages, &parts);
  /* About 32 loads in flight for each thread. */
  ocu_task_use(&task, text_of_gram, "constexpr int TILES = %d, ROWS = %d;", tiles,
               4 * (32 / (tiles + (tiles < 4))));
  ocu_task_launch(&task, "weighted_gram", blocks, OCU_TASK_THREADS,
                  ocu_array_bytes(x) + ocu_array_bytes(w),
                  (void *[]){&values, &weights, &out, &rows, &columns});
  OCU_TRY(ocu_task_end(&task));
  return ocu_array_reduce(parts, &(ocu_reduction){OCU_REDUCE_Sum, 2, 1}, result, NULL);
}
