/* Element types and shapes. */
#ifndef OCU_CORE_TYPE_H
#define OCU_CORE_TYPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

OCU_BEGIN_C

/* Each type with its Octave class, its name in kernels and its size. Complex is interleaved. */
#define OCU_TYPES(X)                                                                               \
  X(OCU_DOUBLE, "double", "f64", 8)                                                                \
  X(OCU_SINGLE, "single", "f32", 4)                                                                \
  X(OCU_COMPLEX_DOUBLE, "double", "c64", 16)                                                       \
  X(OCU_COMPLEX_SINGLE, "single", "c32", 8)                                                        \
  X(OCU_INT8, "int8", "i8", 1)                                                                     \
  X(OCU_INT16, "int16", "i16", 2)                                                                  \
  X(OCU_INT32, "int32", "i32", 4)                                                                  \
  X(OCU_INT64, "int64", "i64", 8)                                                                  \
  X(OCU_UINT8, "uint8", "u8", 1)                                                                   \
  X(OCU_UINT16, "uint16", "u16", 2)                                                                \
  X(OCU_UINT32, "uint32", "u32", 4)                                                                \
  X(OCU_UINT64, "uint64", "u64", 8)                                                                \
  X(OCU_LOGICAL, "logical", "bool", 1)

#define OCU_TYPE_NAME(type, class_name, kernel_name, bytes) type,
typedef enum { OCU_TYPES(OCU_TYPE_NAME) OCU_TYPE_COUNT } ocu_type;
#undef OCU_TYPE_NAME

const char *ocu_type_class(ocu_type type);
const char *ocu_type_kernel_name(ocu_type type);
size_t ocu_type_bytes(ocu_type type);
/* Finds the real type of an Octave class. */
bool ocu_type_of_class(const char *class_name, ocu_type *type);

static inline bool ocu_is_float(ocu_type type) {
  return type <= OCU_COMPLEX_SINGLE;
}
static inline bool ocu_is_complex(ocu_type type) {
  return type == OCU_COMPLEX_DOUBLE || type == OCU_COMPLEX_SINGLE;
}
static inline bool ocu_is_integer(ocu_type type) {
  return type >= OCU_INT8 && type <= OCU_UINT64;
}
static inline ocu_type ocu_real_type(ocu_type type) {
  return type == OCU_COMPLEX_DOUBLE ? OCU_DOUBLE : type == OCU_COMPLEX_SINGLE ? OCU_SINGLE : type;
}
static inline ocu_type ocu_complex_type(ocu_type type) {
  return ocu_real_type(type) == OCU_SINGLE ? OCU_COMPLEX_SINGLE : OCU_COMPLEX_DOUBLE;
}
/* TYPE, real or complex as it is, in the precision of MODEL. */
static inline ocu_type ocu_in_precision_of(ocu_type model, ocu_type type) {
  return ocu_is_complex(type) ? ocu_complex_type(model) : ocu_real_type(model);
}

enum { OCU_MAX_RANK = 16 };

/* Column-major, as in Octave. The rank is at least 2, with no trailing 1 past that. */
typedef struct {
  int rank;
  int64_t extent[OCU_MAX_RANK];
} ocu_shape;

/* Drops trailing ones. Refuses negative extents, and a rank or element count past the limit. */
ocu_status ocu_shape_make(int64_t rank, const int64_t *extents, ocu_shape *shape);
ocu_status ocu_shape_check(const ocu_shape *shape);
ocu_shape ocu_shape_matrix(int64_t rows, int64_t columns);
/* SHAPE with another extent along DIM, which counts from 0 and is below OCU_MAX_RANK. */
ocu_shape ocu_shape_with(const ocu_shape *shape, int dim, int64_t extent);
int64_t ocu_shape_count(const ocu_shape *shape);
bool ocu_shape_equal(const ocu_shape *a, const ocu_shape *b);
/* False if the shapes do not broadcast. */
bool ocu_shape_broadcast(const ocu_shape *a, const ocu_shape *b, ocu_shape *result);

/* A bit for each dimension that is not a singleton. */
uint32_t ocu_shape_dims(const ocu_shape *shape);

static inline int64_t ocu_extent(const ocu_shape *shape, int dim) {
  return dim < shape->rank ? shape->extent[dim] : 1;
}

OCU_END_C
#endif
