/* Translates programs for the interpreter. */
#ifndef OCU_COMPILE_BYTECODE_H
#define OCU_COMPILE_BYTECODE_H

#include "compile/command.h"

#include "../kernels/fused/bytecode.h"

typedef struct {
  char name[160];
  int pass_count;
  ocu_pass passes[OCU_MAX_REDUCERS];
  int count;
  ocu_instruction code[];
} ocu_assembly;

/* *ASSEMBLY is for free to release. It stays NULL for a program that is past the interpreter's
   limits: too long for its argument, or with more values alive at once than it has slots. */
ocu_status ocu_assemble(const ocu_program *program, ocu_assembly **assembly);
/* The argument for one launch. */
void ocu_bind(const ocu_assembly *assembly, const ocu_fused *fused, ocu_bytecode *bytecode);

#endif
