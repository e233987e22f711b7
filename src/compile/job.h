/* What the compiler is asked for. */
#ifndef OCU_COMPILE_JOB_H
#define OCU_COMPILE_JOB_H

#include "compile/plan.h"

/* Up to so many elements a launch costs more than a pass. */
enum { OCU_SMALL_COUNT = 1 << 18 };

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

/* Pending nodes that a job needs first. The first is certain, and the rest have its shape. */
typedef struct {
  int count;
  ocu_array *each[1 + OCU_MAX_COMPANIONS];
} ocu_prerequisites;

static inline void ocu_add_prerequisite(ocu_prerequisites *list, ocu_array *node) {
  for (int k = 0; k < list->count; k++)
    if (list->each[k] == node || !ocu_shape_equal(&list->each[k]->shape, &node->shape))
      return;
  if (list->count <= OCU_MAX_COMPANIONS)
    list->each[list->count++] = node;
}

/* Either a write, or a pending node with the memory for it. */
typedef struct {
  const ocu_write *write;
  ocu_array *target;
  ocu_buffer *buffer;
  bool is_recorded; /* so a store that nothing reads will be dropped, and only launches count */
  /* Nodes to compute in the same kernel if they fit: reductions over the same lines as the target,
     or values of its shape. */
  int companion_count;
  int wanted_count; /* of those; the rest may never be read, so they must bring no domain error */
  ocu_array *companions[OCU_MAX_COMPANIONS];
} ocu_compile_job;

#endif
