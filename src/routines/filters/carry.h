/* What a filter without input does to its state, for joining the chunks of a long signal. */
#ifndef OCU_ROUTINES_FILTERS_CARRY_H
#define OCU_ROUTINES_FILTERS_CARRY_H

#include "routines/filters/coefficients.h"

typedef struct {
  int64_t chunk_length;
  int steps; /* of the scan over a line's chunks; 0 if the line stays whole */
  /* For each step K, the ORDER by ORDER matrix that takes a state 2^K chunks on. Free it. */
  ocu_coefficient *transitions;
} ocu_carry;

/* Chunks get SHORTEST samples, which is more than the order, or that times a power of two. The line
   stays whole if at every such length the matrices would magnify rounding errors. */
ocu_status ocu_plan_carry(const ocu_filter *filter, int64_t length, int64_t shortest,
                          ocu_carry *carry);

#endif
