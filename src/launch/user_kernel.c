#include "launch/user_kernel.h"

#include <math.h>
#include <string.h>

#include "device/device.h"
#include "device/transfer.h"
#include "launch/constants.h"
#include "ops/access.h"
#include "ops/assign.h"

ocu_status ocu_read_signature(const ocu_kernel *kernel, ocu_signature_codes *codes) {
  void *address = NULL;
  size_t bytes = 0;
  OCU_TRY(ocu_device_check(
      kernel->driver->find_variable(kernel->module, "ocu_signature", &address, &bytes)));
  return ocu_download(codes, address, sizeof *codes);
}

size_t ocu_code_bytes(unsigned code) {
  return code & OCU_CODE_POINTER ? sizeof(void *) : OCU_CODE_BYTES(code) * OCU_CODE_LANES(code);
}

static bool decode(unsigned code, ocu_parameter *parameter) {
  const unsigned bytes = OCU_CODE_BYTES(code);
  const int width = bytes == 8 ? 3 : (int)bytes / 2;
  *parameter = (ocu_parameter){.lanes = OCU_CODE_LANES(code),
                               .is_pointer = code & OCU_CODE_POINTER,
                               .is_written = (code & OCU_CODE_POINTER) && !(code & OCU_CODE_CONST)};
  switch (OCU_CODE_KIND(code)) {
  case OCU_KIND_FLOAT: parameter->type = bytes == 4 ? OCU_SINGLE : OCU_DOUBLE; break;
  case OCU_KIND_SIGNED: parameter->type = OCU_INT8 + width; break;
  case OCU_KIND_UNSIGNED: parameter->type = OCU_UINT8 + width; break;
  case OCU_KIND_BOOL: parameter->type = OCU_LOGICAL; break;
  case OCU_KIND_VOID: parameter->is_untyped = true; return parameter->is_pointer;
  default: return false;
  }
  if (ocu_is_float(parameter->type) && parameter->lanes == 2) {
    parameter->type = ocu_complex_type(parameter->type);
    parameter->lanes = 1;
  }
  return bytes <= 8 && parameter->lanes <= 4;
}

ocu_status ocu_user_kernel_start(ocu_user_kernel *k, const ocu_kernel *kernel,
                                 const ocu_signature_codes *codes) {
  *k = (ocu_user_kernel){.kernel = kernel,
                         .generation = ocu_device_generation(),
                         .count = (int)codes->count,
                         .extent = {{1, 1, 1}, {1, 1, 1}}};
  for (int i = 0; i < k->count; i++)
    if (!decode(codes->code[i], &k->parameters[i]))
      return ocu_fail(OCU_INVALID_INPUT,
                      "parameter %d is not a number, a vector type or a pointer to those; for a "
                      "struct, use mexcuda or a void pointer",
                      i + 1);
  return ocu_device_check(kernel->driver->function_limits(kernel->function, &k->limits));
}

void ocu_user_kernel_end(ocu_user_kernel *k) {
  ocu_constants_free(k->constants);
  k->constants = NULL;
}

bool ocu_user_kernel_exists(const ocu_user_kernel *k) {
  return k->generation == ocu_device_generation();
}

static ocu_status check_alive(const ocu_user_kernel *k) {
  if (ocu_user_kernel_exists(k))
    return OCU_OK;
  OCU_TRY(ocu_device_open(NULL));
  return ocu_fail(OCU_DEAD_ARRAY, "the kernel ended when the device was reset; make it again");
}

static ocu_status check_extent(const ocu_user_kernel *k, ocu_extent_kind kind,
                               const double extent[3]) {
  const ocu_device_info *device = ocu_device_current();
  const int limits[2][3] = {{device->max_block_x, device->max_block_y, device->max_block_z},
                            {device->max_grid_x, device->max_grid_y, device->max_grid_z}};
  const char *name = kind == OCU_BLOCK ? "ThreadBlockSize" : "GridSize";
  for (int i = 0; i < 3; i++)
    if (!(extent[i] >= 1) || extent[i] != floor(extent[i]))
      return ocu_fail(OCU_INVALID_INPUT, "%s must hold positive integers", name);
  const double threads = extent[0] * extent[1] * extent[2];
  if (kind == OCU_BLOCK && threads > k->limits.max_threads_per_block)
    return ocu_fail(OCU_LAUNCH_REFUSED, "%s makes %.0f threads, but MaxThreadsPerBlock is %d", name,
                    threads, k->limits.max_threads_per_block);
  for (int i = 0; i < 3; i++)
    if (extent[i] > limits[kind][i])
      return ocu_fail(OCU_LAUNCH_REFUSED, "%s(%d) is %.0f, but the device's Max%s(%d) is %d", name,
                      i + 1, extent[i], name, i + 1, limits[kind][i]);
  return OCU_OK;
}

ocu_status ocu_user_kernel_set_extent(ocu_user_kernel *k, ocu_extent_kind kind,
                                      const double *values, int count) {
  double extent[3] = {1, 1, 1};
  memcpy(extent, values, (size_t)count * sizeof *values);
  OCU_TRY(check_extent(k, kind, extent));
  for (int i = 0; i < 3; i++)
    k->extent[kind][i] = (uint32_t)extent[i];
  k->is_set[kind] = true;
  return OCU_OK;
}

ocu_status ocu_user_kernel_set_shared(ocu_user_kernel *k, double bytes) {
  const int limit = ocu_device_current()->shared_bytes_per_block_opt_in;
  if (!(bytes >= 0) || bytes != floor(bytes))
    return ocu_fail(OCU_INVALID_INPUT, "SharedMemorySize must be a number of bytes");
  if (bytes + (double)k->limits.static_shared_bytes > limit)
    return ocu_fail(OCU_LAUNCH_REFUSED,
                    "SharedMemorySize is %.0f bytes and the kernel declares %zu, but a block's "
                    "shared memory is limited to %d",
                    bytes, k->limits.static_shared_bytes, limit);
  k->shared_bytes = (size_t)bytes;
  return OCU_OK;
}

ocu_status ocu_user_kernel_set_constant(ocu_user_kernel *k, const char *name, ocu_array *value) {
  OCU_TRY(check_alive(k));
  return ocu_constants_set(&k->constants, k->kernel, name, value);
}

/* Threads that never ask for their index would all do the same work. */
static bool is_from_data(const ocu_user_kernel *k, ocu_extent_kind kind) {
  return k->reads_index[kind] && !k->is_set[kind] && !(k->is_matlab && k->is_set[!kind]);
}

/* One thread for each of the ELEMENTS. */
static ocu_status choose_size(const ocu_user_kernel *k, int64_t elements, ocu_launch *launch) {
  memcpy(launch->block, k->extent[OCU_BLOCK], sizeof launch->block);
  memcpy(launch->grid, k->extent[OCU_GRID], sizeof launch->grid);
  if (is_from_data(k, OCU_BLOCK)) {
    const bool is_one_block = !k->reads_index[OCU_GRID];
    const int most = k->limits.max_threads_per_block;
    if (is_one_block && elements > most)
      return ocu_fail(OCU_LAUNCH_REFUSED,
                      "the kernel does not read blockIdx, so its %lld elements need one block, "
                      "but MaxThreadsPerBlock is %d; set ThreadBlockSize if it loops over them",
                      (long long)elements, most);
    const int best = is_one_block ? most : k->limits.best_threads_per_block;
    launch->block[0] = (uint32_t)(elements < best ? elements : best);
  }
  if (!is_from_data(k, OCU_GRID))
    return OCU_OK;
  if (launch->block[1] > 1 || launch->block[2] > 1)
    return ocu_fail(OCU_LAUNCH_REFUSED, "a block of two or three dimensions needs a GridSize");
  const int64_t blocks = (elements + launch->block[0] - 1) / launch->block[0];
  OCU_TRY(check_extent(k, OCU_GRID, (double[]){(double)blocks, 1, 1}));
  launch->grid[0] = (uint32_t)blocks;
  return OCU_OK;
}

static double count_threads(const ocu_launch *launch) {
  double threads = 1;
  for (int i = 0; i < 3; i++)
    threads *= (double)launch->grid[i] * launch->block[i];
  return threads;
}

static ocu_status launch_and_print(const ocu_user_kernel *k, const ocu_launch *launch,
                                   void **pointers) {
  ocu_output_begin(k->print);
  ocu_status status = ocu_kernel_launch(k->kernel, launch, pointers);
  if (status == OCU_OK)
    status = ocu_device_wait();
  ocu_output_end();
  return status;
}

ocu_status ocu_user_kernel_run(ocu_user_kernel *k, ocu_argument *arguments) {
  OCU_TRY(check_alive(k));
  void *pointers[OCU_MAX_PARAMETERS];
  void *data[OCU_MAX_PARAMETERS];
  int64_t elements = -1;
  uint64_t bytes = 0;
  bool is_in_place = false;
  for (int i = 0; i < k->count; i++) {
    const ocu_parameter *parameter = &k->parameters[i];
    pointers[i] = parameter->is_pointer ? (void *)&data[i] : arguments[i].value;
    if (!parameter->is_pointer)
      continue;
    OCU_TRY(parameter->is_written && !arguments[i].is_in_place
                ? ocu_array_writable_data(&arguments[i].array, &data[i])
                : ocu_array_data(arguments[i].array, (const void **)&data[i]));
    const int64_t count = ocu_array_count(arguments[i].array) / parameter->lanes;
    elements = count > elements ? count : elements;
    is_in_place |= arguments[i].is_in_place;
    bytes += ocu_array_bytes(arguments[i].array);
  }
  if (elements == 0 && (is_from_data(k, OCU_BLOCK) || is_from_data(k, OCU_GRID)))
    return OCU_OK;
  ocu_launch launch = {.shared_bytes = k->shared_bytes, .may_stop = !is_in_place};
  OCU_TRY(choose_size(k, elements < 1 ? 1 : elements, &launch));
  /* Fewer threads than elements may well leave most of an array alone. */
  launch.bytes_moved = count_threads(&launch) >= (double)elements ? bytes : 0;
  OCU_TRY(ocu_constants_apply(k->constants));
  return k->print ? launch_and_print(k, &launch, pointers)
                  : ocu_kernel_launch(k->kernel, &launch, pointers);
}
