/* The emulated device as a driver. Every call finishes its work before it returns. */
#include "device/driver.h"

#include <stdlib.h>
#include <string.h>

#include "core/clock.h"
#include "device/emulator/compiler.h"
#include "device/emulator/fault.h"
#include "device/emulator/launch.h"
#include "device/emulator/memory.h"
#include "device/emulator/module.h"
#include "device/emulator/team.h"

enum { BEST_THREADS_PER_BLOCK = 256 };

struct ocu_event {
  int64_t nanoseconds;
};

static ocu_status count_devices(int *count) {
  *count = 1;
  return OCU_OK;
}

static ocu_status describe(int index, ocu_device_info *info) {
  if (index != 0)
    return ocu_fail(OCU_INVALID_INPUT, "the emulator has one device");
  *info = (ocu_device_info){.name = "Emulated CUDA device",
                            .total_bytes = ocu_memory_total(),
                            .driver_version = OCU_EMU_CUDA_VERSION,
                            .major = 9,
                            .multiprocessors = ocu_team_size(),
                            .warp_size = OCU_EMU_WARP_SIZE,
                            .max_threads_per_block = OCU_EMU_MAX_THREADS,
                            .max_threads_per_multiprocessor = 2 * OCU_EMU_MAX_THREADS,
                            .max_block_x = OCU_EMU_MAX_THREADS,
                            .max_block_y = OCU_EMU_MAX_THREADS,
                            .max_block_z = OCU_EMU_MAX_BLOCK_Z,
                            .max_grid_x = OCU_EMU_MAX_GRID_X,
                            .max_grid_y = OCU_EMU_MAX_GRID_Y_Z,
                            .max_grid_z = OCU_EMU_MAX_GRID_Y_Z,
                            .shared_bytes_per_block = OCU_EMU_STATIC_SHARED_LIMIT,
                            .shared_bytes_per_block_opt_in = OCU_EMU_MAX_SHARED,
                            .shared_bytes_per_multiprocessor = OCU_EMU_MAX_SHARED + 1024,
                            .constant_bytes = OCU_EMU_CONSTANT_BYTES,
                            .registers_per_block = 64 * 1024,
                            .clock_khz = 1000 * 1000, /* clock () counts nanoseconds */
                            .copy_engines = 1,
                            .single_to_double_ratio = 2,
                            .has_unified_addressing = 1,
                            .can_map_host_memory = 1};
  return OCU_OK;
}

static ocu_status open_device(int index) {
  ocu_device_info info;
  return describe(index, &info);
}

static void close_device(void) {
  ocu_module_unload_all();
  ocu_memory_release_drivers();
  ocu_fault_clear();
}

static ocu_status attach_thread(void) {
  return OCU_OK;
}

static ocu_status free_memory(size_t *bytes) {
  *bytes = ocu_memory_available();
  return OCU_OK;
}

static ocu_status allocate_region(size_t bytes, ocu_region_kind kind, void **pointer) {
  OCU_TRY(ocu_fault_report());
  *pointer = ocu_memory_allocate(bytes, kind, true);
  return *pointer ? OCU_OK : ocu_fail(OCU_OUT_OF_MEMORY, "out of device memory");
}

static ocu_status allocate(size_t bytes, void **pointer) {
  return allocate_region(bytes, OCU_REGION_DEVICE, pointer);
}

static ocu_status allocate_pinned(size_t bytes, void **pointer) {
  return allocate_region(bytes, OCU_REGION_PINNED, pointer);
}

static ocu_status copy(void *to, const void *from, size_t bytes, ocu_direction direction,
                       ocu_stream *stream) {
  (void)direction;
  (void)stream;
  OCU_TRY(ocu_fault_report());
  if (bytes)
    memmove(to, from, bytes);
  return OCU_OK;
}

static ocu_status fill(void *to, unsigned char byte, size_t bytes) {
  OCU_TRY(ocu_fault_report());
  if (bytes)
    memset(to, byte, bytes);
  return OCU_OK;
}

static ocu_status create_stream(ocu_stream **stream) {
  static char any_stream;
  *stream = (ocu_stream *)&any_stream;
  return OCU_OK;
}

static ocu_status wait_for_stream(ocu_stream *stream) {
  (void)stream;
  return ocu_fault_report();
}

static ocu_status create_event(ocu_event **event) {
  *event = calloc(1, sizeof **event);
  return *event ? OCU_OK : ocu_fail_host_memory();
}

static void destroy_event(ocu_event *event) {
  free(event);
}

static ocu_status record_event(ocu_event *event, ocu_stream *stream) {
  (void)stream;
  event->nanoseconds = ocu_clock_nanoseconds();
  return OCU_OK;
}

static ocu_status seconds_between(ocu_event *start, ocu_event *stop, double *seconds) {
  *seconds = 1e-9 * (double)(stop->nanoseconds - start->nanoseconds);
  return ocu_fault_report();
}

static void submit(ocu_function *function, ocu_emu_request *request, void **arguments) {
  void (*entry)(void **);
  memcpy(&entry, &function, sizeof entry);
  request->is_from_driver = 1;
  ocu_emu_push_request(request);
  entry(arguments);
  ocu_emu_pop_request(request);
}

static ocu_status function_limits(ocu_function *function, ocu_function_limits *limits) {
  ocu_emu_request query = {.is_query = 1};
  void *arguments[OCU_EMU_MAX_PARAMETERS];
  for (int k = 0; k < OCU_EMU_MAX_PARAMETERS; k++)
    arguments[k] = (void *)ocu_emu_zeros();
  submit(function, &query, arguments);
  if (!query.kernel)
    return ocu_fail(OCU_INVALID_INPUT, "the function is not a __global__ kernel");
  const int most = (int)ocu_launch_max_threads(query.kernel);
  *limits = (ocu_function_limits){.max_threads_per_block = most,
                                  .best_threads_per_block =
                                      most < BEST_THREADS_PER_BLOCK ? most : BEST_THREADS_PER_BLOCK,
                                  .static_shared_bytes = query.kernel->static_shared_bytes};
  return OCU_OK;
}

static ocu_status launch(ocu_function *function, const ocu_launch *size, void **arguments) {
  ocu_emu_request request = {.grid = {size->grid[0], size->grid[1], size->grid[2]},
                             .block = {size->block[0], size->block[1], size->block[2]},
                             .shared_bytes = size->shared_bytes};
  ocu_fault_allow_interrupt(size->may_stop);
  submit(function, &request, arguments);
  OCU_TRY(ocu_fault_report());
  return request.error ? OCU_LAUNCH_REFUSED : OCU_OK;
}

const ocu_driver ocu_emulator_driver = {.name = "emulator",
                                        .builtin_suffix = ".emu.so",
                                        .is_emulated = true,
                                        .count_devices = count_devices,
                                        .describe = describe,
                                        .open = open_device,
                                        .close = close_device,
                                        .attach_thread = attach_thread,
                                        .free_memory = free_memory,
                                        .allocate = allocate,
                                        .release = ocu_memory_release,
                                        .mark_used = ocu_memory_mark_used,
                                        .allocate_pinned = allocate_pinned,
                                        .release_pinned = ocu_memory_release,
                                        .copy = copy,
                                        .fill = fill,
                                        .create_stream = create_stream,
                                        .wait_for_stream = wait_for_stream,
                                        .wait_for_device = ocu_fault_report,
                                        .create_event = create_event,
                                        .destroy_event = destroy_event,
                                        .record_event = record_event,
                                        .seconds_between = seconds_between,
                                        .describe_compiler = ocu_emulator_describe_compiler,
                                        .compile = ocu_emulator_compile,
                                        .load_module = ocu_module_load,
                                        .unload_module = ocu_module_unload,
                                        .find_function = ocu_module_find_function,
                                        .find_variable = ocu_module_find_variable,
                                        .function_limits = function_limits,
                                        .launch = launch};
