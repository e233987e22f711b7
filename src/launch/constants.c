#include "launch/constants.h"

#include <stdlib.h>

#include "device/device.h"
#include "device/transfer.h"
#include "ops/access.h"

struct ocu_constant {
  void *address;
  ocu_array *value;
  bool is_in_place;
  ocu_constant *next;         /* of the same kernel */
  ocu_constant *next_overall; /* of any kernel */
};

static ocu_constant *all;

static ocu_status write_constant(ocu_constant *constant) {
  const void *data = NULL;
  OCU_TRY(ocu_array_data(constant->value, &data));
  for (ocu_constant *other = all; other; other = other->next_overall)
    other->is_in_place &= other->address != constant->address;
  if (data)
    OCU_TRY(ocu_copy_on_device(constant->address, data, ocu_array_bytes(constant->value)));
  constant->is_in_place = true;
  return OCU_OK;
}

ocu_status ocu_constants_set(ocu_constant **list, const ocu_kernel *kernel, const char *name,
                             ocu_array *value) {
  void *address = NULL;
  size_t bytes = 0;
  OCU_TRY(ocu_device_check(kernel->driver->find_variable(kernel->module, name, &address, &bytes)));
  if (ocu_array_bytes(value) > bytes)
    return ocu_fail(OCU_INVALID_INPUT,
                    "'%s' holds %zu bytes, but the value has %zu; is it %s there?", name, bytes,
                    ocu_array_bytes(value), ocu_type_class(ocu_array_type(value)));
  ocu_constant *constant = *list;
  while (constant && constant->address != address)
    constant = constant->next;
  if (!constant) {
    if (!(constant = malloc(sizeof *constant)))
      return ocu_fail_host_memory();
    *constant = (ocu_constant){.address = address, .next = *list, .next_overall = all};
    all = *list = constant;
  }
  ocu_array_release(constant->value);
  constant->value = ocu_array_retain(value);
  constant->is_in_place = false;
  return write_constant(constant);
}

ocu_status ocu_constants_apply(ocu_constant *list) {
  for (; list; list = list->next)
    if (!list->is_in_place)
      OCU_TRY(write_constant(list));
  return OCU_OK;
}

void ocu_constants_free(ocu_constant *list) {
  while (list) {
    ocu_constant *constant = list;
    list = constant->next;
    ocu_constant **link = &all;
    while (*link != constant)
      link = &(*link)->next_overall;
    *link = constant->next_overall;
    ocu_array_release(constant->value);
    free(constant);
  }
}
