#include "device/profiler/profiler.h"

#include <stdatomic.h>
#include <string.h>

#include "device/activity.h"
#include "device/device.h"
#include "device/profiler/cupti.h"
#include "device/queue.h"

static bool is_on;
static bool has_card, has_cupti;
static atomic_int transfers;
static _Thread_local uint64_t own_work;

static uint64_t own_work_of_thread(void) {
  return own_work;
}

static bool is_in_transfer(void) {
  return transfers > 0;
}

static bool is_transfer(ocu_activity_kind kind) {
  return kind == OCU_ACTIVITY_UPLOAD || kind == OCU_ACTIVITY_DOWNLOAD;
}

static bool is_device_work(ocu_activity_kind kind) {
  return kind == OCU_ACTIVITY_KERNEL || kind == OCU_ACTIVITY_COPY || kind == OCU_ACTIVITY_FILL;
}

/* A failure stays with the card, so the work that follows reports it. */
static void wait_for_card(void) {
  if (has_card && ocu_device_index() >= 0)
    ocu_cuda_driver.wait_for_device();
}

static void begin(ocu_activity *activity) {
  /* Otherwise a transfer would be charged with the kernels that it has to wait for. */
  if (is_transfer(activity->kind) && transfers++ == 0 && has_card) {
    const uint64_t wait =
        ocu_profiler_begin(ocu_activity_name(OCU_ACTIVITY_WAIT), "for a transfer");
    wait_for_card();
    ocu_profiler_end(wait);
  }
  const uint64_t number = ocu_profiler_begin(ocu_activity_name(activity->kind), activity->name);
  activity->observer_data = number;
  if (is_device_work(activity->kind))
    own_work = number;
  ocu_profile_lock();
  ocu_profile_event *const event = ocu_profile_find(number);
  if (event) {
    event->bytes = activity->bytes;
    event->track = is_device_work(activity->kind);
  }
  if (event && activity->launch) {
    memcpy(event->grid, activity->launch->grid, sizeof event->grid);
    memcpy(event->block, activity->launch->block, sizeof event->block);
    event->shared_bytes = activity->launch->shared_bytes;
  }
  ocu_profile_unlock();
}

static void end(ocu_activity *activity) {
  if (!activity->observer_data) /* it began before the profiler did */
    return;
  if (is_device_work(activity->kind)) {
    own_work = 0;
    if (!has_cupti)
      wait_for_card();
  }
  transfers -= is_transfer(activity->kind);
  ocu_profiler_end(activity->observer_data);
}

ocu_status ocu_profiler_start(void) {
  static const ocu_observer observer = {begin, end};
  const ocu_driver *driver = NULL;
  OCU_TRY(ocu_device_open(&driver));
  if (is_on)
    return OCU_OK;
  ocu_queue_pause(true); /* a launch is laid at the door of the line that is running */
  has_card = !driver->is_emulated;
  ocu_profiler_adopt_thread();
  transfers = 0;
  has_cupti =
      has_card && ocu_cupti_start((ocu_own_work){own_work_of_thread, is_in_transfer}) == OCU_OK;
  is_on = true;
  ocu_activity_observe(&observer);
  if (has_card && !has_cupti && ocu_host.warn) {
    ocu_fail(OCU_DRIVER_FAILED,
             "gpu_profile: %s; so the kernels and copies of mex files and NVIDIA's libraries are "
             "not recorded, and each of the others is waited for",
             ocu_message());
    ocu_host.warn("cuda:no-cupti", ocu_message());
  }
  return OCU_OK;
}

void ocu_profiler_collect(void) {
  if (has_cupti)
    ocu_cupti_collect();
}

void ocu_profiler_stop(void) {
  if (is_on)
    ocu_queue_pause(false);
  ocu_activity_observe(NULL);
  if (has_cupti)
    ocu_cupti_stop();
  is_on = has_cupti = false;
}

bool ocu_profiler_is_on(void) {
  return is_on;
}
