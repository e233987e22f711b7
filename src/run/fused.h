/* Launches a plan, through the kernel that was generated for plans of its kind. */
#ifndef OCU_RUN_FUSED_H
#define OCU_RUN_FUSED_H

#include "compile/plan.h"
#include "core/reducer.h"

typedef enum {
  OCU_SKELETON_MAP,
  OCU_SKELETON_REDUCE,
  OCU_SKELETON_SCAN,
  OCU_SKELETON_FIND, /* a scan that lists the places of the nonzero elements */
} ocu_skeleton;

typedef struct {
  ocu_skeleton skeleton;
  ocu_reducer reducer;
  uint32_t dims;   /* a bit for each dimension that the lines run along */
  bool is_ordered; /* the elements must be taken strictly one by one */
  double divisor;
  void *values;
  void *mirror; /* where a single result also goes, or NULL */
  double *indices;
  size_t element_bytes; /* of the values */
  size_t result_bytes;
} ocu_lines;

/* LINES is NULL for a map. FLAGS has a place for each of the plan's checks. */
ocu_status ocu_launch_plan(ocu_plan *plan, const ocu_lines *lines, int *flags);

#endif
