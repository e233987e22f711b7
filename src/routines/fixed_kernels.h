/* The instances of the templates that serve every class and size. */
#ifndef OCU_ROUTINES_FIXED_KERNELS_H
#define OCU_ROUTINES_FIXED_KERNELS_H

#include "routines/task.h"

ocu_status ocu_each_fixed_kernel(ocu_source_visitor visit, void *context,
                                 int capability); /* 0 for the emulator */

#endif
