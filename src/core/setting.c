#include "core/setting.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

bool ocu_is_switched_off(const char *variable) {
  const char *const value = getenv(variable);
  return value && (strcmp(value, "off") == 0 || strcmp(value, "0") == 0);
}

size_t ocu_usable_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
