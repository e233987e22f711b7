/* Linear algebra on each page of an array of floats, in one kernel. */
#ifndef OCU_ROUTINES_PAGES_H
#define OCU_ROUTINES_PAGES_H

#include "graph/array.h"

OCU_BEGIN_C

/* Each gives a column for each page in PACKED, and another of reals in NOTES. COUNT is the number
   of columns of the first matrix that it names. A matrix of no columns is not computed. */
typedef enum {
  /* X = A \ B, or the inverse without B. Notes: the reciprocal condition number, exact for an
     inverse and otherwise a rough estimate. */
  OCU_PAGE_SOLVE,
  OCU_PAGE_DETERMINANT,
  OCU_PAGE_CHOLESKY, /* R, from the upper triangle. Notes: the row where it failed, or 0 */
  OCU_PAGE_QR,       /* Q and then R */
  OCU_PAGE_SVD,      /* U and then V, for pages that are not wide. Notes: the singular values */
  OCU_PAGE_HERMITIAN_EIGEN, /* The vectors. Notes: the values */
  OCU_PAGE_EIGEN, /* The vectors come after the values; both are complex. Notes: 1 if it failed */
  OCU_PAGE_METHODS
} ocu_page_method;

/* B may be NULL. It has A's type, and either may have one page for all. */
ocu_status ocu_array_pages(ocu_page_method method, ocu_array *a, ocu_array *b, int count,
                           ocu_array **packed, ocu_array **notes);

/* For fixed_kernels.c. */
struct ocu_task;
void ocu_offer_page_kernels(struct ocu_task *task, ocu_type type);

OCU_END_C
#endif
