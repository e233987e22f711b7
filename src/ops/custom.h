/* Runs a scalar function, given as source, on every element: the back end of arrayfun. */
#ifndef OCU_OPS_CUSTOM_H
#define OCU_OPS_CUSTOM_H

#include "graph/elementwise.h"
#include "core/text.h"

OCU_BEGIN_C

enum { OCU_MAX_CUSTOM_ARRAYS = 128 };

/* SOURCE lies in namespace ocu, and may use the inputs as c.xN: a Table of the whole array if
   IS_TABLE[N], and otherwise this thread's element, broadcast. It defines
   void apply (const Context &c, int &fault, and a reference to each result). */
typedef struct {
  const char *source;
  ocu_shape shape;
  int input_count;
  ocu_array *const *inputs;
  const char *is_table;
  int result_count;
  const ocu_type *result_types;
} ocu_custom_map;

/* RESULTS start as NULL, and the caller releases them after a failure too. */
ocu_status ocu_array_custom_map(const ocu_custom_map *map, ocu_array **results);

/* Declares vTARGET as OP of the values vOPERANDS. A domain error assigns its code to ON_FAULT. */
void ocu_write_operation(ocu_text *text, ocu_op op, ocu_type result, const ocu_type *types,
                         const int *operands, int target, const char *on_fault);
void ocu_write_scalar_headers(ocu_text *text);

OCU_END_C
#endif
