#include "core/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MESSAGE_BYTES = 16384 }; /* room for a compiler's first errors */
static _Thread_local char message[MESSAGE_BYTES];

ocu_status ocu_fail(ocu_status status, const char *format, ...) {
  char text[MESSAGE_BYTES];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  memcpy(message, text, strlen(text) + 1);
  return status;
}

ocu_status ocu_fail_host_memory(void) {
  return ocu_fail(OCU_OUT_OF_MEMORY, "out of host memory");
}

const char *ocu_message(void) {
  return message;
}

const char *ocu_identifier(ocu_status status) {
#define IDENTIFIER(name, identifier) identifier,
  static const char *const identifiers[] = {OCU_STATUSES(IDENTIFIER)};
  return identifiers[status];
}
