#include "graph/call.h"

#include <stdlib.h>
#include <string.h>

ocu_status ocu_array_call(const ocu_call_request *request) {
  int count = 0;
  while (count < OCU_MAX_INPUTS && request->inputs[count])
    count++;
  ocu_array *node = NULL;
  OCU_TRY(ocu_node_new(OCU_NODE_CALL, request->outputs[0].type, request->outputs[0].shape, &node));
  node->call.routine = request->routine;
  node->call.waits = false;
  node->call.settings_bytes = request->settings_bytes;
  node->call.settings = malloc(request->settings_bytes);
  if (!node->call.settings) {
    ocu_array_release(node);
    return ocu_fail_host_memory();
  }
  memcpy(node->call.settings, request->settings, request->settings_bytes);
  OCU_HELD(made);
  OCU_TRY(ocu_node_attach(node, count, request->inputs, &made));
  if (request->outputs[1].result)
    OCU_TRY(ocu_node_new_second(made, request->outputs[1].type, request->outputs[1].shape,
                                request->outputs[1].result));
  return ocu_move(&made, request->outputs[0].result);
}
