#include "graph/array.h"

#include <string.h>

#include "run/domain.h"
#include "run/evaluate.h"
#include "graph/node.h"
#include "run/schedule.h"
#include "run/scalar.h"
#include "device/device.h"
#include "device/transfer.h"

ocu_type ocu_array_type(const ocu_array *array) {
  return array->type;
}

const ocu_shape *ocu_array_shape(const ocu_array *array) {
  return &array->shape;
}

int64_t ocu_array_count(const ocu_array *array) {
  return array->count;
}

size_t ocu_array_bytes(const ocu_array *array) {
  return (size_t)array->count * ocu_type_bytes(array->type);
}

bool ocu_array_exists(const ocu_array *array) {
  return array->generation == ocu_device_generation();
}

void ocu_array_mark_visible(ocu_array *array) {
  array->is_visible = true;
}

void ocu_array_mark_argument(ocu_array *array, bool is_variable, bool is_starting) {
  array->arguments += is_starting ? 1 : -1;
  array->is_variable = is_variable;
}

ocu_status ocu_array_new(ocu_type type, const ocu_shape *shape, ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_DATA, type, shape, &node));
  const ocu_status status =
      node->count > 0 ? ocu_buffer_new(ocu_array_bytes(node), &node->buffer) : OCU_OK;
  if (status == OCU_OK)
    *result = node;
  else
    ocu_array_release(node);
  return status;
}

ocu_status ocu_array_constant(ocu_type type, const ocu_shape *shape, const void *value,
                              ocu_array **result) {
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_CONSTANT, type, shape, &node));
  memset(&node->value, 0, sizeof node->value);
  memcpy(&node->value, value, ocu_type_bytes(type));
  return ocu_node_attach(node, 0, NULL, result);
}

ocu_status ocu_array_upload(ocu_type type, const ocu_shape *shape, const void *host,
                            ocu_array **result) {
  OCU_TRY(ocu_shape_check(shape));
  if (ocu_shape_count(shape) == 1)
    return ocu_array_constant(type, shape, host, result);
  ocu_array *node = NULL;
  OCU_TRY(ocu_array_new(type, shape, &node));
  const ocu_status status =
      node->buffer ? ocu_upload(node->buffer->data, host, ocu_array_bytes(node)) : OCU_OK;
  if (status == OCU_OK)
    *result = node;
  else
    ocu_array_release(node);
  return status;
}

ocu_status ocu_array_data(ocu_array *array, const void **data) {
  OCU_TRY(ocu_evaluate(array));
  *data = array->buffer ? array->buffer->data : NULL;
  OCU_TRY(ocu_domain_check_buffer(array->buffer));
  return ocu_opaque_call_reads(array->buffer);
}

ocu_status ocu_array_download(ocu_array *array, void *host) {
  OCU_TRY(ocu_node_check(array));
  if (ocu_scalar_is_readable(array))
    return ocu_scalar_read(array, host);
  /* One element of computed data needs no kernel. */
  ocu_array *source = array;
  int64_t offset = 0;
  if (array->kind == OCU_NODE_STRIDED && array->count == 1 && array->input[0]->buffer) {
    source = array->input[0];
    offset = array->strided.offset;
  }
  OCU_TRY(ocu_evaluate(source));
  if (!source->buffer)
    return OCU_OK;
  OCU_TRY(ocu_domain_check_buffer(source->buffer));
  const char *const data = source->buffer->data;
  OCU_TRY(ocu_download(host, data + (size_t)offset * ocu_type_bytes(array->type),
                       ocu_array_bytes(array)));
  return ocu_domain_check_buffer(source->buffer);
}

ocu_status ocu_array_finish(void) {
  OCU_TRY(ocu_pending_evaluate_all());
  return ocu_device_wait();
}

ocu_status ocu_array_wait(void) {
  OCU_TRY(ocu_array_finish());
  return ocu_domain_report();
}
