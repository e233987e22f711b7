/* How a plan's box is spread over threads. */
#ifndef OCU_COMPILE_LAYOUT_H
#define OCU_COMPILE_LAYOUT_H

#include "compile/layout_parts.h"

/* Merges and reorders the plan's axes, and chooses its variant and its geometry. */
void ocu_lay_out(ocu_plan *plan, ocu_layout *layout);

#endif
