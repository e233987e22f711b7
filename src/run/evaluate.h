/* Runs graphs as fused kernels. */
#ifndef OCU_RUN_EVALUATE_H
#define OCU_RUN_EVALUATE_H

#include "run/fused.h"

/* One kernel's work: values over a box of indices, and what becomes of them. */
typedef struct ocu_job {
  const ocu_shape *box;
  int root_count;
  ocu_array *roots[OCU_MAX_ARITY];
  /* Adds the steps that use the roots' VALUES. */
  void (*finish)(const struct ocu_job *job, ocu_plan *plan, const int *values);
  const void *context;
  const ocu_lines *lines; /* for a reduction or a scan */
  ocu_buffer *results[2]; /* the buffers that it writes, or NULL */
  ocu_array *settling;    /* the root that becomes results[0], or NULL */
} ocu_job;

ocu_status ocu_run(const ocu_job *job);
/* Turns a node into data. */
ocu_status ocu_evaluate(ocu_array *node);
/* While a plan is in use, nothing else may be computed. */
bool ocu_is_evaluating(void);

#endif
