/* A hash table from runs of bytes to pointers. Start one as {0}. */
#ifndef OCU_CORE_TABLE_H
#define OCU_CORE_TABLE_H

#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

OCU_BEGIN_C

enum { OCU_TABLE_BUCKETS = 4096 };

typedef struct {
  struct ocu_table_entry *buckets[OCU_TABLE_BUCKETS];
  size_t count;
} ocu_table;

uint64_t ocu_hash(const void *bytes, size_t size);

void *ocu_table_find(const ocu_table *table, const void *key, size_t size);
/* Copies the key. */
ocu_status ocu_table_insert(ocu_table *table, const void *key, size_t size, void *value);
/* DESTROY, unless NULL, is called on each value. */
void ocu_table_clear(ocu_table *table, void (*destroy)(void *value));

OCU_END_C
#endif
