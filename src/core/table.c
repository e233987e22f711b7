#include "core/table.h"

#include <stdlib.h>
#include <string.h>

struct ocu_table_entry {
  struct ocu_table_entry *next;
  void *value;
  size_t size;
  unsigned char key[];
};

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29);
}

uint64_t ocu_hash(const void *bytes, size_t size) {
  const unsigned char *next = bytes;
  uint64_t hash = size;
  uint64_t word = 0;
  for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
    memcpy(&word, next, sizeof word);
    hash = mix(hash, word);
  }
  word = 0;
  memcpy(&word, next, size);
  return mix(mix(hash, word), 0);
}

void *ocu_table_find(const ocu_table *table, const void *key, size_t size) {
  const struct ocu_table_entry *entry = table->buckets[ocu_hash(key, size) % OCU_TABLE_BUCKETS];
  for (; entry; entry = entry->next)
    if (entry->size == size && memcmp(entry->key, key, size) == 0)
      return entry->value;
  return NULL;
}

ocu_status ocu_table_insert(ocu_table *table, const void *key, size_t size, void *value) {
  struct ocu_table_entry *entry = malloc(sizeof *entry + size);
  if (!entry)
    return ocu_fail_host_memory();
  struct ocu_table_entry **bucket = &table->buckets[ocu_hash(key, size) % OCU_TABLE_BUCKETS];
  entry->next = *bucket;
  entry->value = value;
  entry->size = size;
  memcpy(entry->key, key, size);
  *bucket = entry;
  table->count++;
  return OCU_OK;
}

void ocu_table_clear(ocu_table *table, void (*destroy)(void *value)) {
  for (size_t i = 0; i < OCU_TABLE_BUCKETS; i++)
    while (table->buckets[i]) {
      struct ocu_table_entry *entry = table->buckets[i];
      table->buckets[i] = entry->next;
      if (destroy)
        destroy(entry->value);
      free(entry);
    }
  table->count = 0;
}
