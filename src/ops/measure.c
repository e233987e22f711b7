#include "ops/measure.h"

#include <math.h>

#include "graph/elementwise.h"
#include "graph/memo.h"
#include "graph/range.h"
#include "graph/reduction.h"
#include "graph/view.h"
#include "ops/access.h"
#include "ops/join.h"

enum { LEAST, MOST, FLAW, MEASURES };
enum { FRACTION = 1, NOT_A_NUMBER = 2 };

static ocu_status find_flaws(ocu_array *x, ocu_array **flaws) {
  OCU_HELD(floors);
  OCU_HELD(differs);
  OCU_HELD(is_nan);
  OCU_TRY(ocu_array_map(OCU_OP_floor, x->type, &x, &floors));
  OCU_TRY(ocu_array_map(OCU_OP_ne, OCU_LOGICAL, (ocu_array *const[]){x, floors}, &differs));
  OCU_TRY(ocu_array_map(OCU_OP_isnan, OCU_LOGICAL, &x, &is_nan));
  return ocu_array_map(OCU_OP_plus, x->type, (ocu_array *const[]){differs, is_nan}, flaws);
}

/* The three reductions share a kernel. */
static ocu_status read_measures(ocu_array *array, double *values) {
  const ocu_shape shape = ocu_shape_matrix(MEASURES, 1);
  ocu_array *totals[MEASURES] = {0};
  OCU_HELD(x);
  OCU_HELD(flaws);
  OCU_HELD(joined);
  OCU_HELD(wide);
  OCU_TRY(ocu_array_cast(array, array->type == OCU_SINGLE ? OCU_SINGLE : OCU_DOUBLE, &x));
  ocu_status status = find_flaws(x, &flaws);
  for (int k = 0; k < MEASURES && status == OCU_OK; k++) {
    const ocu_reduction how = {k == LEAST ? OCU_REDUCE_Smallest : OCU_REDUCE_Largest, OCU_ALL_DIMS,
                               1};
    status = ocu_array_reduce(k == FLAW ? flaws : x, &how, &totals[k], NULL);
    if (status == OCU_OK)
      status = ocu_array_submit(&totals[k]);
  }
  if (status == OCU_OK)
    status = ocu_array_concatenate(&shape, 0, MEASURES, totals, &joined);
  for (int k = 0; k < MEASURES; k++)
    ocu_array_release(totals[k]);
  OCU_TRY(status);
  OCU_TRY(ocu_array_cast(joined, OCU_DOUBLE, &wide));
  return ocu_array_download(wide, values);
}

ocu_status ocu_array_measure(ocu_array *array, ocu_measures *measures) {
  OCU_TRY(ocu_node_check(array));
  if (!ocu_node_record(array)->is_measured) {
    double values[MEASURES];
    OCU_TRY(read_measures(array, values));
    ocu_range_learn(array,
                    (ocu_value_range){fmax(values[LEAST], -INFINITY), fmin(values[MOST], INFINITY),
                                      values[FLAW] < FRACTION, values[FLAW] < NOT_A_NUMBER, false});
    array->record.is_measured = true;
  }
  const ocu_value_range *const range = &array->record.range;
  *measures = (ocu_measures){range->least, range->most, range->is_whole, !range->has_no_nan};
  return OCU_OK;
}

static ocu_status test_rise(ocu_array *array, int dim, bool *answer) {
  const ocu_shape steps = ocu_shape_matrix(array->shape.extent[dim] - 1, 1);
  int64_t strides[2] = {1};
  for (int k = 0; k < dim; k++)
    strides[0] *= array->shape.extent[k];
  OCU_HELD(lower);
  OCU_HELD(upper);
  OCU_HELD(rises);
  OCU_HELD(all);
  OCU_TRY(ocu_array_strided(array, &steps, 0, strides, &lower));
  OCU_TRY(ocu_array_strided(array, &steps, strides[0], strides, &upper));
  OCU_TRY(ocu_array_map(OCU_OP_lt, OCU_LOGICAL, (ocu_array *const[]){lower, upper}, &rises));
  OCU_TRY(ocu_array_reduce(rises, &(ocu_reduction){OCU_REDUCE_All, OCU_ALL_DIMS, 1}, &all, NULL));
  OCU_TRY(ocu_array_submit(&all));
  return ocu_array_download(all, answer);
}

ocu_status ocu_array_rises(ocu_array *array, int dim, bool *answer) {
  const uint64_t key = OCU_MEMO_RISES + (uint64_t)dim * OCU_MEMO_KINDS;
  OCU_TRY(ocu_node_check(array));
  const ocu_array *const known = ocu_memo_find(array, key);
  *answer = !known || known->value.as_double != 0;
  if (known || ocu_extent(&array->shape, dim) < 2)
    return OCU_OK;
  OCU_HELD(outcome);
  OCU_TRY(test_rise(array, dim, answer));
  OCU_TRY(ocu_array_number(*answer, &outcome));
  ocu_memo_store(array, key, outcome);
  return OCU_OK;
}
