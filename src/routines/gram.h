/* X' * (X .* W) for a column W, in one pass on the card's tensor cores. */
#ifndef OCU_ROUTINES_GRAM_H
#define OCU_ROUTINES_GRAM_H

#include "graph/array.h"

/* Whether X is tall, narrow and double, and the card has such cores. */
bool ocu_suits_weighted_gram(const ocu_array *x);
ocu_status ocu_weighted_gram(ocu_array *x, ocu_array *w, ocu_array **result);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_gram_kernels(struct ocu_task *task, int capability);

#endif
