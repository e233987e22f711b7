/* The kernels of kernels/matrix.cu that library calls need beside them. */
#ifndef OCU_ROUTINES_MATRIX_KERNELS_H
#define OCU_ROUTINES_MATRIX_KERNELS_H

#include "routines/libraries/backend.h"

OCU_BEGIN_C

/* Refuses a length that the libraries' 32-bit arguments cannot hold. */
ocu_status ocu_check_length(int64_t length);
/* The first page of a dense array, without its pointer. */
ocu_status ocu_describe_matrix(ocu_type type, const ocu_shape *shape, ocu_matrix *matrix);
/* Runs THREADS threads of kernel NAME_TYPE from kernels/FAMILY.cu. */
ocu_status ocu_run_typed(const char *family, const char *name, ocu_type type, int64_t threads,
                         void **arguments);
/* One pass over a dense matrix. It waits for the device. */
ocu_status ocu_survey_matrix(const ocu_matrix *a, ocu_survey *survey);
/* The upper triangle becomes the lower one's adjoint, or zero. The diagonal becomes real. */
ocu_status ocu_fill_upper(const ocu_matrix *a, bool is_mirrored);

OCU_END_C
#endif
