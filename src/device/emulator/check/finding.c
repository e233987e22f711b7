#include "device/emulator/check/finding.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/emulator/fault.h"
#include "device/emulator/process.h"

enum { WHAT_BYTES = 1536, MESSAGE_BYTES = 4096 };

ocu_place ocu_locate(const void *site) {
  ocu_place place = {"an unknown line"};
  Dl_info module;
  if (!dladdr(site, &module))
    return place;
  char offset[32];
  snprintf(offset, sizeof offset, "%#tx", (const char *)site - 1 - (const char *)module.dli_fbase);
  ocu_command_line command = {0};
  ocu_command_line_add_words(&command, "addr2line --inlines --exe");
  ocu_command_line_add(&command, module.dli_fname);
  ocu_command_line_add(&command, offset);
  char *lines = NULL;
  if (ocu_command_line_run(&command, &lines) == OCU_OK) {
    /* The innermost places may be in the emulator's own inline functions. */
    char *rest = NULL;
    const char *line = strtok_r(lines, "\n", &rest);
    while (line && strstr(line, "/include/emulator/"))
      line = strtok_r(NULL, "\n", &rest);
    if (line && *line != '?') {
      const char *const remark = strstr(line, " (discriminator");
      const size_t length = remark ? (size_t)(remark - line) : strlen(line);
      snprintf(place.text, sizeof place.text, "%.*s", (int)length, line);
    }
  }
  free(lines);
  return place;
}

OCU_ON_FIBER void ocu_find_in_kernel(ocu_worker *worker, unsigned thread, const void *site,
                                     const char *format, ...) {
  char what[WHAT_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(what, sizeof what, format, arguments);
  va_end(arguments);
  const uint3 block = worker->block.index;
  const uint3 index = ocu_unflatten(thread, worker->block.size);
  char message[MESSAGE_BYTES];
  snprintf(message, sizeof message, "kernel %s at %s, block (%u,%u,%u), thread (%u,%u,%u): %s",
           worker->job->kernel->name, ocu_locate(site).text, block.x, block.y, block.z, index.x,
           index.y, index.z, what);
  ocu_fault_record(OCU_KERNEL_FAULT, cudaErrorLaunchFailure, message);
  ocu_abandon_job(worker);
}

void ocu_find_on_host(const void *site, const char *what) {
  if (ocu_fault_pending() != cudaSuccess)
    return;
  char message[MESSAGE_BYTES];
  snprintf(message, sizeof message, "host code at %s: %s", ocu_locate(site).text, what);
  ocu_fault_record(OCU_KERNEL_FAULT, cudaErrorLaunchFailure, message);
}
