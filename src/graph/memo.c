#include "graph/memo.h"

#include <stdlib.h>

#include "graph/node.h"

static uint64_t era;
static ocu_array *keepers;

ocu_facts *ocu_facts_of(ocu_array *node) {
  if (node->facts.era != era)
    ocu_facts_forget(node);
  return &node->facts;
}

void ocu_facts_forget(ocu_array *node) {
  const ocu_facts old = node->facts;
  node->facts = (ocu_facts){.era = era};
  if (!old.is_keeper && !old.nonzero_count && !old.groups)
    return;
  if (old.is_keeper) {
    *(old.previous_keeper ? &old.previous_keeper->facts.next_keeper : &keepers) = old.next_keeper;
    if (old.next_keeper)
      old.next_keeper->facts.previous_keeper = old.previous_keeper;
  }
  node->readers++; /* what it forgets may be all that reads it */
  ocu_array_release(old.nonzero_positions);
  ocu_array_release(old.nonzero_count);
  ocu_array_release(old.negation);
  for (int k = 0; k < OCU_SUMMED_ARRAYS; k++)
    ocu_array_release(old.group_sums[k]);
  free(old.groups);
  node->readers--;
}

void ocu_facts_forget_all(void) {
  era++;
}

void ocu_facts_keep(ocu_array *node, ocu_array **place, ocu_array *kept) {
  enum { ALWAYS_KEPT = 512 }; /* the pool's smallest block */
  ocu_facts *const facts = ocu_facts_of(node);
  const size_t bytes = facts->kept_bytes + ocu_array_bytes(kept);
  if (*place || kept->count == 0 || (bytes > ocu_array_bytes(node) && bytes > ALWAYS_KEPT))
    return;
  *place = ocu_array_retain(kept);
  if (!facts->is_keeper) {
    facts->is_keeper = true;
    facts->next_keeper = keepers;
    if (keepers)
      keepers->facts.previous_keeper = node;
    keepers = node;
  }
  facts->kept_bytes = bytes;
}

void ocu_facts_drop(ocu_array *node, ocu_array **place) {
  node->facts.kept_bytes -= *place ? ocu_array_bytes(*place) : 0;
  ocu_array_release(*place);
  *place = NULL;
}

void ocu_facts_give_back(void) {
  while (keepers) {
    ocu_array *const node = ocu_array_retain(keepers);
    ocu_facts_forget(node);
    ocu_array_release(node);
  }
}

uint64_t ocu_facts_version(ocu_array *node) {
  static uint64_t latest;
  ocu_facts *const facts = ocu_facts_of(node);
  if (facts->version == 0)
    facts->version = ++latest;
  return facts->version;
}

static void remember_count(ocu_array *mask, ocu_array *nonzero_count) {
  ocu_facts *const facts = ocu_facts_of(mask);
  if (!facts->nonzero_count)
    facts->nonzero_count = ocu_array_retain(nonzero_count);
}

/* Letting go of an array makes it forget, so it must be one that is held. Counts of counts would
   chain without end. */
void ocu_facts_remember_count(ocu_array *mask, ocu_array *nonzero_count) {
  if (mask->count <= 1)
    return;
  remember_count(mask, nonzero_count);
  ocu_array *const original = ocu_node_without_reshapes(mask);
  if (original->holders > 0)
    remember_count(original, nonzero_count);
}
