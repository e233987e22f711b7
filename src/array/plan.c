#include "array/plan.h"

#include <string.h>

void ocu_plan_start(ocu_plan *plan, const ocu_shape *box) {
  plan->rank = box->rank;
  memcpy(plan->extent, box->extent, sizeof plan->extent);
  plan->step_count = plan->form_count = plan->word_count = plan->kept_count = 0;
  plan->check_count = 0;
  plan->is_full = plan->is_tainted = false;
}

static bool has_room(ocu_plan *plan, int count, int limit) {
  plan->is_full |= count >= limit;
  return count < limit;
}

ocu_step ocu_step_of(ocu_step_kind kind, ocu_type type) {
  return (ocu_step){(int16_t)kind, (int16_t)type, 0,       {OCU_NONE, OCU_NONE, OCU_NONE},
                    OCU_NONE,      OCU_NONE,      OCU_NONE};
}

int ocu_plan_add_step(ocu_plan *plan, ocu_step step) {
  if (!has_room(plan, plan->step_count, OCU_MAX_STEPS))
    return 0;
  const int index = plan->step_count++;
  plan->steps[index] = step;
  plan->sources[index] = plan->checked[index] = NULL;
  return index;
}

int ocu_plan_add_word(ocu_plan *plan, uint64_t word) {
  /* Each form's strides become words too, once the axes are settled. */
  if (!has_room(plan, plan->word_count + plan->form_count * plan->rank, OCU_MAX_WORDS))
    return 0;
  plan->words[plan->word_count] = word;
  return plan->word_count++;
}

int ocu_plan_add_form(ocu_plan *plan, const ocu_form *form) {
  const size_t size = (size_t)plan->rank * sizeof *form->stride;
  for (int i = 0; i < plan->form_count; i++)
    if (memcmp(plan->forms[i], form->stride, size) == 0)
      return i;
  if (!has_room(plan, plan->form_count, OCU_MAX_FORMS) ||
      !has_room(plan, plan->word_count + (plan->form_count + 1) * plan->rank, OCU_MAX_WORDS))
    return 0;
  memcpy(plan->forms[plan->form_count], form->stride, size);
  return plan->form_count++;
}

int ocu_plan_add_pointer(ocu_plan *plan, const void *data, int64_t offset, ocu_type type) {
  return ocu_plan_add_word(plan, (uintptr_t)data + (uint64_t)offset * ocu_type_bytes(type));
}

void ocu_plan_store(ocu_plan *plan, int value, void *data, const ocu_form *form) {
  ocu_step step = ocu_step_of(OCU_STEP_STORE, (ocu_type)plan->steps[value].type);
  step.argument[0] = (int16_t)value;
  step.form = (int16_t)ocu_plan_add_form(plan, form);
  step.word = (int16_t)ocu_plan_add_pointer(plan, data, form->offset, (ocu_type)step.type);
  ocu_plan_add_step(plan, step);
}
