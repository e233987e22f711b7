/* What the kernels for pages and their caller share. */
#pragma once

enum { OCU_PAGE_PROBES = 2, OCU_PAGE_SHARED_BYTES = 44 << 10 };

typedef struct {
  long long pages;
  long long step_a, step_b; /* between pages; 0 repeats one */
  long long room;           /* for each page's work, in elements */
  void *scratch;            /* for every block's page, if that does not fit in shared memory */
  int rows, columns;        /* of A */
  int count;                /* of the columns of B, Q or U, or of eigenvectors */
  int team;                 /* threads for a page: up to a warp's, or the whole block */
} ocu_pages_job;
