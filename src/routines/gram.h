/* X' * (X .* W) and (X .* W)' * X for a tall X and a column W, as in weighted least squares.
   cuBLAS would need X .* W stored, and so move four times the bytes. */
#ifndef OCU_ROUTINES_GRAM_H
#define OCU_ROUTINES_GRAM_H

#include "graph/array.h"

/* Leaves *RESULT NULL unless A * B is such a product, and the card suits the kernel. */
ocu_status ocu_weighted_gram(ocu_array *a, ocu_array *b, ocu_array **result);

#endif
