/* What a mask picks, as in x(mask), and elementwise arithmetic on that, before anything has asked
   how many elements it has. To ask takes a wait, and in a recording a guard. A sum, or an
   assignment under the same mask, need never ask: it takes the selection spread over the mask. */
#ifndef OCU_OPS_SELECTION_H
#define OCU_OPS_SELECTION_H

#include "core/operation.h"
#include "graph/array.h"

OCU_BEGIN_C

typedef struct ocu_selection ocu_selection;

/* One or the other. */
typedef struct {
  ocu_selection *selection;
  ocu_array *scalar;
} ocu_selection_operand;

/* These leave *RESULT NULL where the elements had better be listed. */
ocu_status ocu_selection_new(ocu_array *source, ocu_array *mask, ocu_selection **result);
ocu_status ocu_selection_map(ocu_op op, ocu_type type, const ocu_selection_operand *operands,
                             ocu_selection **result);
/* In the shape of MASK, or if that is NULL of its own mask: each element where it was picked from,
   and OTHERS in between. */
ocu_status ocu_selection_spread(const ocu_selection *selection, ocu_array *mask, ocu_array *others,
                                ocu_array **result);

void ocu_selection_release(ocu_selection *selection);
ocu_type ocu_selection_type(const ocu_selection *selection);
/* NULL once it is listed. It is no new reference. */
ocu_array *ocu_selection_mask(const ocu_selection *selection);
/* The vector of its elements. */
ocu_status ocu_selection_list(ocu_selection *selection, ocu_array **elements);

OCU_END_C
#endif
