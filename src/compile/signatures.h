/* The interpreter's cases: each operation and each reducer, with each mix of types that it takes.
 */
#ifndef OCU_COMPILE_SIGNATURES_H
#define OCU_COMPILE_SIGNATURES_H

#include "core/operation.h"
#include "core/reducer.h"

typedef struct {
  int op; /* for a reducer its number, plus OCU_REDUCER_COUNT in a scan */
  ocu_type types[1 + OCU_MAX_ARITY]; /* the result and the operands; for a reducer, the element */
} ocu_case;

/* Each gives the number of cases. The first call must not race with another. */
int ocu_operation_cases(const ocu_case **cases);
int ocu_reducer_cases(const ocu_case **cases);

/* A case's number, or -1 if there is none. */
int ocu_find_operation_case(ocu_op op, ocu_type result, const ocu_type *operands);
int ocu_find_reducer_case(ocu_reducer reducer, bool is_running, ocu_type element);

#endif
