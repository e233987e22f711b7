/* The expression graph behind ocu_array. Only the stages that work on graphs see it. */
#ifndef OCU_GRAPH_NODE_H
#define OCU_GRAPH_NODE_H

#include "core/host.h"
#include "core/operation.h"
#include "core/reducer.h"
#include "device/pool.h"
#include "graph/array.h"

typedef enum {
  OCU_NODE_DATA, /* computed; every other kind is pending, and becomes this in place */
  OCU_NODE_CONSTANT,
  OCU_NODE_IOTA,    /* each element's own position */
  OCU_NODE_MAP,     /* an elementwise operation */
  OCU_NODE_VIEW,    /* each of the input's coordinates follows at most one of ours */
  OCU_NODE_STRIDED, /* the input's linear position is linear in our coordinates */
  OCU_NODE_PATCH,   /* input 0 where it lies, and input 1 elsewhere */
  OCU_NODE_GATHER,  /* input 0 at the positions in input 1 */
  OCU_NODE_SEARCH,  /* how many entries of the sorted input 0 do not come after input 1 */
  /* The rest need more than one element of their inputs for each of their own. */
  OCU_NODE_REDUCE,
  OCU_NODE_SCAN,
  OCU_NODE_FIND,   /* the positions of the input's nonzero elements */
  OCU_NODE_CALL,   /* of a library or a fixed kernel */
  OCU_NODE_SECOND, /* the other result of its input, such as the indices of a sort */
  /* Input 0 with input 2 where the mask, input 1, is true. This lasts only while the rules look at
     it: an assignment that they leave alone is made in place. */
  OCU_NODE_ASSIGNMENT,
} ocu_node_kind;

enum { OCU_MAX_INPUTS = 4 };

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

typedef struct {
  int64_t offset;
  int64_t count;
} ocu_element_span;

/* The scheduler's lists of pending nodes. A node leaves them when it is computed or freed. */
typedef enum {
  OCU_HELD_NODES, /* which also leave when their last holder lets go */
  OCU_WAITING_REDUCTIONS,
  OCU_NODE_LISTS
} ocu_list_name;

typedef struct {
  ocu_array *oldest;
  ocu_array *newest;
  int64_t count;
  size_t bytes;
  size_t constant_bytes;
} ocu_node_list;
extern ocu_node_list ocu_lists[OCU_NODE_LISTS];

/* Results derived from a held array; see memo.h. */
enum { OCU_MEMO_ENTRIES = 6 };
typedef struct ocu_memo {
  ocu_array *owner;
  struct ocu_memo *next; /* of any array */
  struct ocu_memo **link;
  struct {
    uint64_t key;
    ocu_array *value;
  } entries[OCU_MEMO_ENTRIES];
  int oldest;
  void *on_host; /* one block for free to release, or NULL */
} ocu_memo;

/* What holds for every element of a real array; see range.h. */
typedef struct {
  double least; /* of those that are not NaN */
  double most;
  bool is_whole; /* or infinite, or NaN */
  bool has_no_nan;
  bool is_distinct;
} ocu_value_range;

typedef struct {
  ocu_value_range range;
  bool is_known;
  bool is_measured;
  int64_t largest_subscript; /* or 0 */
  uint64_t epoch;
} ocu_range_record;

struct ocu_array {
  ocu_node_kind kind;
  ocu_type type;
  int64_t count;
  uint64_t generation;
  int64_t holders; /* references from outside the graph: variables and temporaries */
  int64_t readers; /* references from other nodes, and from memos */
  int arguments;   /* calls under way that were handed this array, so it may be a temporary */
  int input_count;
  ocu_array *input[OCU_MAX_INPUTS];
  ocu_array *second;  /* a weak reference to the node of the other result, or NULL */
  ocu_buffer *buffer; /* of non-empty data */
  ocu_op op;
  bool is_variable;     /* as the latest such call saw it */
  bool is_visible;      /* to the user, who may ask for it again */
  bool was_computed;    /* inside a kernel that did not store it */
  bool is_rewritten;    /* no rule applies to it, or to anything below */
  ocu_source_line line; /* that made an operation which may leave its domain, or is recorded */
  uint64_t parameter;   /* unless 0, a constant has another value in each replay */

  /* Upper bounds for the pending graph from here down. ocu_node_measure tightens them. */
  int64_t nodes;
  int64_t depth;
  int64_t cost;    /* for each element */
  int64_t patches; /* likewise */
  double read_bytes;
  uint64_t visit; /* the latest traversal to pass here */
  bool found;     /* that traversal's answer */
  int occurrence; /* in the latest plan to measure the node: its last one, from 1, or 0 */

  bool is_listed[OCU_NODE_LISTS];
  ocu_array *older[OCU_NODE_LISTS];
  ocu_array *newer[OCU_NODE_LISTS];

  ocu_range_record record; /* see ocu_node_record */
  uint64_t version;        /* see ocu_memo_version */
  ocu_memo *memo;
  ocu_element_span updated; /* by the assignment that made it, if that replaced most of an array */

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
    struct {
      ocu_reducer reducer;
      uint32_t dims; /* of the input, that the lines run along; none is a singleton */
      double divisor;
    } lines;
    struct {
      const struct ocu_routine *routine;
      void *settings; /* the node's own copy */
      size_t settings_bytes;
      bool waits; /* until its result is needed, since a rule may replace it by then */
    } call;
  };
};

static inline bool ocu_node_is_pending(const ocu_array *node) {
  return node->kind != OCU_NODE_DATA;
}

/* Whether it does more for each element than to read or to rearrange. */
static inline bool ocu_node_computes(const ocu_array *node) {
  return node->kind == OCU_NODE_MAP || node->kind == OCU_NODE_PATCH ||
         node->kind == OCU_NODE_GATHER || node->kind == OCU_NODE_SEARCH;
}

static inline bool ocu_node_is_map(const ocu_array *node, ocu_op op) {
  return node->kind == OCU_NODE_MAP && node->op == op;
}

static inline bool ocu_node_is_scalar_constant(const ocu_array *node, ocu_type type) {
  return node->kind == OCU_NODE_CONSTANT && node->count == 1 && node->type == type &&
         !node->parameter;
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
/* The other result of the new node FIRST. */
ocu_status ocu_node_new_second(ocu_array *first, ocu_type type, const ocu_shape *shape,
                               ocu_array **result);
/* Another reference, if the node is still alive. */
ocu_status ocu_node_share(ocu_array *node, ocu_array **result);
ocu_status ocu_node_check(const ocu_array *node);
/* References that keep a node alive without holding it. */
ocu_array *ocu_node_add_reader(ocu_array *node);
void ocu_node_drop_reader(ocu_array *node); /* accepts NULL */
void ocu_node_set_input(ocu_array *node, int k, ocu_array *input);
void ocu_node_drop_inputs(ocu_array *node);
/* Makes the node data, taking over the reference to BUFFER. */
void ocu_node_materialize(ocu_array *node, ocu_buffer *buffer);
void ocu_node_drop_memo(ocu_array *node);

ocu_range_record *ocu_node_record(ocu_array *node);
void ocu_forget_all_ranges(void);

void ocu_list_append(ocu_list_name name, ocu_array *node);
void ocu_list_remove(ocu_list_name name, ocu_array *node); /* if it is there */

/* Sets the node's bounds from its inputs'. */
void ocu_node_estimate(ocu_array *node);
typedef struct {
  int64_t nodes;
  int64_t cost;
  size_t orphan_bytes; /* of data that only the graph keeps alive */
} ocu_census;
/* Counts each node once for each VISIT, and tightens the bounds on the way. */
void ocu_node_measure(ocu_array *node, uint64_t visit, ocu_census *census);
uint64_t ocu_next_visit(void);

#endif
