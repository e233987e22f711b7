/* Switches that tests and benchmarks use. Each starts from the environment. */
#ifndef OCU_RUN_SETTINGS_H
#define OCU_RUN_SETTINGS_H

#include <stdbool.h>

#include "core/status.h"

OCU_BEGIN_C

/* Without fusion, each operation is computed at once, by a kernel of its own. */
bool ocu_is_fusing(void);
void ocu_set_fusing(bool is_on);

typedef enum {
  OCU_ROUTE_AUTO,        /* a general kernel, until one has been compiled for the work at hand */
  OCU_ROUTE_INTERPRETED, /* always the general one */
  OCU_ROUTE_COMPILED,    /* waits for the compiler */
  OCU_ROUTES
} ocu_route;
extern const char *const ocu_route_names[OCU_ROUTES];

/* Fails if OCTAVE_CUDA_ROUTE names none. */
ocu_status ocu_current_route(ocu_route *route);
ocu_status ocu_set_route(const char *name);

OCU_END_C
#endif
