#include "core/size.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char prefixes[] = "KMGTPE";

ocu_size_text ocu_format_size(double bytes) {
  ocu_size_text result;
  int power = 0;
  while (prefixes[power] && bytes >= ldexp(1, 10 * (power + 1)))
    power++;
  if (power == 0)
    snprintf(result.text, sizeof result.text, "%.0f bytes", bytes);
  else
    snprintf(result.text, sizeof result.text, "%.1f %ciB (%.0f bytes)", ldexp(bytes, -10 * power),
             prefixes[power - 1], bytes);
  return result;
}

ocu_status ocu_size_from_environment(const char *name, size_t *bytes) {
  const char *text = getenv(name);
  if (!text || !*text)
    return OCU_OK;
  char *end = NULL;
  double size = strtod(text, &end);
  const char *prefix = end != text && *end ? strchr(prefixes, toupper((unsigned char)*end)) : NULL;
  if (prefix) {
    size = ldexp(size, 10 * (int)(prefix - prefixes + 1));
    end++;
  }
  if (*end || !(size >= 0 && size < (double)INT64_MAX))
    return ocu_fail(OCU_INVALID_INPUT, "%s is '%s'; set it to a size such as 512M or 2G", name,
                    text);
  *bytes = (size_t)size;
  return OCU_OK;
}
