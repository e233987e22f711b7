#include "device/sequence.h"

#include <stdlib.h>
#include <string.h>

#include "device/activity.h"
#include "device/device.h"

ocu_status ocu_sequence_add(ocu_sequence *sequence, const ocu_kernel *kernel,
                            const ocu_launch *launch, const void *argument, size_t bytes) {
  ocu_graph_node *const nodes = reallocarray(sequence->nodes, sequence->count + 1, sizeof *nodes);
  sequence->nodes = nodes ? nodes : sequence->nodes;
  void *const copy = nodes ? malloc(bytes) : NULL;
  if (!copy)
    return ocu_fail_host_memory();
  nodes[sequence->count++] =
      (ocu_graph_node){kernel->function, *launch, memcpy(copy, argument, bytes), bytes};
  sequence->bytes_moved += launch->bytes_moved;
  sequence->driver = kernel->driver;
  sequence->generation = ocu_device_generation();
  return OCU_OK;
}

ocu_status ocu_sequence_update(ocu_sequence *sequence, size_t k, const void *argument) {
  const ocu_graph_node *const node = &sequence->nodes[k];
  if (memcmp(node->argument, argument, node->argument_bytes) == 0)
    return OCU_OK;
  memcpy(node->argument, argument, node->argument_bytes);
  return sequence->graph
             ? ocu_device_check(ocu_device.driver->update_graph(sequence->graph, k, node))
             : OCU_OK;
}

ocu_status ocu_sequence_launch(ocu_sequence *sequence) {
  const ocu_driver *const driver = ocu_device.driver;
  if (driver->create_graph && !sequence->graph)
    OCU_TRY(
        ocu_device_check(driver->create_graph(sequence->nodes, sequence->count, &sequence->graph)));
  ocu_activity_add(OCU_ACTIVITY_KERNEL, sequence->count, sequence->bytes_moved);
  if (sequence->graph)
    return ocu_device_check(driver->launch_graph(sequence->graph));
  for (ocu_graph_node *node = sequence->nodes; node < sequence->nodes + sequence->count; node++)
    OCU_TRY(ocu_device_check(driver->launch(node->function, &node->launch, &node->argument)));
  return OCU_OK;
}

void ocu_sequence_clear(ocu_sequence *sequence) {
  if (sequence->graph)
    sequence->driver->destroy_graph(sequence->graph,
                                    sequence->generation == ocu_device_generation());
  for (size_t k = 0; k < sequence->count; k++)
    free(sequence->nodes[k].argument);
  free(sequence->nodes);
  *sequence = (ocu_sequence){0};
}
