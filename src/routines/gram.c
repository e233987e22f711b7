#include "routines/gram.h"

#include "device/device.h"
#include "graph/call.h"
#include "graph/elementwise.h"
#include "graph/reduction.h"
#include "kernel_text.h"
#include "routines/task.h"

enum {
  MOST_COLUMNS = 64, /* whose totals fit a warp's registers */
  FEWEST_ROWS = 1 << 15,
  TILE = 8,
  FIRST_MAJOR = 8, /* of the cards that have the instruction */
};

typedef struct {
  int64_t rows;
  int columns;
  int blocks;
} gram_settings;

bool ocu_suits_weighted_gram(const ocu_array *x) {
  const ocu_device_info *const card = ocu_device_current();
  return x->type == OCU_DOUBLE && x->shape.extent[0] >= FEWEST_ROWS &&
         x->shape.extent[1] <= MOST_COLUMNS && !ocu_device.driver->is_emulated &&
         card->major >= FIRST_MAJOR && card->single_to_double_ratio <= 4;
}

/* About 32 loads in flight for each thread. */
static void use(ocu_task *task, int tiles) {
  ocu_task_use(task, OCU_TEXTS(text_of_gram), "constexpr int TILES = %d, ROWS = %d;", tiles,
               4 * (32 / (tiles + (tiles < 4))));
}

static ocu_status run(const ocu_call *given) {
  ocu_call call = *given;
  gram_settings how = *(const gram_settings *)call.settings;
  ocu_task task = {0};
  use(&task, (int)ocu_pieces(how.columns, TILE));
  ocu_task_launch(
      &task, "weighted_gram", how.blocks, OCU_TASK_THREADS,
      (uint64_t)(how.rows * (how.columns + 1)) * sizeof(double),
      (void *[]){&call.inputs[0], &call.inputs[1], call.outputs, &how.rows, &how.columns});
  return ocu_task_end(&task);
}

ocu_status ocu_weighted_gram(ocu_array *x, ocu_array *w, ocu_array **result) {
  static const ocu_routine routine = {run};
  const gram_settings how = {x->shape.extent[0], (int)x->shape.extent[1],
                             ocu_device_current()->multiprocessors};
  const ocu_shape pages = {3, {how.columns, how.columns, how.blocks}};
  OCU_HELD(weights);
  OCU_HELD(parts);
  OCU_TRY(ocu_array_cast(w, OCU_DOUBLE, &weights));
  OCU_TRY(ocu_array_call(&(ocu_call_request){
      &routine, &how, sizeof how, {x, weights}, {{OCU_DOUBLE, &pages, &parts}}}));
  return ocu_array_reduce(parts, &(ocu_reduction){OCU_REDUCE_Sum, 2, 1}, result, NULL);
}

void ocu_offer_gram_kernels(ocu_task *task, int capability) {
  for (int tiles = 1; tiles <= MOST_COLUMNS / TILE && capability >= 10 * FIRST_MAJOR; tiles++) {
    use(task, tiles);
    ocu_task_offer(task, "weighted_gram");
  }
}
