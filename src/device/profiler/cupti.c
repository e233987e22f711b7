#include "config.h"

#include "device/profiler/cupti.h"

#ifdef OCU_HAVE_CUPTI

#include <cupti.h>
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/clock.h"
#include "device/activity.h"
#include "device/cuda/library.h"
#include "device/profiler/events.h"
#include "device/profiler/spans.h"

// clang-format off
#define FUNCTIONS(X)                                                                               \
  X(cuptiSubscribe) X(cuptiUnsubscribe) X(cuptiEnableDomain) X(cuptiGetResultString)               \
  X(cuptiGetTimestamp) X(cuptiActivityRegisterCallbacks) X(cuptiActivityEnable)                    \
  X(cuptiActivityDisable) X(cuptiActivityFlushAll) X(cuptiActivityGetNextRecord) X(cuptiFinalize)
// clang-format on
static struct { FUNCTIONS(OCU_FUNCTION_MEMBER) } cupti;

enum { BUFFER_BYTES = 1 << 20, CALLS = 1 << 18 };

static const CUpti_ActivityKind kinds[] = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                           CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMSET};
enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

/* The recent calls that gave the card work, by CUPTI's number. Records come within a few thousand
   calls, as their buffer fills. */
typedef struct {
  uint32_t correlation;
  bool is_own, is_recorded;
  uint64_t event;
} call;
static ocu_own_work own_work;
static call *calls;

static CUpti_SubscriberHandle subscriber;
static uint64_t first_timestamp;
static double first_time;

static void note_work(const CUpti_CallbackData *api, bool is_launch) {
  call *const slot = &calls[api->correlationId % CALLS];
  const uint64_t own = own_work.event();
  /* A call of the runtime makes one of the driver, with the same number. */
  if (slot->correlation == api->correlationId || (!is_launch && own_work.is_in_transfer()))
    return;
  const uint64_t event = own ? own : ocu_profiler_begin("", api->functionName);
  ocu_profile_lock();
  *slot = (call){.correlation = api->correlationId, .is_own = own != 0, .event = event};
  ocu_profile_unlock();
}

static void CUPTIAPI observe_call(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                                  const void *data) {
  (void)unused;
  (void)id;
  const CUpti_CallbackData *const api = data;
  const char *const name = api->functionName;
  const bool is_entry = api->callbackSite == CUPTI_API_ENTER;
  const bool is_launch = strstr(name, "Launch") != NULL;
  if (domain == CUPTI_CB_DOMAIN_RUNTIME_API && strstr(name, "Synchronize")) {
    if (is_entry)
      *api->correlationData = ocu_profiler_begin(ocu_activity_name(OCU_ACTIVITY_WAIT), name);
    else
      ocu_profiler_end(*api->correlationData);
  } else if (is_entry && (is_launch || strstr(name, "Memcpy") || strstr(name, "Memset"))) {
    note_work(api, is_launch);
  }
}

static int demangled_text(const char *symbol) {
  char *(*demangle)(const char *, char *, size_t *, int *) = NULL;
  const void *const address = dlsym(RTLD_DEFAULT, "__cxa_demangle");
  memcpy(&demangle, &address, sizeof address);
  char *const name =
      demangle && strncmp(symbol, "_Z", 2) == 0 ? demangle(symbol, NULL, NULL, NULL) : NULL;
  const int text = ocu_profile_text(name ? name : symbol);
  free(name);
  return text;
}

typedef struct {
  uint32_t correlation, stream;
  uint64_t start, end;
} timing;
#define TIMING(record)                                                                             \
  (timing) {                                                                                       \
    (record)->correlationId, (record)->streamId, (record)->start, (record)->end                    \
  }

/* Gives a call's event its times. Returns it unless it needs no more, as the package's own do. */
static ocu_profile_event *time_event(timing times, ocu_activity_kind kind) {
  call *const slot = &calls[times.correlation % CALLS];
  ocu_profile_event *event =
      slot->correlation == times.correlation ? ocu_profile_find(slot->event) : NULL;
  if (event && slot->is_recorded) { /* a graph's launch makes many records */
    const ocu_profile_event another = {
        .name = event->name, .file = event->file, .line = event->line};
    event = ocu_profile_find(ocu_profile_add(&another));
    slot->is_own = false;
  }
  if (!event)
    return NULL;
  slot->is_recorded = true;
  event->track = (int)times.stream;
  const double start = first_time + 1e-9 * (double)(int64_t)(times.start - first_timestamp);
  const double seconds = times.end > times.start ? 1e-9 * (double)(times.end - times.start) : 0;
  /* A sort is one event of many launches. */
  event->start = event->has_card_times ? fmin(event->start, start) : start;
  event->seconds = event->has_card_times ? event->seconds + seconds : seconds;
  event->has_card_times = true;
  if (slot->is_own)
    return NULL;
  event->kind = ocu_profile_text(ocu_activity_name(kind));
  return event;
}

/* Newer versions of these records only add fields at the end. */
static void read_kernel(const CUpti_ActivityKernel9 *record) {
  ocu_profile_event *const event = time_event(TIMING(record), OCU_ACTIVITY_KERNEL);
  if (!event)
    return;
  const int32_t sizes[] = {record->gridX,  record->gridY,  record->gridZ,
                           record->blockX, record->blockY, record->blockZ};
  memcpy(event->grid, sizes, sizeof event->grid);
  memcpy(event->block, sizes + 3, sizeof event->block);
  event->shared_bytes = (size_t)record->dynamicSharedMemory;
  event->name = demangled_text(record->name ? record->name : "");
}

static void read_copy(const CUpti_ActivityMemcpy5 *record) {
  const ocu_activity_kind kind =
      record->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_HTOD   ? OCU_ACTIVITY_UPLOAD
      : record->copyKind == CUPTI_ACTIVITY_MEMCPY_KIND_DTOH ? OCU_ACTIVITY_DOWNLOAD
                                                            : OCU_ACTIVITY_COPY;
  ocu_profile_event *const event = time_event(TIMING(record), kind);
  if (event)
    event->bytes = record->bytes;
}

static void read_fill(const CUpti_ActivityMemset4 *record) {
  ocu_profile_event *const event = time_event(TIMING(record), OCU_ACTIVITY_FILL);
  if (event)
    event->bytes = record->bytes;
}

static void CUPTIAPI lend_buffer(uint8_t **buffer, size_t *bytes, size_t *max_records) {
  *buffer = malloc(BUFFER_BYTES);
  *bytes = *buffer ? BUFFER_BYTES : 0;
  *max_records = 0;
}

static void CUPTIAPI read_buffer(CUcontext context, uint32_t stream, uint8_t *buffer, size_t bytes,
                                 size_t used_bytes) {
  (void)context;
  (void)stream;
  (void)bytes;
  CUpti_Activity *record = NULL;
  while (cupti.cuptiActivityGetNextRecord(buffer, used_bytes, &record) == CUPTI_SUCCESS) {
    ocu_profile_lock();
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL)
      read_kernel((const void *)record);
    else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY)
      read_copy((const void *)record);
    else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET)
      read_fill((const void *)record);
    ocu_profile_unlock();
  }
  free(buffer);
}

/* NVIDIA's installer keeps CUPTI in a folder apart; other packagings put it with the rest. */
static ocu_status load(void) {
#define SYMBOL(function) OCU_SYMBOL(cupti, function)
  static const ocu_symbol symbols[] = {FUNCTIONS(SYMBOL)};
  static const char *const folders[] = {"../extras/CUPTI/lib64/", "../../../extras/CUPTI/lib64/",
                                        ""};
  ocu_status status = OCU_DRIVER_FAILED;
  for (size_t k = 0; k < sizeof folders / sizeof *folders && status != OCU_OK; k++) {
    char name[64];
    snprintf(name, sizeof name, "%slibcupti.so.%d", folders[k], OCU_CUDA_VERSION / 1000);
    status = ocu_library_open(name, symbols, sizeof symbols / sizeof *symbols);
  }
  return status;
}

static CUptiResult subscribe(void) {
  CUptiResult result = cupti.cuptiSubscribe(&subscriber, observe_call, NULL);
  if (!result)
    result = cupti.cuptiActivityRegisterCallbacks(lend_buffer, read_buffer);
  for (int k = 0; k < KIND_COUNT && !result; k++)
    result = cupti.cuptiActivityEnable(kinds[k]);
  if (!result)
    result = cupti.cuptiGetTimestamp(&first_timestamp);
  first_time = ocu_clock_seconds();
  if (!result)
    result = cupti.cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API);
  return result ? result : cupti.cuptiEnableDomain(1, subscriber, CUPTI_CB_DOMAIN_RUNTIME_API);
}

ocu_status ocu_cupti_start(ocu_own_work own) {
  own_work = own;
  OCU_TRY(load());
  free(calls);
  calls = calloc(CALLS, sizeof *calls);
  if (!calls)
    return ocu_fail_host_memory();
  const CUptiResult result = subscribe();
  if (!result)
    return OCU_OK;
  const char *reason = "an unknown error";
  cupti.cuptiGetResultString(result, &reason);
  ocu_cupti_stop();
  return ocu_fail(OCU_DRIVER_FAILED, "CUPTI cannot start (%s)", reason);
}

void ocu_cupti_collect(void) {
  cupti.cuptiActivityFlushAll(0);
}

void ocu_cupti_stop(void) {
  if (!subscriber)
    return;
  for (int k = 0; k < KIND_COUNT; k++)
    cupti.cuptiActivityDisable(kinds[k]);
  cupti.cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  cupti.cuptiUnsubscribe(subscriber);
  subscriber = NULL;
  /* While it stays attached, CUPTI slows every launch. The caller has waited for the card. */
  cupti.cuptiFinalize();
}

#else

ocu_status ocu_cupti_start(ocu_own_work own) {
  (void)own;
  return ocu_fail(OCU_DRIVER_FAILED, "the toolkit had no CUPTI when the package was installed");
}

void ocu_cupti_collect(void) {}

void ocu_cupti_stop(void) {}

#endif
