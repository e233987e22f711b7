#include "ops/subscripts.h"

#include "graph/elementwise.h"
#include "graph/memo.h"
#include "graph/reduction.h"
#include "ops/access.h"

ocu_status ocu_array_count_nonzero(ocu_array *array, ocu_array **count) {
  OCU_TRY(
      ocu_array_reduce(array, &(ocu_reduction){OCU_REDUCE_Count, OCU_ALL_DIMS, 1}, count, NULL));
  OCU_TRY(ocu_array_submit(count));
  ocu_memo_store_count(array, *count);
  return OCU_OK;
}

ocu_status ocu_array_find(ocu_array *array, ocu_array **positions) {
  OCU_TRY(ocu_node_check(array));
  ocu_array *const known = ocu_memo_find(array, OCU_MEMO_NONZERO_COUNT);
  OCU_HELD(counted);
  double count = 0;
  array->was_computed = true; /* it will be read again, so the count had better store it */
  OCU_TRY(known ? ocu_node_share(known, &counted) : ocu_array_count_nonzero(array, &counted));
  OCU_TRY(ocu_array_download(counted, &count));
  return ocu_array_list_nonzeros(array, (int64_t)count, positions);
}

ocu_status ocu_array_largest_subscript(ocu_array *array, int64_t enough, int64_t *largest) {
  OCU_TRY(ocu_node_check(array));
  ocu_value_range *const range = ocu_node_range(array);
  *largest = range->largest == 0 && range->bound <= enough ? range->bound : range->largest;
  if (*largest != 0 || array->count == 0)
    return OCU_OK;
  OCU_HELD(subscripts);
  OCU_HELD(peak);
  OCU_TRY(ocu_array_map(OCU_OP_subscript, OCU_INT64, &array, &subscripts));
  OCU_TRY(ocu_array_reduce(subscripts, &(ocu_reduction){OCU_REDUCE_Largest, OCU_ALL_DIMS, 1}, &peak,
                           NULL));
  OCU_TRY(ocu_array_submit(&peak));
  OCU_TRY(ocu_array_download(peak, largest));
  range->largest = range->bound = *largest;
  return OCU_OK;
}
