/* The sizes that the kernels of routines/primitives.def take, for them and for their callers. */
#pragma once

/* The same work as a matrix with margins at the TOP and the LEFT, for a kernel that takes tiles. */
typedef struct {
  long long rows, columns, result_rows, result_columns, top, left;
  unsigned row_tiles;
} ocu_window_matrix;

/* The array is ROWS by anything. A tap is a step down the column, and one through memory. */
typedef struct {
  long long count, result_rows;
  long long elements, rows;
  long long taps, first_row, last_row; /* the least and the greatest step down */
  double outside;
  double start; /* of a fold */
  int choice;   /* a statistic, or a rank from 0 */
  int omits_nan, omits_outside;
  ocu_window_matrix matrix;
} ocu_window_job;

/* What a kernel for windows is tuned to. Without a HEIGHT it takes no tiles. The mask has a bit for
   each of its elements. */
enum {
  OCU_TUNED_TAPS,
  OCU_TUNED_CHOICE,
  OCU_TUNED_HEIGHT,
  OCU_TUNED_WIDTH,
  OCU_TUNED_IS_LINE,
  OCU_TUNED_MASK,
  OCU_TUNED_COUNT = OCU_TUNED_MASK + 8
};
/* A tile's run is half as long for doubles. An odd run keeps a warp's reads in different banks. */
enum { OCU_TILE_ROWS = 64, OCU_TILE_RUN = 16, OCU_LINE_RUN = 7 };

enum { OCU_WINDOWS_EACH = 4, OCU_MIDDLE_RANK = -1 };
enum {
  OCU_WINDOW_MIN,
  OCU_WINDOW_MAX,
  OCU_WINDOW_SUM,
  OCU_WINDOW_PROD,
  OCU_WINDOW_MEAN,
  OCU_WINDOW_VAR,
  OCU_WINDOW_BIASED_VAR
};

typedef struct {
  long long count, neighbours;
  int joins_down; /* whether an element touches the one before it */
} ocu_component_job;

typedef struct {
  long long nodes, edges;
} ocu_graph_job;

/* The columns of an image lie HEIGHT apart, with a false row below each. REACH is 1 if runs touch
   at their corners. A thread paints PIXELS_EACH of the COUNT pixels. */
enum { OCU_PIXELS_EACH = 8 };
enum { OCU_UNJOINED, OCU_LOWER_WINS, OCU_UPPER_WINS };
typedef struct {
  long long count, runs, height, reach;
} ocu_runs_job;

enum { OCU_EUCLIDEAN, OCU_CITYBLOCK, OCU_CHESSBOARD };
typedef struct {
  long long count, length, stride;
  int metric;
} ocu_distance_job;

/* A thread makes results that lie SPACING apart, a multiple of UP, so that they share their taps.
 */
enum { OCU_PHASES_EACH = 4, OCU_MOST_TILED_TAPS = 600 };
typedef struct {
  long long samples, results, columns, taps, up, down, spacing;
} ocu_resampling_job;

/* The array is INNER by LENGTH by OUTER. Result k lies at FIRST + k / SCALE, counted from 1. A
   thread's lines lie SPACING apart, unless they are columns. */
enum { OCU_LINES_EACH = 8 };
typedef struct {
  long long threads, inner, length, outer, results, spacing, reach;
  double first, scale, narrowing;
  int is_cubic, has_single_places;
} ocu_resizing_job;

/* BACK takes a result's column and row, which count from FIRST, to the image's. */
enum { OCU_WARPED_SIDE = 32 };
typedef struct {
  long long rows, columns, pages, result_rows, result_columns;
  double back[3][3], first[2], outside;
  int is_affine, is_linear;
} ocu_warping_job;

typedef struct {
  long long count, threads;
  int step; /* 0 if all have one parameter */
} ocu_variates_job;

/* An operand's step is 0 if it is a scalar, and else 1. */
typedef struct {
  long long count, steps[3];
  int option;
} ocu_special_job;

typedef struct {
  long long rows, inner, columns;
} ocu_sparse_product_job;

enum { OCU_MOST_MERGED = 32 };
typedef struct {
  long long columns;
  double sign; /* of B in a sum; 0 for a product */
  int only_counts;
} ocu_merge_job;
