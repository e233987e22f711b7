/* What the host tells the kernels for many bins. Both share this text. */
#pragma once

/* The passes of bins_in_memory, in order. */
typedef enum {
  OCU_BINS_CLEAR, /* where most bins get no value, only the others' records are touched */
  OCU_BINS_SCALE, /* of sums */
  OCU_BINS_ADD,
  OCU_BINS_FINISH_USED, /* after OCU_BINS_CLEAR */
  OCU_BINS_FINISH_ALL
} ocu_bins_pass;

/* Each lane of a team loads so many values at once. */
enum { OCU_BINS_BATCH = 4, OCU_BINS_MOST_FOR_WARP = 1024 };

typedef struct {
  unsigned for_warps; /* bins */
  unsigned for_blocks;
  unsigned longest; /* of those bins, in values */
} ocu_long_bins;

/* Where each bin's values are. A short bin has a team of LANES, and others a warp or a block. */
typedef struct {
  unsigned *places; /* of the values, bin by bin */
  unsigned *starts; /* of each bin in PLACES, and the last one's end */
  unsigned *listed; /* the bins for warps from the front, and those for blocks from the back */
  unsigned list_length;
  unsigned bins;
  unsigned lanes;
  unsigned most_for_team;
  ocu_long_bins long_bins;
} ocu_bin_index;
