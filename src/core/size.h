/* Byte counts as people read and write them. */
#ifndef OCU_CORE_SIZE_H
#define OCU_CORE_SIZE_H

#include <stddef.h>

#include "core/status.h"

OCU_BEGIN_C

typedef struct {
  char text[64];
} ocu_size_text;

/* As in "1.5 GiB (1610612736 bytes)". */
ocu_size_text ocu_format_size(double bytes);
/* Reads a variable such as "512M" or "2G" into BYTES, which stays as it is if there is none. */
ocu_status ocu_size_from_environment(const char *name, size_t *bytes);

OCU_END_C
#endif
