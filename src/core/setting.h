/* What the process's surroundings allow. */
#ifndef OCU_CORE_SETTING_H
#define OCU_CORE_SETTING_H

#include <stdbool.h>
#include <stddef.h>

/* Whether the environment VARIABLE is "off" or "0". */
bool ocu_is_switched_off(const char *variable);
size_t ocu_usable_cores(void);

#endif
