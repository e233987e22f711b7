#include "device/profiler/events.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "core/table.h"

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ocu_profile profile;
static size_t event_capacity, text_capacity;
static ocu_table text_places;
static uint64_t first_number = 1;

ocu_profile *ocu_profile_lock(void) {
  pthread_mutex_lock(&lock);
  return &profile;
}

void ocu_profile_unlock(void) {
  pthread_mutex_unlock(&lock);
}

/* ITEMS with room for one more, or NULL. */
static void *with_room(void *items, size_t count, size_t *capacity, size_t item_bytes) {
  if (count < *capacity)
    return items;
  void *const grown = realloc(items, (2 * count + 64) * item_bytes);
  if (grown)
    *capacity = 2 * count + 64;
  return grown;
}

int ocu_profile_text(const char *text) {
  if (!text || !*text)
    return 0;
  const void *const known = ocu_table_find(&text_places, text, strlen(text));
  if (known)
    return (int)(uintptr_t)known;
  char **const texts = with_room(profile.texts, profile.text_count, &text_capacity, sizeof *texts);
  if (!texts)
    return 0;
  profile.texts = texts;
  texts[profile.text_count] = strdup(text);
  if (!texts[profile.text_count])
    return 0;
  profile.text_count++;
  ocu_table_insert(&text_places, text, strlen(text), (void *)(uintptr_t)profile.text_count);
  return (int)profile.text_count;
}

uint64_t ocu_profile_add(const ocu_profile_event *event) {
  ocu_profile_event *const events =
      profile.event_count < OCU_MAX_PROFILE_EVENTS
          ? with_room(profile.events, profile.event_count, &event_capacity, sizeof *events)
          : NULL;
  if (!events) {
    profile.lost_events++;
    return UINT64_MAX;
  }
  profile.events = events;
  events[profile.event_count] = *event;
  return first_number + profile.event_count++;
}

ocu_profile_event *ocu_profile_find(uint64_t number) {
  const uint64_t place = number - first_number;
  return place < profile.event_count ? &profile.events[place] : NULL;
}

void ocu_profile_empty(void) {
  first_number += profile.event_count;
  for (size_t k = 0; k < profile.text_count; k++)
    free(profile.texts[k]);
  free(profile.texts);
  free(profile.events);
  ocu_table_clear(&text_places, NULL);
  profile = (ocu_profile){0};
  event_capacity = text_capacity = 0;
}
