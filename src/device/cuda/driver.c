/* The driver for NVIDIA's cards. It works in the primary context, which users' code shares. */
#include "config.h"

#include "device/driver.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/setting.h"
#include "device/cuda/api.h"
#include "device/cuda/compiler.h"
#include "device/cuda/graph.h"
#include "device/cuda/library.h"
#include "device/queue.h"

enum { CORES_TO_SPARE_ONE = 4 };

static CUdevice device;
static CUcontext context;
static bool can_overlap; /* kernels, as ocu_launch says */

static ocu_status attach_thread(void) {
  CUcontext current = NULL;
  if (ocu_cuda.cuCtxGetCurrent(&current) == CUDA_SUCCESS && current == context)
    return OCU_OK;
  return ocu_cuda_status(ocu_cuda.cuCtxSetCurrent(context), "entering the card's context");
}

#define CALL_NOW(doing, call) ocu_cuda_status(ocu_cuda.call, doing)

static ocu_status wait_for_all_now(void *unused) {
  (void)unused;
  return CALL_NOW("work on the card", cuCtxSynchronize());
}

/* When a queued call has failed, an earlier kernel's fault is the better explanation. */
static ocu_status explained(ocu_status status) {
  if (status == OCU_CONTEXT_LOST && ocu_queue_drain() != OCU_OK)
    wait_for_all_now(NULL);
  return status;
}

/* Users' code may have left another context current. */
static ocu_status enter(void) {
  OCU_TRY(attach_thread());
  return explained(ocu_queue_drain());
}

/* Other streams belong to other threads. */
static ocu_status call_in_order(ocu_request request, void *record, const ocu_stream *stream) {
  OCU_TRY(stream ? enter() : attach_thread());
  return stream ? request(record) : explained(ocu_queue_call(request, record));
}

#define CALL(doing, call) (enter() == OCU_CONTEXT_LOST ? OCU_CONTEXT_LOST : CALL_NOW(doing, call))
#define QUERY(call) CALL_NOW("reading the card's properties", call)

static CUdeviceptr address_of(const void *pointer) {
  return (CUdeviceptr)(uintptr_t)pointer;
}

static ocu_status count_devices(int *count) {
  *count = 0;
  OCU_TRY(ocu_cuda_start());
  if (ocu_cuda.cuDeviceGetCount(count) != CUDA_SUCCESS || *count == 0)
    return ocu_fail(OCU_NO_DEVICE, "the NVIDIA driver finds no card");
  return OCU_OK;
}

static ocu_status describe(int index, ocu_device_info *info) {
#define ATTRIBUTE(field, name) {offsetof(ocu_device_info, field), CU_DEVICE_ATTRIBUTE_##name},
  static const struct {
    size_t offset;
    CUdevice_attribute name;
  } attributes[] = {OCU_DEVICE_ATTRIBUTES(ATTRIBUTE)};
  CUdevice card = 0;
  OCU_TRY(QUERY(cuDeviceGet(&card, index)));
  OCU_TRY(QUERY(cuDeviceGetName(info->name, sizeof info->name, card)));
  OCU_TRY(QUERY(cuDeviceGetUuid((CUuuid *)info->uuid, card)));
  OCU_TRY(QUERY(cuDeviceTotalMem(&info->total_bytes, card)));
  OCU_TRY(QUERY(cuDriverGetVersion(&info->driver_version)));
  for (size_t i = 0; i < sizeof attributes / sizeof *attributes; i++) {
    int *value = (int *)((char *)info + attributes[i].offset);
    OCU_TRY(QUERY(cuDeviceGetAttribute(value, attributes[i].name, card)));
  }
  info->is_dropped = 10 * info->major + info->minor < OCU_OLDEST_CARD;
  return OCU_OK;
}

typedef struct {
  int capability;
  unsigned libraries;
} preparations;

/* cuBLAS alone takes 160 MB of the host's memory, so only the likely libraries are loaded. */
static void *prepare(void *argument) {
  const preparations *const wanted = argument;
  ocu_nvrtc_prepare(wanted->capability);
  for (int k = 0; k < OCU_LIBRARIES; k++)
    if (wanted->libraries >> k & 1 && ocu_library_files[k])
      ocu_library_open(ocu_library_files[k], NULL, 0);
  return NULL;
}

static ocu_status open_device(int index) {
  ocu_device_info info;
  OCU_TRY(describe(index, &info));
  OCU_TRY(QUERY(cuDeviceGet(&device, index)));
  can_overlap = info.major >= 9;
  preparations wanted = {10 * info.major + info.minor,
                         ocu_host.likely_libraries ? ocu_host.likely_libraries() : 0};
  pthread_t thread;
  const bool has_thread = pthread_create(&thread, NULL, prepare, &wanted) == 0;
  const CUresult result = ocu_cuda.cuDevicePrimaryCtxRetain(&context, device);
  if (has_thread)
    pthread_join(thread, NULL);
  else
    prepare(&wanted);
  OCU_TRY(ocu_cuda_status(result, "opening the card"));
  if (ocu_usable_cores() >= CORES_TO_SPARE_ONE && !ocu_is_switched_off("OCTAVE_CUDA_LAUNCH_THREAD"))
    ocu_queue_open(attach_thread);
  return attach_thread();
}

static void close_device(void) {
  ocu_queue_close();
  ocu_cuda.cuDevicePrimaryCtxReset(device);
  ocu_cuda.cuDevicePrimaryCtxRelease(device);
  ocu_cuda.cuCtxSetCurrent(NULL);
  context = NULL;
}

static ocu_status free_memory(size_t *bytes) {
  size_t total = 0;
  return CALL("measuring device memory", cuMemGetInfo(bytes, &total));
}

static ocu_status allocate(size_t bytes, void **pointer) {
  return CALL("allocating device memory", cuMemAlloc((CUdeviceptr *)pointer, bytes));
}

static void release(void *pointer) {
  if (enter() == OCU_OK)
    ocu_cuda.cuMemFree(address_of(pointer));
}

static ocu_status allocate_pinned(size_t bytes, void **pointer) {
  return CALL("allocating pinned host memory",
              cuMemHostAlloc(pointer, bytes, CU_MEMHOSTALLOC_DEVICEMAP));
}

static void release_pinned(void *pointer) {
  if (enter() == OCU_OK)
    ocu_cuda.cuMemFreeHost(pointer);
}

static ocu_status pin(void *pointer, size_t bytes) {
  return CALL("pinning host memory", cuMemHostRegister(pointer, bytes, 0));
}

static void unpin(void *pointer) {
  if (enter() == OCU_OK)
    ocu_cuda.cuMemHostUnregister(pointer);
}

/* A copy, or with no source a fill. */
typedef struct {
  void *to;
  const void *from;
  size_t bytes;
  ocu_direction direction;
  ocu_stream *stream;
  unsigned char byte;
  char carried[];
} copy_request;

static ocu_status copy_now(void *record) {
  const copy_request *const c = record;
  const CUdeviceptr to = address_of(c->to);
  CUstream stream = (CUstream)c->stream;
  if (!c->from)
    return CALL_NOW("filling device memory", cuMemsetD8Async(to, c->byte, c->bytes, stream));
  if (c->direction == OCU_HOST_TO_DEVICE || c->direction == OCU_PINNED_TO_DEVICE)
    return CALL_NOW("copying to the card", cuMemcpyHtoDAsync(to, c->from, c->bytes, stream));
  if (c->direction == OCU_DEVICE_TO_HOST)
    return CALL_NOW("copying from the card",
                    cuMemcpyDtoHAsync(c->to, address_of(c->from), c->bytes, stream));
  return CALL_NOW("copying on the card",
                  cuMemcpyDtoDAsync(to, address_of(c->from), c->bytes, stream));
}

static ocu_status submit_copy(copy_request *c) {
  const bool is_carried =
      c->direction == OCU_HOST_TO_DEVICE && c->bytes <= OCU_REQUEST_BYTES - sizeof *c;
  const bool may_wait = !c->stream && (is_carried || c->direction == OCU_PINNED_TO_DEVICE ||
                                       c->direction == OCU_DEVICE_TO_DEVICE);
  copy_request *const queued = may_wait ? ocu_queue_reserve(copy_now) : NULL;
  if (!queued)
    return call_in_order(copy_now, c, c->stream);
  *queued = *c;
  if (is_carried)
    queued->from = memcpy(queued->carried, c->from, c->bytes);
  ocu_queue_post();
  return OCU_OK;
}

static ocu_status copy(void *to, const void *from, size_t bytes, ocu_direction direction,
                       ocu_stream *stream) {
  return submit_copy(&(copy_request){to, from, bytes, direction, stream, 0});
}

static ocu_status fill(void *to, unsigned char byte, size_t bytes) {
  return submit_copy(&(copy_request){to, NULL, bytes, OCU_DEVICE_TO_DEVICE, NULL, byte});
}

static ocu_status create_stream(ocu_stream **stream) {
  return CALL("creating a stream", cuStreamCreate((CUstream *)stream, CU_STREAM_DEFAULT));
}

static ocu_status wait_now(void *stream) {
  return CALL_NOW("work on the card", cuStreamSynchronize(stream));
}

static ocu_status wait_for_stream(ocu_stream *stream) {
  return call_in_order(wait_now, stream, stream);
}

static ocu_status wait_for_device(void) {
  return call_in_order(wait_for_all_now, NULL, NULL);
}

static ocu_status create_event(ocu_event **event) {
  return CALL("creating an event", cuEventCreate((CUevent *)event, CU_EVENT_DEFAULT));
}

static void destroy_event(ocu_event *event) {
  ocu_cuda.cuEventDestroy((CUevent)event);
}

static ocu_status record_event(ocu_event *event, ocu_stream *stream) {
  return CALL("recording an event", cuEventRecord((CUevent)event, (CUstream)stream));
}

static ocu_status seconds_between(ocu_event *start, ocu_event *stop, double *seconds) {
  float milliseconds = 0;
  OCU_TRY(CALL("work on the card", cuEventSynchronize((CUevent)stop)));
  OCU_TRY(CALL("timing events", cuEventElapsedTime(&milliseconds, (CUevent)start, (CUevent)stop)));
  *seconds = 1e-3 * milliseconds;
  return OCU_OK;
}

static ocu_status load_module(const void *bytes, size_t size, ocu_module **module) {
  char *image = calloc(size + 1, 1); /* PTX must end with a NUL */
  if (!image)
    return ocu_fail_host_memory();
  memcpy(image, bytes, size);
  char log[4096] = "";
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void *values[] = {log, (void *)sizeof log}; // NOLINT(performance-no-int-to-ptr): CUDA's way
  const ocu_status status =
      CALL("loading code", cuModuleLoadDataEx((CUmodule *)module, image, 2, options, values));
  free(image);
  return status != OCU_OK && log[0] ? ocu_fail(status, "%s\n%s", ocu_message(), log) : status;
}

static void unload_module(ocu_module *module) {
  if (enter() == OCU_OK)
    ocu_cuda.cuModuleUnload((CUmodule)module);
}

static ocu_status find_function(ocu_module *module, const char *symbol, ocu_function **function) {
  const ocu_status status = CALL(
      "finding a kernel", cuModuleGetFunction((CUfunction *)function, (CUmodule)module, symbol));
  return status == OCU_INVALID_INPUT ? ocu_fail(status, "there is no kernel '%s'", symbol) : status;
}

static ocu_status find_variable(ocu_module *module, const char *name, void **pointer,
                                size_t *bytes) {
  const ocu_status status =
      CALL("finding a variable",
           cuModuleGetGlobal((CUdeviceptr *)pointer, bytes, (CUmodule)module, name));
  return status == OCU_INVALID_INPUT ? ocu_fail(status, "there is no device variable '%s'", name)
                                     : status;
}

static ocu_status function_limits(ocu_function *function, ocu_function_limits *limits) {
  static const char doing[] = "reading a kernel's limits";
  CUfunction kernel = (CUfunction)function;
  int shared = 0;
  int blocks = 0;
  OCU_TRY(CALL(doing, cuFuncGetAttribute(&limits->max_threads_per_block,
                                         CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, kernel)));
  OCU_TRY(CALL(doing, cuFuncGetAttribute(&shared, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, kernel)));
  limits->static_shared_bytes = (size_t)shared;
  return CALL(doing, cuOccupancyMaxPotentialBlockSize(&blocks, &limits->best_threads_per_block,
                                                      kernel, NULL, 0, 0));
}

static ocu_status resident_blocks(ocu_function *function, int threads, int *blocks) {
  return CALL("reading a kernel's limits", cuOccupancyMaxActiveBlocksPerMultiprocessor(
                                               blocks, (CUfunction)function, threads, 0));
}

typedef struct {
  ocu_function *function;
  ocu_launch launch;
  void **arguments; /* or NULL for the one that is carried */
  _Alignas(16) char carried[];
} launch_request;

static ocu_status launch_now(void *record) {
  enum { SHARED_BYTES_WITHOUT_OPT_IN = 32 << 10 }; /* 48 KiB, less room for static arrays */
  launch_request *const request = record;
  const ocu_launch *const l = &request->launch;
  CUfunction function = (CUfunction)request->function;
  void *carried[] = {request->carried};
  if (l->shared_bytes > SHARED_BYTES_WITHOUT_OPT_IN)
    ocu_cuda.cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                (int)l->shared_bytes);
  CUlaunchAttribute overlap = {.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                               .value.programmaticStreamSerializationAllowed = 1};
  const CUlaunchConfig how = {l->grid[0],
                              l->grid[1],
                              l->grid[2],
                              l->block[0],
                              l->block[1],
                              l->block[2],
                              (unsigned)l->shared_bytes,
                              (CUstream)l->stream,
                              &overlap,
                              1};
  void **const arguments = request->arguments ? request->arguments : carried;
  const CUresult result =
      l->may_overlap && can_overlap
          ? ocu_cuda.cuLaunchKernelEx(&how, function, arguments, NULL)
          : ocu_cuda.cuLaunchKernel(function, l->grid[0], l->grid[1], l->grid[2], l->block[0],
                                    l->block[1], l->block[2], (unsigned)l->shared_bytes,
                                    (CUstream)l->stream, arguments, NULL);
  const ocu_status status = ocu_cuda_status(result, "launching a kernel");
  return result == CUDA_ERROR_INVALID_VALUE ? OCU_LAUNCH_REFUSED : status;
}

static ocu_status launch(ocu_function *function, const ocu_launch *l, void **arguments) {
  if (l->shared_bytes > INT32_MAX)
    return ocu_fail(OCU_LAUNCH_REFUSED, "too much shared memory");
  const size_t bytes = l->repeated_argument_bytes;
  launch_request *const queued = bytes > 0 ? ocu_queue_reserve(launch_now) : NULL;
  if (!queued)
    return call_in_order(launch_now, &(launch_request){function, *l, arguments}, l->stream);
  *queued = (launch_request){function, *l, NULL};
  memcpy(queued->carried, arguments[0], bytes);
  ocu_queue_post();
  return OCU_OK;
}

static ocu_status create_graph(const ocu_graph_node *nodes, size_t count, ocu_graph **graph) {
  OCU_TRY(enter());
  return ocu_cuda_create_graph(nodes, count, can_overlap, graph);
}

static ocu_status update_graph(ocu_graph *graph, size_t k, const ocu_graph_node *node) {
  OCU_TRY(attach_thread());
  return explained(ocu_cuda_update_graph(graph, k, node));
}

static ocu_status launch_graph(ocu_graph *graph) {
  OCU_TRY(attach_thread());
  return explained(ocu_cuda_launch_graph(graph));
}

static void destroy_graph(ocu_graph *graph, bool has_context) {
  ocu_cuda_destroy_graph(graph, has_context && enter() == OCU_OK);
}

const ocu_driver ocu_cuda_driver = {
    .name = "cuda",
    .builtin_suffix = ".fatbin",
    .count_devices = count_devices,
    .describe = describe,
    .open = open_device,
    .close = close_device,
    .attach_thread = attach_thread,
    .free_memory = free_memory,
    .allocate = allocate,
    .release = release,
    .allocate_pinned = allocate_pinned,
    .release_pinned = release_pinned,
    .pin = pin,
    .unpin = unpin,
    .copy = copy,
    .fill = fill,
    .create_stream = create_stream,
    .wait_for_stream = wait_for_stream,
    .wait_for_device = wait_for_device,
    .create_event = create_event,
    .destroy_event = destroy_event,
    .record_event = record_event,
    .seconds_between = seconds_between,
    .choose_target = ocu_nvrtc_choose_target,
    .describe_compiler = ocu_nvrtc_describe,
    .compile = ocu_nvrtc_compile,
    .load_module = load_module,
    .unload_module = unload_module,
    .find_function = find_function,
    .find_variable = find_variable,
    .function_limits = function_limits,
    .resident_blocks = resident_blocks,
    .launch = launch,
    .create_graph = create_graph,
    .update_graph = update_graph,
    .launch_graph = launch_graph,
    .destroy_graph = destroy_graph,
};
