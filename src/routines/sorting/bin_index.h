/* The index of subscripts that come again and again, which their buffer keeps. */
#ifndef OCU_ROUTINES_SORTING_BIN_INDEX_H
#define OCU_ROUTINES_SORTING_BIN_INDEX_H

#include "../kernels/templates/many_bins_job.h"
#include "routines/task.h"

/* False while there is none, which may be for good. Otherwise TASK holds its memory. */
bool ocu_find_bin_index(ocu_task *task, ocu_buffer *subscripts, ocu_type type, int64_t count,
                        int64_t bins, ocu_bin_index *index);

/* Launches bins_make_keys, whose results are uint32. PLACES may be NULL. */
void ocu_make_bin_keys(ocu_task *task, const void *subscripts, ocu_type type, int64_t count,
                       int64_t bins, void *keys, void *places);

/* For fixed_kernels.c, through bins.c. */
void ocu_offer_bin_index_kernels(ocu_task *task, ocu_type type);

#endif
