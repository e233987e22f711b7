/* One call of the FFT library. */
#ifndef OCU_ROUTINES_TRANSFORM_H
#define OCU_ROUTINES_TRANSFORM_H

#include "graph/array.h"
#include "routines/libraries/backend.h"

/* The whole, unscaled transform of X, which has HOW's type. Real input goes forward only. */
ocu_status ocu_array_transform(ocu_array *x, const ocu_transform *how, bool is_inverse,
                               ocu_array **result);

#endif
