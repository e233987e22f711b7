#include "compile/program.h"

void ocu_argument_types(const ocu_step *steps, int i, ocu_type *types) {
  for (int k = 0; k < OCU_MAX_ARITY; k++)
    types[k] = steps[i].argument[k] == OCU_NONE ? OCU_DOUBLE : steps[steps[i].argument[k]].type;
}

bool ocu_step_is_checked(const ocu_step *steps, int i) {
  if (steps[i].kind != OCU_STEP_MAP || !ocu_operations[steps[i].op].domain_error[0])
    return false;
  ocu_type types[OCU_MAX_ARITY];
  ocu_argument_types(steps, i, types);
  return ocu_may_leave_domain(steps[i].op, steps[i].type, types);
}

int ocu_find_stages(const ocu_step *steps, int count, uint8_t *stages) {
  int last = 0;
  for (int i = 0; i < count; i++) {
    int stage = 0;
    for (int k = 0; k < OCU_MAX_ARITY; k++) {
      const int from = steps[i].argument[k];
      const int ready = from == OCU_NONE ? 0 : stages[from] + (steps[from].kind == OCU_STEP_REDUCE);
      stage = ready > stage ? ready : stage;
    }
    stages[i] = (uint8_t)stage;
    last = stage > last ? stage : last;
  }
  return last + 1;
}

bool ocu_is_ordered(ocu_reducer reducer, ocu_type element) {
  return element >= OCU_INT8 && element <= OCU_INT64 &&
         (reducer == OCU_REDUCE_Sum || reducer == OCU_REDUCE_Product);
}
