/* The sizes of a convolution, for its kernel and the C that launches it. */
#pragma once

enum { OCU_CONVOLUTION_RANK = 16 };

typedef struct {
  long long image[OCU_CONVOLUTION_RANK];
  long long taps[OCU_CONVOLUTION_RANK];
  long long result[OCU_CONVOLUTION_RANK];
  long long origin[OCU_CONVOLUTION_RANK]; /* of the result, in the full convolution */
  long long tap_pages;
  unsigned row_tiles, column_tiles;
  int rank;
  int keeps_pages; /* each page of the result comes from the same page of the image */
  int skips_zero_taps;
} ocu_convolution_job;

/* A tile of the result, and a piece of the taps. They decide the order of the additions. */
typedef struct {
  int rows, columns, tap_rows, tap_columns;
} ocu_convolution_tiling;
