#include "ops/log_entry.h"

#include "graph/node.h"
#include "graph/view.h"

enum {
  SHORT_COUNT = 1 << 14, /* which a kernel copies in the time that it takes to write one element */
  MOST_NODES = 8
};

/* Whether the value keeps nothing large alive, and does not read TARGET. A reduction will not wait
   for long. */
static bool is_light(const ocu_array *value, const ocu_array *target, int *room) {
  if (value->kind == OCU_NODE_REDUCE)
    return value->is_listed[OCU_WAITING_REDUCTIONS];
  bool answer = --*room > 0 && value != target && value->count <= SHORT_COUNT;
  for (int k = 0; k < value->input_count && answer; k++)
    answer = is_light(value->input[k], target, room);
  return answer;
}

ocu_status ocu_array_log_entry(ocu_array *target, int64_t position, ocu_array *value,
                               ocu_array **logged) {
  if (target->count > SHORT_COUNT || !ocu_array_is_vector(target) ||
      value->kind == OCU_NODE_CONSTANT || !is_light(value, target, &(int){MOST_NODES}))
    return OCU_OK;
  int64_t origin[OCU_MAX_RANK] = {0};
  for (int dim = 0; dim < target->shape.rank; dim++)
    origin[dim] = target->shape.extent[dim] > 1 ? position : 0;
  return ocu_array_patch(&target->shape, value, origin, target, NULL, logged);
}
