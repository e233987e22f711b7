/* Nodes that call a library or a fixed kernel. */
#ifndef OCU_GRAPH_CALL_H
#define OCU_GRAPH_CALL_H

#include "graph/node.h"

/* Dense data on the device. What the call does not have is NULL. */
typedef struct {
  const void *settings;
  const void *inputs[OCU_MAX_INPUTS];
  void *outputs[2];
  size_t output_bytes[2];
  ocu_buffer *first_input; /* for its memo */
} ocu_call;

/* All that the later stages know of it. RUN may be called again with the same arguments. */
typedef struct ocu_routine {
  ocu_status (*run)(const ocu_call *call);
} ocu_routine;

typedef struct {
  const ocu_routine *routine;
  const void *settings; /* which are copied */
  size_t settings_bytes;
  ocu_array *inputs[OCU_MAX_INPUTS]; /* up to the first NULL */
  struct {
    ocu_type type;
    const ocu_shape *shape;
    ocu_array **result; /* the second may be NULL */
  } outputs[2];
} ocu_call_request;

ocu_status ocu_array_call(const ocu_call_request *request);

#endif
