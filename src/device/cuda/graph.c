#include "device/cuda/graph.h"

#include <stdlib.h>
#include <string.h>

#include "device/cuda/api.h"
#include "device/queue.h"

struct ocu_graph {
  CUgraph model; /* whose nodes name those of the executable */
  CUgraphExec executable;
  bool has_run; /* so the launch thread may take its calls */
  CUgraphNode nodes[];
};

#define MAKE(call) ocu_cuda_status(ocu_cuda.call, "making a graph")

static CUDA_KERNEL_NODE_PARAMS parameters_of(const ocu_graph_node *node, void **arguments) {
  const ocu_launch *const l = &node->launch;
  return (CUDA_KERNEL_NODE_PARAMS){.func = (CUfunction)node->function,
                                   .gridDimX = l->grid[0],
                                   .gridDimY = l->grid[1],
                                   .gridDimZ = l->grid[2],
                                   .blockDimX = l->block[0],
                                   .blockDimY = l->block[1],
                                   .blockDimZ = l->block[2],
                                   .kernelParams = arguments};
}

static ocu_status add_node(ocu_graph *graph, size_t k, const ocu_graph_node *node,
                           bool can_overlap) {
  void *arguments[] = {node->argument};
  const CUDA_KERNEL_NODE_PARAMS parameters = parameters_of(node, arguments);
  CUgraphNode *const added = &graph->nodes[k];
#if CUDA_VERSION >= 12030
  if (k > 0 && can_overlap && node->launch.may_overlap && ocu_cuda.cuGraphAddDependencies_v2) {
    const CUgraphEdgeData edge = {.from_port = CU_GRAPH_KERNEL_NODE_PORT_PROGRAMMATIC,
                                  .type = CU_GRAPH_DEPENDENCY_TYPE_PROGRAMMATIC};
    OCU_TRY(MAKE(cuGraphAddKernelNode(added, graph->model, NULL, 0, &parameters)));
    return MAKE(cuGraphAddDependencies_v2(graph->model, added - 1, added, &edge, 1));
  }
#endif
  (void)can_overlap;
  return MAKE(cuGraphAddKernelNode(added, graph->model, k ? added - 1 : NULL, k > 0, &parameters));
}

ocu_status ocu_cuda_create_graph(const ocu_graph_node *nodes, size_t count, bool can_overlap,
                                 ocu_graph **result) {
  ocu_graph *const graph = calloc(1, sizeof *graph + count * sizeof(CUgraphNode));
  if (!graph)
    return ocu_fail_host_memory();
  ocu_status status = MAKE(cuGraphCreate(&graph->model, 0));
  for (size_t k = 0; k < count && status == OCU_OK; k++)
    status = add_node(graph, k, &nodes[k], can_overlap);
  if (status == OCU_OK)
    status = MAKE(cuGraphInstantiateWithFlags(&graph->executable, graph->model, 0));
  if (status == OCU_OK)
    *result = graph;
  else
    ocu_cuda_destroy_graph(graph, true);
  return status;
}

typedef struct {
  ocu_graph *graph;
  size_t k;
  ocu_graph_node node;
  _Alignas(16) char carried[];
} update_request;

static ocu_status update_now(void *record) {
  const update_request *const u = record;
  void *arguments[] = {u->node.argument};
  const CUDA_KERNEL_NODE_PARAMS parameters = parameters_of(&u->node, arguments);
  return ocu_cuda_status(ocu_cuda.cuGraphExecKernelNodeSetParams(
                             u->graph->executable, u->graph->nodes[u->k], &parameters),
                         "changing a graph");
}

ocu_status ocu_cuda_update_graph(ocu_graph *graph, size_t k, const ocu_graph_node *node) {
  update_request *const queued = graph->has_run ? ocu_queue_reserve(update_now) : NULL;
  if (!queued)
    return ocu_queue_call(update_now, &(update_request){graph, k, *node});
  *queued = (update_request){graph, k, *node};
  queued->node.argument = memcpy(queued->carried, node->argument, node->argument_bytes);
  ocu_queue_post();
  return OCU_OK;
}

static ocu_status launch_now(void *executable) {
  return ocu_cuda_status(ocu_cuda.cuGraphLaunch(*(CUgraphExec *)executable, NULL),
                         "launching a graph");
}

ocu_status ocu_cuda_launch_graph(ocu_graph *graph) {
  if (graph->has_run && ocu_queue_post_copy(launch_now, &graph->executable, sizeof(CUgraphExec)))
    return OCU_OK;
  OCU_TRY(ocu_queue_call(launch_now, &graph->executable));
  graph->has_run = true;
  return OCU_OK;
}

void ocu_cuda_destroy_graph(ocu_graph *graph, bool has_context) {
  if (has_context && graph->executable)
    ocu_cuda.cuGraphExecDestroy(graph->executable);
  if (has_context && graph->model)
    ocu_cuda.cuGraphDestroy(graph->model);
  free(graph);
}
