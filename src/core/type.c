#include "core/type.h"

#include <string.h>

#define ROW(type, class_name, kernel_name, bytes) {class_name, kernel_name, bytes},
static const struct {
  const char *class_name;
  const char *kernel_name;
  size_t bytes;
} types[] = {OCU_TYPES(ROW)};

const char *ocu_type_class(ocu_type type) {
  return types[type].class_name;
}

const char *ocu_type_kernel_name(ocu_type type) {
  return types[type].kernel_name;
}

size_t ocu_type_bytes(ocu_type type) {
  return types[type].bytes;
}

bool ocu_type_of_class(const char *class_name, ocu_type *type) {
  for (int i = 0; i < OCU_TYPE_COUNT; i++)
    if (strcmp(types[i].class_name, class_name) == 0) {
      *type = (ocu_type)i;
      return true;
    }
  return false;
}

ocu_status ocu_shape_check(const ocu_shape *shape) {
  /* Zeros do not excuse the other extents, whose product strides are made from. */
  int64_t count = 1;
  for (int dim = 0; dim < shape->rank; dim++) {
    if (shape->extent[dim] < 0)
      return ocu_fail(OCU_INVALID_INPUT, "an array's dimensions cannot be negative");
    if (shape->extent[dim] > 0 && __builtin_mul_overflow(count, shape->extent[dim], &count))
      return ocu_fail(OCU_OUT_OF_MEMORY, "out of device memory: more than 2^63 elements asked for");
  }
  return OCU_OK;
}

ocu_status ocu_shape_make(int64_t rank, const int64_t *extents, ocu_shape *shape) {
  while (rank > 2 && extents[rank - 1] == 1)
    rank--;
  if (rank > OCU_MAX_RANK)
    return ocu_fail(OCU_PAST_LIMIT, "a gpuArray has at most %d dimensions, not %lld", OCU_MAX_RANK,
                    (long long)rank);
  shape->rank = rank < 2 ? 2 : (int)rank;
  for (int dim = 0; dim < shape->rank; dim++)
    shape->extent[dim] = dim < rank ? extents[dim] : 1;
  return ocu_shape_check(shape);
}

ocu_shape ocu_shape_matrix(int64_t rows, int64_t columns) {
  return (ocu_shape){2, {rows, columns}};
}

ocu_shape ocu_shape_with(const ocu_shape *shape, int dim, int64_t extent) {
  ocu_shape result = *shape;
  while (result.rank <= dim)
    result.extent[result.rank++] = 1;
  result.extent[dim] = extent;
  while (result.rank > 2 && result.extent[result.rank - 1] == 1)
    result.rank--;
  return result;
}

int64_t ocu_shape_count(const ocu_shape *shape) {
  int64_t count = 1;
  for (int dim = 0; dim < shape->rank; dim++)
    count *= shape->extent[dim];
  return count;
}

bool ocu_shape_equal(const ocu_shape *a, const ocu_shape *b) {
  return a->rank == b->rank &&
         memcmp(a->extent, b->extent, (size_t)a->rank * sizeof *a->extent) == 0;
}

bool ocu_shape_broadcast(const ocu_shape *a, const ocu_shape *b, ocu_shape *result) {
  ocu_shape joint = {a->rank > b->rank ? a->rank : b->rank, {0}};
  for (int dim = 0; dim < joint.rank; dim++) {
    const int64_t in_a = ocu_extent(a, dim);
    const int64_t in_b = ocu_extent(b, dim);
    if (in_a != in_b && in_a != 1 && in_b != 1)
      return false;
    joint.extent[dim] = in_a == 1 ? in_b : in_a;
  }
  *result = joint;
  return true;
}

uint32_t ocu_shape_dims(const ocu_shape *shape) {
  uint32_t dims = 0;
  for (int dim = 0; dim < shape->rank; dim++)
    dims |= (uint32_t)(shape->extent[dim] != 1) << dim;
  return dims;
}
