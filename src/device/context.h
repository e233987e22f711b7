/* All that belongs to the open device. When the context ends, by a reset, a fault or a fork, this
   is cleared at one stroke, so no other file keeps a handle of the driver's. */
#ifndef OCU_DEVICE_CONTEXT_H
#define OCU_DEVICE_CONTEXT_H

#include "core/host.h"
#include "core/table.h"
#include "device/driver.h"

OCU_BEGIN_C

enum { OCU_POOL_BINS = 170, OCU_STAGING_SLOTS = 32 };

typedef struct {
  const ocu_driver *driver; /* NULL while no device is open */
  struct {
    struct ocu_buffer *bins[OCU_POOL_BINS];
    size_t live_bytes;
    size_t live_buffers;
    size_t cached_bytes;
    size_t limit; /* 0 until it has been read */
  } pool;
  struct {
    void *pinned;
    ocu_stream *stream;
  } staging[OCU_STAGING_SLOTS];
  struct {
    void *pinned;
    size_t used; /* by uploads that may not have left yet */
  } relay;
  struct {
    ocu_table loaded;      /* by all that their code depends on */
    ocu_table modules;     /* built in, by family */
    ocu_table variants;    /* generated, by their short keys */
    double queued_seconds; /* an estimate, for those that stand in for compiled ones */
  } kernels;
  struct {
    void *check_flags;  /* pinned */
    void *mirrors;      /* pinned */
    unsigned *arrivals; /* on the device */
  } fused;
  struct {
    bool is_running;
    int socket;
    int deferred_jobs;
  } compile_server;
  void *libraries[OCU_LIBRARIES]; /* the state of each of NVIDIA's that has started */
} ocu_device_context;
extern ocu_device_context ocu_device;

/* Changes whenever a context ends: arrays and kernels from another generation are dead. */
uint64_t ocu_device_generation(void);

/* For a layer that has work to do at these times. Any may be null. */
typedef struct ocu_context_observer {
  void (*after_open)(void);
  void (*before_close)(void); /* the driver still works; not called when a context is lost */
  void (*before_clear)(void); /* the driver's handles are dead; frees the host's records */
  struct ocu_context_observer *next;
} ocu_context_observer;
void ocu_context_observe(ocu_context_observer *observer);
/* At file scope, with designated initializers. */
#define OCU_OBSERVE_CONTEXT(...)                                                                   \
  __attribute__((constructor)) static void observe_context(void) {                                 \
    static ocu_context_observer observer = {__VA_ARGS__};                                          \
    ocu_context_observe(&observer);                                                                \
  }

/* For device.c. */
void ocu_context_begin(const ocu_driver *driver);
void ocu_context_close(void);
void ocu_context_abandon(void);

OCU_END_C
#endif
