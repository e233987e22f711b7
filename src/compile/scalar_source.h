/* Source for operations on one element, which all generated kernels share. */
#ifndef OCU_COMPILE_SCALAR_SOURCE_H
#define OCU_COMPILE_SCALAR_SOURCE_H

#include "core/operation.h"
#include "core/text.h"

OCU_BEGIN_C

void ocu_write_scalar_headers(ocu_text *text);
/* Declares vTARGET as OP of the values vOPERANDS. A domain error assigns its code to ON_FAULT. */
void ocu_write_operation(ocu_text *text, ocu_op op, ocu_type result, const ocu_type *types,
                         const int *operands, int target, const char *on_fault);

OCU_END_C
#endif
