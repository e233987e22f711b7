#include "ops/square.h"

#include <stdio.h>

#include "../kernels/square.h"
#include "device/kernel.h"
#include "device/transfer.h"
#include "ops/access.h"
#include "ops/assign.h"
#include "run/domain.h"

typedef struct {
  const ocu_kernel *kernel;
  ocu_type type;
} squarer;

ocu_type ocu_square_type(ocu_type type) {
  return type == OCU_LOGICAL ? OCU_DOUBLE : type;
}

static ocu_status prepare(ocu_type type, squarer *result) {
  char name[32];
  snprintf(name, sizeof name, "square_%s", ocu_type_kernel_name(type));
  result->type = type;
  return ocu_kernel_builtin("square", name, &result->kernel);
}

static ocu_status launch_square(const void *context, void *out, const void *in, size_t count,
                                ocu_stream *stream) {
  const squarer *self = context;
  const size_t out_bytes = ocu_type_bytes(ocu_square_type(self->type));
  const size_t per_block = (size_t)OCU_SQUARE_THREADS * OCU_SQUARE_VECTOR_BYTES / out_bytes;
  const ocu_launch launch = {.grid = {(uint32_t)((count + per_block - 1) / per_block), 1, 1},
                             .block = {OCU_SQUARE_THREADS, 1, 1},
                             .stream = stream,
                             .bytes_moved = count * (out_bytes + ocu_type_bytes(self->type))};
  uint64_t elements = count;
  void *arguments[] = {&out, &in, &elements};
  return ocu_kernel_launch(self->kernel, &launch, arguments);
}

static ocu_status square_array(ocu_array *array, ocu_array **result) {
  squarer self;
  const void *in = NULL;
  void *out = NULL;
  ocu_array *squares = NULL;
  OCU_TRY(ocu_array_data(array, &in));
  OCU_TRY(prepare(ocu_array_type(array), &self));
  OCU_TRY(ocu_array_new(ocu_square_type(self.type), ocu_array_shape(array), &squares));
  ocu_status status = ocu_array_writable_data(&squares, &out);
  if (status == OCU_OK && out)
    status = launch_square(&self, out, in, (size_t)ocu_array_count(array), NULL);
  if (status == OCU_OK)
    *result = squares;
  else
    ocu_array_release(squares);
  return status;
}

ocu_status ocu_square_array(ocu_array *array, ocu_array **result) {
  ocu_opaque_call call;
  ocu_opaque_call_begin(&call);
  const ocu_status status = square_array(array, result);
  ocu_opaque_call_end(&call);
  return status;
}

ocu_status ocu_square_host(ocu_type type, int64_t count, const void *in, void *out) {
  squarer self;
  OCU_TRY(prepare(type, &self));
  return ocu_stream_through(out, ocu_type_bytes(ocu_square_type(type)), in, ocu_type_bytes(type),
                            (size_t)count, launch_square, &self);
}
