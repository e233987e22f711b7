/* Values for __constant__ variables. Kernels made from the same code share one module, so each
   keeps its own values, and puts them back if another has written since. */
#ifndef OCU_LAUNCH_CONSTANTS_H
#define OCU_LAUNCH_CONSTANTS_H

#include "device/kernel.h"
#include "graph/array.h"

typedef struct ocu_constant ocu_constant;

ocu_status ocu_constants_set(ocu_constant **list, const ocu_kernel *kernel, const char *name,
                             ocu_array *value);
ocu_status ocu_constants_apply(ocu_constant *list);
void ocu_constants_free(ocu_constant *list);

#endif
