/* The start of every generated kernel's argument. The host and the kernels share this text. */
#pragma once

enum {
  OCU_BLOCK_BITS = 8,
  OCU_BLOCK_THREADS = 1 << OCU_BLOCK_BITS,
  OCU_STATE_BYTES = 32, /* the most that a reducer holds */
  OCU_MAX_REDUCERS = 5, /* in one kernel, whose shared memory has a state of each for each thread */
  OCU_STRIPED_GROUPS = 4
};

typedef enum {
  OCU_SKELETON_MAP,
  OCU_SKELETON_REDUCE,
  OCU_SKELETON_SCAN,
  OCU_SKELETON_FIND /* a scan that lists the places of the nonzero elements */
} ocu_skeleton;

/* Where a reducer's results go. */
typedef struct {
  void *values;
  double *indices; /* from 1; may be null */
  void *mirror;    /* for a single value; may be null */
  double divisor;
} ocu_results;

/* Division by EXTENT, as a multiplication and a shift. */
typedef struct {
  unsigned long long extent;
  unsigned long long multiplier;
  unsigned long long shift;
} ocu_divisor;

typedef struct {
  long long count; /* of elements in a map, of lines otherwise */

  /* A map in tiles over axes 0 and 1. Blocks run across a band of tiles, then along, then on. */
  ocu_divisor tiles[2]; /* along axis 0, and bands across axis 1 */
  int is_tiled;
  int along_bits;
  int band_bits;
  /* Each column of a tile starts up to SKEW_MASK elements early, so that its stores fill sectors.
   */
  int skew_mask;

  /* A reduction or a scan: LANES threads of a block share each line, and SPLITS blocks. */
  long long length;
  long long split_length;
  int splits;
  int lane_bits;
  int are_lanes_adjacent;
  int is_totals_pass; /* a scan's first launch, which only sums up each split */
  void *partials;
  unsigned *arrivals;
} ocu_geometry;

/* A transposing tile in shared memory, with its padding and its skew, and what any card gives it.
 */
#define OCU_TRANSPOSED_SLOTS(groups) ((groups)*OCU_BLOCK_THREADS * 17 / 16 + OCU_BLOCK_THREADS)
enum { OCU_TRANSPOSED_BYTES = 48 << 10 };
