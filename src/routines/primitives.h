/* Runs the kernels of primitives.def. */
#ifndef OCU_ROUTINES_PRIMITIVES_H
#define OCU_ROUTINES_PRIMITIVES_H

#include "../kernels/templates/primitive_jobs.h"
#include "core/type.h"

OCU_BEGIN_C
#include "graph/call.h"

typedef enum {
#define PRIMITIVE(name, ...) OCU_PRIMITIVE_##name,
#include "routines/primitives.def"
#undef PRIMITIVE
  OCU_PRIMITIVE_COUNT
} ocu_primitive;

enum { OCU_PRIMITIVE_INPUTS = 7, OCU_PRIMITIVE_OUTPUTS = 3, OCU_PRIMITIVE_THREADS = 256 };

typedef struct {
  ocu_primitive kernel;
  ocu_type type;
  int64_t threads;
  int tuned[OCU_TUNED_COUNT]; /* unless zeros, constants that a kernel of its own is compiled for */
  int64_t tuned_blocks;       /* unless 0, that kernel's in place of THREADS */
  double operations;          /* what the work costs without that kernel */
  union {
    ocu_window_job window;
    ocu_component_job component;
    ocu_graph_job graph;
    ocu_runs_job runs;
    ocu_resizing_job resizing;
    ocu_warping_job warping;
    ocu_variates_job variates;
    ocu_distance_job distance;
    ocu_resampling_job resampling;
    ocu_special_job special;
    ocu_sparse_product_job product;
    ocu_merge_job merge;
  } job;
  int input_count;
  int output_count;
  uint64_t bytes_moved;
} ocu_primitive_call;

bool ocu_primitive_takes(ocu_primitive kernel, ocu_type type);
ocu_status ocu_primitive_launch(const ocu_primitive_call *given, const void **inputs,
                                void **outputs);
/* The same as a node, whose settings are the call. */
extern const ocu_routine ocu_primitive_routine;

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_primitives(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
