/* A plan is a graph flattened for one kernel: straight-line steps over a box of indices, with every
   view folded into the strides of the loads. Steps say what the kernel is; words are the scalars,
   pointers and sizes of one launch. */
#ifndef OCU_COMPILE_PLAN_H
#define OCU_COMPILE_PLAN_H

#include "graph/node.h"

enum {
  OCU_MAX_STEPS = 400,
  OCU_MAX_AFFINES = 20,
  OCU_MAX_WORDS = 400,
  OCU_MAX_KEPT = 7,
  OCU_NONE = -1
};

typedef enum {
  /* These need only the indices. */
  OCU_STEP_WITHIN, /* guard && 0 <= word + affine < next word */
  OCU_STEP_BESIDE, /* guard && !argument 0 */
  /* These give values. A guard that is false stops loads and domain errors. */
  OCU_STEP_SCALAR,
  OCU_STEP_IOTA,
  OCU_STEP_LOAD,
  OCU_STEP_FETCH, /* at the position in argument 0 */
  OCU_STEP_MAP,
  OCU_STEP_SELECT,
  /* These write argument 0. */
  OCU_STEP_STORE,
  OCU_STEP_SCATTER,     /* to the position in argument 1, if argument 2 is true or absent */
  OCU_STEP_SCATTER_MAX, /* the same, keeping the largest */
  OCU_STEP_ELEMENT,     /* to the reduction or scan; the affine is where a scan's result goes */
} ocu_step_kind;

enum { OCU_LOAD_TRANSPOSED = 1 }; /* as a load's op: it goes by way of shared memory */

/* Without padding, because steps are compared as bytes. */
typedef struct {
  int16_t kind;
  int16_t type;
  int16_t op;
  int16_t argument[OCU_MAX_ARITY];
  int16_t guard;
  int16_t affine;
  int16_t word;
} ocu_step;

typedef struct {
  ocu_array *node;
  ocu_buffer *buffer;
  int step;
} ocu_kept;

typedef struct {
  int rank;
  int64_t extent[OCU_MAX_RANK];
  int step_count;
  ocu_step steps[OCU_MAX_STEPS];
  const ocu_array *sources[OCU_MAX_STEPS]; /* of each load */
  const ocu_array *checked[OCU_MAX_STEPS]; /* the node of each step that has a domain check */
  int check_count;
  bool is_tainted; /* by a check, or by what it loads */
  int affine_count;
  int64_t affines[OCU_MAX_AFFINES][OCU_MAX_RANK]; /* strides; offsets go into the words */
  int word_count;
  uint64_t words[OCU_MAX_WORDS];
  int kept_count;
  ocu_kept kept[OCU_MAX_KEPT]; /* nodes that the kernel turns into data */
  bool is_full;
} ocu_plan;

void ocu_plan_start(ocu_plan *plan, const ocu_shape *box);
/* These give an index. When the plan has no room they give 0, and set is_full. */
int ocu_plan_add_step(ocu_plan *plan, ocu_step step);
int ocu_plan_add_word(ocu_plan *plan, uint64_t word);
int ocu_plan_add_affine(ocu_plan *plan, const ocu_affine *affine);
/* The word for a pointer to element OFFSET of DATA, which may lie outside it. */
int ocu_plan_add_pointer(ocu_plan *plan, const void *data, int64_t offset, ocu_type type);

/* A step with no arguments, guard, affine or word. */
ocu_step ocu_step_of(ocu_step_kind kind, ocu_type type);

void ocu_plan_store(ocu_plan *plan, int value, void *data, const ocu_affine *affine);

#endif
