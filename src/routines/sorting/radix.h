/* A stable sort of unsigned keys in device memory: CUB's on the card, and a plain one on the
   emulator. */
#ifndef OCU_ROUTINES_SORTING_RADIX_H
#define OCU_ROUTINES_SORTING_RADIX_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/status.h"

OCU_BEGIN_C

/* Of each pair of buffers the first holds the data, before and after. The sort may swap them. */
typedef struct {
  void *keys[2];
  uint32_t *places[2]; /* they move with the keys; may be NULL */
  uint32_t count;
  size_t key_bytes; /* 4 or 8 */
  int first_bit;
  int end_bit;
  /* Unless NULL, these floating-point values are sorted as they are into the first keys. */
  const void *floats;
} ocu_radix_job;

ocu_status ocu_radix_sort(ocu_radix_job *job);
/* Whether a job may have floats. */
bool ocu_radix_takes_floats(void);
/* Fails if COUNT elements are more than a job can have. */
ocu_status ocu_radix_check_count(int64_t count);

/* In a library of its own, since it needs CUDA's runtime. Without WORKSPACE it only sets *BYTES.
   It gives NULL, or what went wrong. */
const char *ocu_cub_sort(ocu_radix_job *job, void *workspace, size_t *bytes);

OCU_END_C
#endif
