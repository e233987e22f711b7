/* The start of every generated kernel's argument. The host and the kernels share this text. */
#pragma once

enum { OCU_BLOCK_BITS = 8, OCU_BLOCK_THREADS = 1 << OCU_BLOCK_BITS, OCU_STATE_BYTES = 32 };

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
  double divisor;
  void *values;
  void *mirror;    /* may be null */
  double *indices; /* from 1; may be null */
  void *partials;
  unsigned *arrivals;
} ocu_geometry;
