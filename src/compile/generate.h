/* Writes the CUDA source of a plan's kernel, around a skeleton from kernels/fused. */
#ifndef OCU_COMPILE_GENERATE_H
#define OCU_COMPILE_GENERATE_H

#include "compile/layout.h"
#include "core/text.h"

void ocu_generate(const ocu_plan *plan, const ocu_variant *variant, ocu_text *name,
                  ocu_text *source);

#endif
