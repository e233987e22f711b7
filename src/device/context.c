#include "device/context.h"

#include <string.h>

ocu_device_context ocu_device;

static uint64_t generation = 1;
static ocu_context_observer *observers;

#define NOTIFY(event)                                                                              \
  for (const ocu_context_observer *observer = observers; observer; observer = observer->next)      \
    if (observer->event)                                                                           \
  observer->event()

uint64_t ocu_device_generation(void) {
  return generation;
}

void ocu_context_observe(ocu_context_observer *observer) {
  observer->next = observers;
  observers = observer;
}

void ocu_context_begin(const ocu_driver *driver) {
  ocu_device.driver = driver;
  NOTIFY(after_open);
}

void ocu_context_close(void) {
  const ocu_driver *const driver = ocu_device.driver;
  NOTIFY(before_close);
  driver->close();
  ocu_context_abandon();
}

void ocu_context_abandon(void) {
  ocu_device.driver = NULL;
  generation++;
  NOTIFY(before_clear);
  memset(&ocu_device, 0, sizeof ocu_device);
}
