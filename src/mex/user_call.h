/* The call of a user's mex function that is in progress. */
#ifndef OCU_MEX_USER_CALL_H
#define OCU_MEX_USER_CALL_H

#include <stdbool.h>

#include "run/domain.h"

typedef struct ocu_user_call {
  const void *file;
  bool is_mirrored; /* emulated code, while the arrays are on a card */
  struct ocu_user_call *outer;
  ocu_opaque_call opaque;
} ocu_user_call;

/* Null outside the mex files that mexcuda built. */
extern ocu_user_call *ocu_current_user_call;

#endif
