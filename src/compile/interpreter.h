/* Writes the source of the one kernel that runs any program. */
#ifndef OCU_COMPILE_INTERPRETER_H
#define OCU_COMPILE_INTERPRETER_H

#include "core/text.h"

void ocu_write_interpreter(ocu_text *name, ocu_text *source);

#endif
