/* Applies the rules to new nodes. */
#ifndef OCU_REWRITE_REWRITE_H
#define OCU_REWRITE_REWRITE_H

#include "graph/array.h"

OCU_BEGIN_C

/* Replaces *ARRAY by an array of the same value, to which no rule applies. */
ocu_status ocu_apply_rules(ocu_array **array);

/* They are on unless OCTAVE_CUDA_RULES is off. */
bool ocu_rules_are_on(void);
void ocu_switch_rules(bool is_wanted);
/* The name of rule K and how often it has applied; NULL past the last. */
const char *ocu_rule_name(int k, uint64_t *applications);

OCU_END_C
#endif
