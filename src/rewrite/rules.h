/* The rules. rules.def lists them. */
#ifndef OCU_REWRITE_RULES_H
#define OCU_REWRITE_RULES_H

#include "graph/node.h"
#include "graph/reduction.h"

/* A rule looks at a new node, whose inputs have been rewritten. If it applies, it sets *REPLACEMENT
   to a new reference: to a node of the same value, or to NODE if it has changed that in place. */
#define RULE(name, kinds) ocu_status ocu_rule_##name(ocu_array *node, ocu_array **replacement);
#include "rewrite/rules.def"
#undef RULE

/* For a reduction: its one dimension, or OCU_ALL_DIMS if it has one result. False otherwise. */
static inline bool ocu_reduced_dim(const ocu_array *node, int *dim) {
  const uint32_t dims = node->lines.dims;
  *dim = node->count == 1 || dims == 0 ? OCU_ALL_DIMS : __builtin_ctz(dims);
  return !node->second && (node->count == 1 || __builtin_popcount(dims) == 1);
}

#endif
