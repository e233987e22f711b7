/* How gateways and the oct file pass each other arrays and functions. Octave code carries only
   the call, never a pointer, so nothing typed at the prompt can forge one. */
#ifndef OCU_OPS_HANDOFF_H
#define OCU_OPS_HANDOFF_H

#include "graph/array.h"

OCU_BEGIN_C

typedef enum { OCU_HANDOFF_UNWRAP, OCU_HANDOFF_WRAP, OCU_HANDOFF_NEW_HOST } ocu_handoff_kind;

typedef struct {
  ocu_handoff_kind kind;
  ocu_array *array;
  ocu_type type;
  ocu_status (*fill)(void *context, void *data);
  void *context;
  ocu_status status;
} ocu_handoff;

/* Set by a gateway for one call of __cuda__, which takes it and clears it. */
extern ocu_handoff *ocu_offered_handoff;

OCU_END_C
#endif
