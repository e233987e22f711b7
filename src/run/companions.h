/* Which pending nodes are worth computing in the kernel of another. */
#ifndef OCU_RUN_COMPANIONS_H
#define OCU_RUN_COMPANIONS_H

#include "compile/job.h"

/* Whether two reductions run over the same lines, and read some of the same data. */
bool ocu_reductions_go_together(ocu_array *a, ocu_array *b);
/* Nodes that are about to be computed too, or that probably are. */
typedef struct {
  ocu_array *const *each;
  size_t count;
  bool are_certain;
} ocu_candidates;

/* Chooses the job's companions from the reductions that wait, and from the OTHERS. A recording's
   small kernel also takes other variables. */
void ocu_choose_companions(ocu_compile_job *job, ocu_candidates others);
/* A waiting reduction whose kernel could compute NODE on its way, or NULL. */
ocu_array *ocu_reduction_to_join(ocu_array *node);

#endif
