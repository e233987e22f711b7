/* Which pending nodes are worth computing in the kernel of another. */
#ifndef OCU_RUN_COMPANIONS_H
#define OCU_RUN_COMPANIONS_H

#include "compile/job.h"

/* Whether two reductions run over the same lines, and read some of the same data. */
bool ocu_reductions_go_together(ocu_array *a, ocu_array *b);
/* Chooses the job's companions: for a reduction from those that wait, and for another node from the
   COUNT OTHERS, which are about to be computed in any case. */
void ocu_choose_companions(ocu_compile_job *job, ocu_array *const *others, size_t count);

#endif
