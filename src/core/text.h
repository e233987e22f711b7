/* A growing run of bytes, for generated source and cache keys. Start one as {0}. */
#ifndef OCU_CORE_TEXT_H
#define OCU_CORE_TEXT_H

#include <stdbool.h>
#include <stddef.h>

#include "core/status.h"

OCU_BEGIN_C

typedef struct {
  char *data; /* always followed by a NUL */
  size_t size;
  size_t capacity;
  bool failed; /* memory ran out; later appends do nothing, so one check at the end is enough */
} ocu_text;

void ocu_text_append(ocu_text *text, const void *bytes, size_t size);
void ocu_text_print(ocu_text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* False if the file cannot be read. */
bool ocu_text_read_file(ocu_text *text, const char *path);
void ocu_text_free(ocu_text *text);

OCU_END_C
#endif
