/* Writes the source of the kernel for a program. */
#ifndef OCU_COMPILE_GENERATE_H
#define OCU_COMPILE_GENERATE_H

#include "compile/specialization.h"

/* For the profiler, as in reduce_Sum_minus_square. */
void ocu_name_program(const ocu_program *program, ocu_text *name);
/* The kernel has that name. FIXED may be NULL. */
void ocu_generate(const ocu_program *program, const ocu_specialization *fixed, ocu_text *name,
                  ocu_text *source);

#endif
