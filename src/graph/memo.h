/* What has been learnt of an array's value. It lasts while the array is held and unchanged. */
#ifndef OCU_GRAPH_MEMO_H
#define OCU_GRAPH_MEMO_H

#include "graph/array.h"

enum { OCU_SUMMED_ARRAYS = 3 };

/* Each may be 0 or NULL. */
typedef struct {
  uint64_t era;
  uint64_t version;
  ocu_array *nonzero_count;
  ocu_array *nonzero_positions;
  ocu_array *negation; /* that has served as a subscript */
  int64_t largest_subscript;
  int64_t subscript_bound;   /* every element is a whole number from 1 to this */
  struct ocu_groups *groups; /* these two are for rewrite/labels.c */
  ocu_array *group_sums[OCU_SUMMED_ARRAYS];
  size_t kept_bytes;
  bool is_keeper;
  ocu_array *previous_keeper; /* in the list of the nodes that keep arrays */
  ocu_array *next_keeper;
} ocu_facts;

/* The only way to a node's facts, since they may be from an earlier era. */
ocu_facts *ocu_facts_of(ocu_array *node);
void ocu_facts_forget(ocu_array *node);
/* Starts a new era, in which nothing is known of any array. */
void ocu_facts_forget_all(void);

/* Keeps KEPT at the empty PLACE among NODE's facts, unless they would then outweigh the node. */
void ocu_facts_keep(ocu_array *node, ocu_array **place, ocu_array *kept);
void ocu_facts_drop(ocu_array *node, ocu_array **place);
/* Makes every node that keeps arrays forget. */
void ocu_facts_give_back(void);

/* A number that no other value has had. */
uint64_t ocu_facts_version(ocu_array *node);
void ocu_facts_remember_count(ocu_array *mask, ocu_array *nonzero_count);

#endif
