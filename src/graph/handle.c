/* What array.h offers beside counted references: properties, and the nodes that have no inputs. */
#include <string.h>

#include "device/context.h"
#include "graph/node.h"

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

ocu_status ocu_move(ocu_array **from, ocu_array **to) {
  ocu_array_release(*to);
  *to = *from;
  *from = NULL;
  return OCU_OK;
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

ocu_status ocu_array_number(double value, ocu_array **result) {
  const ocu_shape scalar = ocu_shape_matrix(1, 1);
  return ocu_array_constant(OCU_DOUBLE, &scalar, &value, result);
}
