/* The expression graph behind ocu_array. Only code that rewrites graphs sees it. */
#ifndef OCU_GRAPH_NODE_H
#define OCU_GRAPH_NODE_H

#include "run/domain.h"
#include "graph/memo.h"
#include "graph/elementwise.h"
#include "device/pool.h"

typedef enum {
  OCU_NODE_DATA, /* computed; every other kind is pending, and becomes this in place */
  OCU_NODE_CONSTANT,
  OCU_NODE_IOTA,    /* each element's own position */
  OCU_NODE_MAP,     /* an elementwise operation */
  OCU_NODE_VIEW,    /* each of the input's coordinates follows at most one of ours */
  OCU_NODE_STRIDED, /* the input's linear position is linear in our coordinates */
  OCU_NODE_PATCH,   /* input 0 where it lies, and input 1 elsewhere */
  OCU_NODE_GATHER,  /* input 0 at the positions in input 1 */
  OCU_NODE_FIND,    /* the positions of the input's nonzero elements */
} ocu_node_kind;

/* START + STEP * (the coordinate along AXIS). */
typedef struct {
  int64_t start;
  int64_t step;
  int axis;
} ocu_coordinate;

/* OFFSET + the sum of STRIDE times each coordinate. */
typedef struct {
  int64_t offset;
  int64_t stride[OCU_MAX_RANK];
} ocu_affine;

struct ocu_array {
  ocu_node_kind kind;
  ocu_type type;
  int64_t count;
  uint64_t generation;
  int64_t holders; /* references from outside the graph: variables and temporaries */
  int64_t readers; /* references from other nodes */
  int arguments;   /* calls under way that were handed this array, so it may be a temporary */
  int input_count;
  ocu_array *input[OCU_MAX_ARITY];
  ocu_buffer *buffer; /* of non-empty data */
  ocu_op op;
  ocu_source_line line; /* that made an operation which may leave its domain */
  bool is_variable;     /* as the latest such call saw it */
  bool is_visible;      /* to the user, who may ask for it again */
  bool was_computed;    /* inside a kernel that did not store it */

  /* Upper bounds for the pending graph from here down. ocu_node_measure tightens them. */
  int64_t nodes;
  int64_t depth;
  int64_t cost;
  int64_t patches;
  double read_bytes;
  uint64_t visit; /* the latest traversal to pass here */
  bool found;     /* that traversal's answer */
  int occurrence;   /* in the latest walk to measure the node: its last one, from 1, or 0 */

  /* Pending nodes with holders, oldest first. */
  bool is_listed;
  ocu_array *older;
  ocu_array *newer;

  ocu_facts facts;  /* see ocu_facts_of */
  bool is_negation; /* among another's facts: it keeps none of its own, or they could chain */

  ocu_shape shape;
  union {
    union {
      unsigned char bytes[16];
      double as_double;
      float as_single;
      int64_t as_position;
    } value;
    ocu_coordinate view[OCU_MAX_RANK];
    ocu_affine strided;
    int64_t origin[2][OCU_MAX_RANK]; /* of a patch's inputs, in its coordinates */
  };
};

static inline bool ocu_node_is_pending(const ocu_array *node) {
  return node->kind != OCU_NODE_DATA;
}

static inline bool ocu_node_is_scalar_constant(const ocu_array *node, ocu_type type) {
  return node->kind == OCU_NODE_CONSTANT && node->count == 1 && node->type == type;
}

/* The value of a scalar constant of a real floating-point type, or else NaN. */
double ocu_node_known_number(const ocu_array *node);

/* Freed nodes are kept for reuse, since a statement frees more at once than malloc keeps at hand.
   Tests of failing allocations set this to 0. */
extern int ocu_spare_node_limit;

ocu_status ocu_node_new(ocu_node_kind kind, ocu_type type, const ocu_shape *shape,
                        ocu_array **result);
/* Completes a new pending node, or frees it. */
ocu_status ocu_node_attach(ocu_array *node, int count, ocu_array *const *inputs,
                           ocu_array **result);
/* Another reference, if the node is still alive. Use this to hand out a node from inside a graph.
 */
ocu_status ocu_node_share(ocu_array *node, ocu_array **result);
ocu_status ocu_node_check(const ocu_array *node);
/* Turns the node into data, taking over the reference to BUFFER. */
void ocu_node_materialize(ocu_array *node, ocu_buffer *buffer);

/* Sets the node's bounds from its inputs'. */
void ocu_node_estimate(ocu_array *node);
typedef struct {
  int64_t nodes;
  size_t orphan_bytes; /* of data that only the graph keeps alive */
} ocu_census;
/* Counts each node once for each VISIT, and tightens the bounds on the way. */
void ocu_node_measure(ocu_array *node, uint64_t visit, ocu_census *census);
uint64_t ocu_next_visit(void);

/* The dense layout of SHAPE, in which a singleton dimension has stride 0. */
ocu_affine ocu_dense_affine(const ocu_shape *shape);
/* Where the elements of a view lie in dense data of SHAPE. */
ocu_affine ocu_affine_of_view(const ocu_shape *shape, const ocu_coordinate *rules);
/* The first and the last linear position that a affine reaches over SHAPE. */
typedef struct {
  int64_t first;
  int64_t last;
} ocu_reach;
ocu_reach ocu_reach_of(const ocu_affine *affine, const ocu_shape *shape);
/* Whether the node is its input in another shape. */
bool ocu_node_is_reshape(const ocu_array *node);
ocu_array *ocu_node_without_reshapes(ocu_array *node);

#endif
