/* The graphs of driver.h, on a card. The context must be current. */
#ifndef OCU_DEVICE_CUDA_GRAPH_H
#define OCU_DEVICE_CUDA_GRAPH_H

#include "device/driver.h"

ocu_status ocu_cuda_create_graph(const ocu_graph_node *nodes, size_t count, bool can_overlap,
                                 ocu_graph **result);
ocu_status ocu_cuda_update_graph(ocu_graph *graph, size_t k, const ocu_graph_node *node);
ocu_status ocu_cuda_launch_graph(ocu_graph *graph);
/* Without its context, only the host's memory is left to free. */
void ocu_cuda_destroy_graph(ocu_graph *graph, bool has_context);

#endif
