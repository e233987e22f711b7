/* One call of the FFT library. */
#ifndef OCU_ROUTINES_TRANSFORM_H
#define OCU_ROUTINES_TRANSFORM_H

#include "graph/call.h"
#include "routines/libraries/backend.h"

typedef struct {
  ocu_transform how;
  bool is_inverse;
} ocu_transform_settings;

/* Its call waits if it is large, and half a spectrum may do: for real input, or an inverse. */
extern const ocu_routine ocu_transform_routine;

/* The unscaled transform of X, which has HOW's type. Real input goes forward only. */
ocu_status ocu_array_transform(ocu_array *x, const ocu_transform *how, bool is_inverse,
                               ocu_array **result);

#endif
