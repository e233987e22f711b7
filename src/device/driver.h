/* The interface that both drivers implement. Only src/device calls it. */
#ifndef OCU_DEVICE_DRIVER_H
#define OCU_DEVICE_DRIVER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

OCU_BEGIN_C

/* The integer properties of a card: our field, and CUDA's CU_DEVICE_ATTRIBUTE_ name for it. */
#define OCU_DEVICE_ATTRIBUTES(X)                                                                   \
  X(major, COMPUTE_CAPABILITY_MAJOR)                                                               \
  X(minor, COMPUTE_CAPABILITY_MINOR)                                                               \
  X(multiprocessors, MULTIPROCESSOR_COUNT)                                                         \
  X(warp_size, WARP_SIZE)                                                                          \
  X(max_threads_per_block, MAX_THREADS_PER_BLOCK)                                                  \
  X(max_threads_per_multiprocessor, MAX_THREADS_PER_MULTIPROCESSOR)                                \
  X(max_block_x, MAX_BLOCK_DIM_X)                                                                  \
  X(max_block_y, MAX_BLOCK_DIM_Y)                                                                  \
  X(max_block_z, MAX_BLOCK_DIM_Z)                                                                  \
  X(max_grid_x, MAX_GRID_DIM_X)                                                                    \
  X(max_grid_y, MAX_GRID_DIM_Y)                                                                    \
  X(max_grid_z, MAX_GRID_DIM_Z)                                                                    \
  X(shared_bytes_per_block, MAX_SHARED_MEMORY_PER_BLOCK)                                           \
  X(shared_bytes_per_block_opt_in, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)                              \
  X(shared_bytes_per_multiprocessor, MAX_SHARED_MEMORY_PER_MULTIPROCESSOR)                         \
  X(constant_bytes, TOTAL_CONSTANT_MEMORY)                                                         \
  X(registers_per_block, MAX_REGISTERS_PER_BLOCK)                                                  \
  X(l2_bytes, L2_CACHE_SIZE)                                                                       \
  X(clock_khz, CLOCK_RATE)                                                                         \
  X(memory_clock_khz, MEMORY_CLOCK_RATE)                                                           \
  X(memory_bus_bits, GLOBAL_MEMORY_BUS_WIDTH)                                                      \
  X(copy_engines, ASYNC_ENGINE_COUNT)                                                              \
  X(compute_mode, COMPUTE_MODE)                                                                    \
  X(single_to_double_ratio, SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO)                                 \
  X(has_kernel_timeout, KERNEL_EXEC_TIMEOUT)                                                       \
  X(has_ecc, ECC_ENABLED)                                                                          \
  X(has_unified_addressing, UNIFIED_ADDRESSING)                                                    \
  X(is_integrated, INTEGRATED)                                                                     \
  X(can_map_host_memory, CAN_MAP_HOST_MEMORY)                                                      \
  X(pci_domain, PCI_DOMAIN_ID)                                                                     \
  X(pci_bus, PCI_BUS_ID)                                                                           \
  X(pci_device, PCI_DEVICE_ID)

typedef struct {
  char name[256];
  unsigned char uuid[16];
  size_t total_bytes;
  int driver_version; /* the newest CUDA that the driver runs: 13000 is 13.0 */
  bool is_dropped;    /* by the toolkit that the package was built with */
#define OCU_ATTRIBUTE_FIELD(field, attribute) int field;
  OCU_DEVICE_ATTRIBUTES(OCU_ATTRIBUTE_FIELD)
#undef OCU_ATTRIBUTE_FIELD
} ocu_device_info;

typedef enum {
  OCU_HOST_TO_DEVICE,
  OCU_DEVICE_TO_HOST,
  OCU_DEVICE_TO_DEVICE,
  OCU_PINNED_TO_DEVICE, /* from memory that the caller leaves alone until it has waited */
} ocu_direction;

/* Drivers' own handles. A null stream is the legacy default stream, and other streams wait for
   it as CUDA's blocking streams do. */
typedef struct ocu_stream ocu_stream;
typedef struct ocu_event ocu_event;
typedef struct ocu_module ocu_module;
typedef struct ocu_function ocu_function;
typedef struct ocu_graph ocu_graph;

typedef struct {
  uint32_t grid[3];
  uint32_t block[3];
  size_t shared_bytes; /* dynamic */
  ocu_stream *stream;
  uint64_t bytes_moved; /* for the profiler; 0 when unknown */
  bool may_stop;        /* it writes only new arrays, so on the emulator Ctrl-C may end it early */
  /* Unless 0, the size of the one argument of a kernel that has already run with such blocks. Then
     nothing but a lost context can stop the launch, and the driver may make it later. */
  size_t repeated_argument_bytes;
  /* The kernel begins with await_earlier_kernels, so it may start before they have ended. */
  bool may_overlap;
} ocu_launch;

/* A launch of a kernel that has one argument. */
typedef struct {
  ocu_function *function;
  ocu_launch launch;
  void *argument;
  size_t argument_bytes;
} ocu_graph_node;

typedef struct {
  int max_threads_per_block;
  int best_threads_per_block; /* by occupancy */
  size_t static_shared_bytes;
} ocu_function_limits;

/* CUDA source for the run-time compiler. */
typedef struct {
  const char *text;
  const char *file_name;      /* for messages */
  const char *entry;          /* a kernel's C++ name, such as "scale<float>" */
  const char *const *options; /* -D, -I and the like, ended by NULL; may be NULL */
  const char *extra_key;      /* what else the result depends on, such as included text; or NULL */
  bool is_generated;          /* ours: includes no header, and is never contracted into FMA */
  bool is_hot;                /* ours, and worth the time of the host compiler's optimiser */
} ocu_source;

/* Compiled code. The caller frees BYTES and SYMBOL. */
typedef struct {
  void *bytes;
  size_t size;
  char *symbol; /* what find_function calls the entry */
} ocu_image;

/* All calls but the first three need an open device. Staged transfers call attach_thread, copy,
   launch and the stream functions from several threads at once. */
typedef struct {
  const char *name;           /* the value of OCTAVE_CUDA_DRIVER */
  const char *builtin_suffix; /* of the files that the build makes from kernels/NAME.cu */
  bool is_emulated;

  /* Fails with OCU_NO_DEVICE, and the reason, when there is no device. */
  ocu_status (*count_devices)(int *count);
  ocu_status (*describe)(int index, ocu_device_info *info);
  ocu_status (*open)(int index);
  /* Destroys all memory, streams, events and modules. */
  void (*close)(void);
  ocu_status (*attach_thread)(void);

  ocu_status (*free_memory)(size_t *bytes);
  ocu_status (*allocate)(size_t bytes, void **pointer); /* aligned to 256 bytes */
  void (*release)(void *pointer);
  /* Says how much of a block is in use, for the emulator's checks. NULL on the card. */
  void (*mark_used)(void *pointer, size_t bytes);
  ocu_status (*allocate_pinned)(size_t bytes, void **pointer); /* kernels can reach it too */
  void (*release_pinned)(void *pointer);
  /* Pins whole pages of ordinary memory. NULL on the emulator. */
  ocu_status (*pin)(void *pointer, size_t bytes);
  void (*unpin)(void *pointer);
  /* Asynchronous, but done with ordinary host memory on return. */
  ocu_status (*copy)(void *to, const void *from, size_t bytes, ocu_direction, ocu_stream *);
  ocu_status (*fill)(void *to, unsigned char byte, size_t bytes);

  ocu_status (*create_stream)(ocu_stream **stream);
  ocu_status (*wait_for_stream)(ocu_stream *stream);
  ocu_status (*wait_for_device)(void);
  ocu_status (*create_event)(ocu_event **event);
  void (*destroy_event)(ocu_event *event);
  ocu_status (*record_event)(ocu_event *event, ocu_stream *stream);
  ocu_status (*seconds_between)(ocu_event *start, ocu_event *stop, double *seconds); /* waits */

  /* For a process that opens no device: the compute capability to compile for, as in 90. NULL on
     the emulator. After describe_compiler, several threads may compile at once. */
  void (*choose_target)(int capability);
  /* Text that changes whenever the same source would compile to something else. */
  ocu_status (*describe_compiler)(const char **text);
  ocu_status (*compile)(const ocu_source *source, ocu_image *image);
  ocu_status (*load_module)(const void *bytes, size_t size, ocu_module **module);
  void (*unload_module)(ocu_module *module);
  ocu_status (*find_function)(ocu_module *module, const char *symbol, ocu_function **function);
  ocu_status (*find_variable)(ocu_module *module, const char *name, void **pointer, size_t *bytes);
  ocu_status (*function_limits)(ocu_function *function, ocu_function_limits *limits);
  /* How many blocks of THREADS one core runs at once. NULL on the emulator. */
  ocu_status (*resident_blocks)(ocu_function *function, int threads, int *blocks);
  /* ARGUMENTS points to each of the kernel's arguments. */
  ocu_status (*launch)(ocu_function *function, const ocu_launch *launch, void **arguments);

  /* CUDA graphs of launches that follow one another. NULL on the emulator. */
  ocu_status (*create_graph)(const ocu_graph_node *nodes, size_t count, ocu_graph **graph);
  /* Gives kernel K the argument of NODE, from the next launch on. */
  ocu_status (*update_graph)(ocu_graph *graph, size_t k, const ocu_graph_node *node);
  ocu_status (*launch_graph)(ocu_graph *graph);
  void (*destroy_graph)(ocu_graph *graph, bool has_context);
} ocu_driver;

extern const ocu_driver ocu_cuda_driver; /* without a toolkit, it has only count_devices */
extern const ocu_driver ocu_emulator_driver;

OCU_END_C
#endif
