/* Flattens graphs into a plan: which nodes join one kernel, and which of them are worth storing. */
#ifndef OCU_COMPILE_FUSE_H
#define OCU_COMPILE_FUSE_H

#include "compile/job.h"

/* Plans the job, with those of its companions that fit. The steps of a write's operands go to
   VALUES. The plan stands only if there are no prerequisites. */
ocu_prerequisites ocu_fuse(const ocu_compile_job *job, ocu_plan *plan, int *values);
/* Notes that the latest plan computes its nodes, whether or not it stores them. */
void ocu_fuse_mark_computed(void);

/* Whether a kernel that uses the totals of REDUCTION could find them itself: each line stays in the
   chip's caches from one pass to the next, and the lines are short or many enough to need no more
   than a block each. */
bool ocu_lines_fit_on_chip(const ocu_array *reduction);

#endif
