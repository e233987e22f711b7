#include "run/settings.h"

#include <stdlib.h>
#include <string.h>

#include "core/setting.h"

const char *const ocu_route_names[] = {"auto", "interpreted", "compiled"};

/* Negative until the environment is read. */
static int fusion = -1;
static int chosen_route = -1;

bool ocu_is_fusing(void) {
  if (fusion < 0)
    fusion = !ocu_is_switched_off("OCTAVE_CUDA_FUSION");
  return fusion;
}

void ocu_set_fusing(bool is_on) {
  fusion = is_on;
}

ocu_status ocu_set_route(const char *name) {
  for (int route = 0; route < OCU_ROUTES; route++)
    if (strcmp(name, ocu_route_names[route]) == 0) {
      chosen_route = route;
      return OCU_OK;
    }
  return ocu_fail(OCU_INVALID_INPUT,
                  "OCTAVE_CUDA_ROUTE is '%s'; set it to 'auto', 'interpreted' or 'compiled'", name);
}

ocu_status ocu_current_route(ocu_route *route) {
  if (chosen_route < 0) {
    const char *const name = getenv("OCTAVE_CUDA_ROUTE");
    OCU_TRY(ocu_set_route(name && *name ? name : ocu_route_names[OCU_ROUTE_AUTO]));
  }
  *route = (ocu_route)chosen_route;
  return OCU_OK;
}
