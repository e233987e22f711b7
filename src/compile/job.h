/* What the compiler is asked for. */
#ifndef OCU_COMPILE_JOB_H
#define OCU_COMPILE_JOB_H

#include "compile/plan.h"

/* An assignment in place: a store, or a scatter. */
typedef struct {
  ocu_step_kind kind;
  const ocu_shape *box;
  ocu_array *operands[OCU_MAX_ARITY]; /* the step's arguments, each broadcast to the box */
  ocu_buffer *buffer;
  ocu_affine affine;       /* of a store */
  bool is_whole;           /* nothing is left of the buffer's old value */
  bool replaces_own_input; /* a store's operand reads the very elements that it replaces */
  bool keeps_value;        /* and becomes data too */
} ocu_write;

/* Either a write, or a pending node with the memory for it. */
typedef struct {
  const ocu_write *write;
  ocu_array *target;
  ocu_buffer *buffer;
  /* Nodes to compute in the same kernel if they fit: reductions over the same lines as the target,
     or values of its shape. */
  int companion_count;
  ocu_array *companions[OCU_MAX_COMPANIONS];
} ocu_compile_job;

#endif
